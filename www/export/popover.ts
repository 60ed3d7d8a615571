// A card that floats over the page, without blocking it.

import { el } from "../lab/dom.js";
import styles from "./export.css";

const styleSheet = new CSSStyleSheet();
styleSheet.replaceSync(styles);

export class Popover {
  readonly element: HTMLElement;
  #menu: HTMLElement;

  /** Shows a card inside the lab that has `menu`, so that it takes the lab's colours and controls. */
  constructor(menu: HTMLElement, attributes: Record<string, string>, ...children: HTMLElement[]) {
    const root = menu.getRootNode() as ShadowRoot;
    if (!root.adoptedStyleSheets.includes(styleSheet))
      root.adoptedStyleSheets = [...root.adoptedStyleSheets, styleSheet];
    this.#menu = menu;
    this.element = el("div", { popover: "manual", ...attributes }, ...children);
    menu.closest(".lab")?.append(this.element);
    this.element.showPopover();
  }

  /** Removes the card. If it has the focus, that goes back to the menu. */
  close(): void {
    if (this.element.matches(":focus-within")) this.#menu.querySelector("summary")?.focus({ preventScroll: true });
    this.element.remove();
  }
}
