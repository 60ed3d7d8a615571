import { word } from "../words.js";

/** The wasm's bytes: fetched where that works, and read from a script where it does not, as on `file://`. */
export async function fetchCore(address: string): Promise<BufferSource> {
  // Such pages have no origin, and a fetch could only fail noisily.
  const canFetch = window.origin !== "null" && location.protocol !== "file:";
  const response = canFetch ? await fetch(`${address}.wasm`).catch(() => undefined) : undefined;
  if (response?.ok) return response.arrayBuffer();

  const script = Object.assign(document.createElement("script"), { src: `${address}.js` });
  await new Promise((resolve, reject) => {
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => reject(new Error(word("lab.no_core", { address: `${address}.wasm` }))));
    document.head.append(script);
  });
  script.remove();
  return Uint8Array.from(atob(script.dataset.wasm ?? ""), (character) => character.charCodeAt(0));
}
