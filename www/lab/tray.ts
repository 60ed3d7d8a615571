import { word } from "../words.js";
import { button, el } from "./dom.js";

/** One message at a time, over the corner of the lab. It never blocks anything. */
export class Tray {
  readonly element = el("div", { class: "tray", role: "status" });

  tell(...content: (Node | string)[]): void {
    this.#show("", content);
  }

  warn(message: string): void {
    this.#show("warning", [message]);
  }

  clear(): void {
    this.element.replaceChildren();
  }

  #show(kind: string, content: (Node | string)[]): void {
    const dismiss = button("×", () => this.clear(), { class: "icon", "aria-label": word("lab.dismiss") });
    this.element.replaceChildren(el("div", { class: `message ${kind}` }, el("div", {}, ...content), dismiss));
  }
}
