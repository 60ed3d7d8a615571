// Loading that works wherever a script does: on `file://`, in a sandboxed frame, and inside one file.

import { loadEngine } from "../api/engine.js";
import { joinPieces } from "../pieces.js";
import { word } from "../words.js";

/** Runs a script that only leaves data on its own element. */
export async function dataFrom(address: string, named = address): Promise<DOMStringMap> {
  const script = Object.assign(document.createElement("script"), { src: address });
  await new Promise((resolve, reject) => {
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => reject(new Error(word("lab.no_core", { address: named }))));
    document.head.append(script);
  });
  script.remove();
  return script.dataset;
}

function decode(base64 = ""): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

async function fetchPiece(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const { body } = await fetch(address);
  return new Uint8Array(await new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** The page waits for it, since `new Lab` and the rest of the API answer at once. */
function fetchWholeNow(address: URL): BufferSource {
  const request = new XMLHttpRequest();
  request.open("GET", `${address}.js`, false);
  request.send();
  const [, wasm] = /"wasm":"([^"]+)"/.exec(request.responseText) ?? [];
  if (!wasm) throw new Error(word("lab.no_core", { address: `${address}.js` }));
  return decode(wasm);
}

/**
 * The wasm: from the script itself if it has it; or fetched where that works, with only the scenes that the script
 * names; or else from a second script.
 */
export async function loadCore({ dataset, src }: HTMLScriptElement): Promise<void> {
  if (dataset.wasm) {
    const bytes = decode(dataset.wasm);
    delete dataset.wasm;
    return loadEngine(bytes);
  }
  const address = new URL(CORE_NAME, src);
  // Without the same origin, a fetch could only fail noisily.
  const canFetch = address.origin === window.origin && address.protocol.startsWith("http");
  // An offline copy has the whole module at hand.
  const scenes = canFetch && !navigator.serviceWorker?.controller && dataset.scenes;
  const pieces = (scenes ? ["shared", scenes] : []).map((name) => fetchPiece(`${address}.${name}.bin`));
  const joined = scenes && (await Promise.all(pieces).then(joinPieces, () => undefined));
  if (joined) return loadEngine(joined, () => fetchWholeNow(address));
  const response = canFetch ? await fetch(`${address}.wasm`).catch(() => undefined) : undefined;
  return loadEngine(
    response?.ok ? await response.arrayBuffer() : decode((await dataFrom(`${address}.js`, `${address}.wasm`)).wasm),
  );
}

/** A sandboxed frame may not load fonts from files, so it takes the styles that have them inside. */
export async function inlineFonts({ dataset: { kit }, src }: HTMLScriptElement): Promise<void> {
  if (!kit || window.origin !== "null" || location.protocol === "file:") return;
  const { styles = "" } = await dataFrom(new URL(kit, src).href);
  const sheet = Object.assign(document.createElement("style"), { textContent: styles });
  document.querySelector("link.site")?.replaceWith(sheet);
}
