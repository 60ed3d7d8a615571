// Keeps a lesson's lab in view while the student works in the text: beside it in a wide window, and otherwise over
// its top. dock.css keeps the lab's place on the first screen, so the text does not move.

import type { LabElement } from "../lab/element.js";
import type { Dock } from "../lab/layout/arrangement.js";
import { onVisibleAreaChange, uncover, visibleArea } from "../lab/layout/viewport.js";

/** dock.css leaves room beside the text in the same windows. */
const ROOM_BESIDE = "screen and (width >= 1000px) and (height >= 480px)";
/**
 * The lab moves beside the text when the text's top rises above the first of these fractions of the window's height,
 * and back when it sinks below the second. The gap keeps a small movement from switching it to and fro.
 */
const DOCK_LINE = 0.5;
const UNDOCK_LINE = 0.6;
/** With less height than this left in the window, in pixels, a focused field needs all of it. */
const MIN_HEIGHT_TO_SHARE = 260;
const SLIDE_IN = { keyframes: { translate: ["28px", "0"] }, options: { duration: 180, easing: "ease-out" } };

export class LabDock {
  #main: HTMLElement;
  #lab: LabElement;
  #text: HTMLElement;
  #roomBeside = matchMedia(ROOM_BESIDE);
  /** The exercise or the paragraph for which the lab is docked at the top, and the last one for which it was closed. */
  #passage: HTMLElement | undefined;
  #dismissed: HTMLElement | undefined;
  #passageObserver = new IntersectionObserver((entries) => {
    if (entries.at(-1)?.isIntersecting === false && !this.#lab.matches(":focus-within")) this.#move(undefined);
  });
  #lastTextTop = 0;

  /** `onClose` is called when the student closes a lab that is docked at the top. */
  constructor(main: HTMLElement, lab: LabElement, signal: AbortSignal, onClose: (passage: HTMLElement) => void) {
    this.#main = main;
    this.#lab = lab;
    this.#text = main.querySelector("article") as HTMLElement;
    lab.dock = undefined;
    lab.onUndock = () => {
      this.#dismissed = this.#passage;
      this.#move(undefined);
      if (this.#dismissed) onClose(this.#dismissed);
    };
    // A plot or the form that opens in the lab must not cover the exercise.
    const growthObserver = new ResizeObserver(() => this.#uncoverPassage());
    growthObserver.observe(lab);
    signal.addEventListener("abort", () => {
      growthObserver.disconnect();
      this.#passageObserver.disconnect();
    });
    window.addEventListener("scroll", () => this.#followScroll(), { signal, passive: true });
    for (const name of ["resize", "pageshow", "afterprint"])
      window.addEventListener(name, () => this.#followScroll(), { signal });
    window.addEventListener("beforeprint", () => this.#move(undefined), { signal, capture: true });
    this.#text.addEventListener("focusin", ({ target }) => this.#onFocus(target as HTMLElement));
    onVisibleAreaChange(({ type }) => this.#onVisibleAreaChange(type === "resize"), signal);
    this.#followScroll();
  }

  /** Brings the lab into view with a link or a field of the text, which stays in view too. */
  showWith(control: HTMLElement): void {
    if (this.#hasRoomBeside) {
      if (this.#lab.getBoundingClientRect().top < 0) this.#move("side");
      return;
    }
    const passage = control.closest<HTMLElement>(".exercise") ?? control;
    this.#move("top");
    this.#passage = passage;
    this.#dismissed = undefined;
    this.#passageObserver.disconnect();
    this.#passageObserver.observe(passage);
    uncover(passage, this.#lab);
    control.scrollIntoView({ block: "nearest" });
  }

  /** The editor's preview is only a part of the window. */
  get #hasRoomBeside(): boolean {
    return this.#roomBeside.matches && this.#main.parentElement === document.body;
  }

  #uncoverPassage(): void {
    const isTyping = this.#text.contains(document.activeElement) && document.activeElement?.matches("[name=answer]");
    if (this.#lab.dock === "top" && this.#passage && !isTyping) uncover(this.#passage, this.#lab);
  }

  #followScroll(): void {
    const { dock } = this.#lab;
    if (!this.#hasRoomBeside) {
      if (dock === "side") this.#move(undefined);
      return;
    }
    const textTop = this.#text.getBoundingClientRect().top;
    const isScrollingUp = textTop > this.#lastTextTop;
    this.#lastTextTop = textTop;
    if (textTop < DOCK_LINE * innerHeight) this.#move("side");
    else if (dock === "top" || (isScrollingUp && textTop > UNDOCK_LINE * innerHeight)) this.#move(undefined);
  }

  #onFocus(control: HTMLElement): void {
    if (control.matches("[name=answer]") && !this.#dismissed?.contains(control)) this.showWith(control);
    // The browser scrolls to a control after it has announced the focus.
    requestAnimationFrame(() => this.#uncoverFocus());
  }

  #onVisibleAreaChange(isResize: boolean): void {
    this.#lab.style.setProperty("--visible-top", `${visibleArea().top}px`);
    if (isResize) this.#uncoverFocus();
  }

  /** A control that was clicked is in view already, and must not move from under the pointer. */
  #uncoverFocus(): void {
    const control = document.activeElement as HTMLElement;
    const isInText = this.#text.contains(control) && control.matches(":focus-visible");
    if (this.#lab.dock !== "top" || !isInText) return;
    this.#lab.foldPane();
    if (visibleArea().height < MIN_HEIGHT_TO_SHARE) this.#move(undefined);
    else uncover(control, this.#lab);
  }

  #move(dock: Dock | undefined): void {
    const lab = this.#lab;
    if (dock === lab.dock) return;
    const textTop = this.#text.getBoundingClientRect().top;
    // A stacked lab is as tall as its contents, so only a measurement can keep its place.
    const place = dock === "top" && !lab.dock ? `${lab.getBoundingClientRect().height}px` : "";
    this.#main.style.setProperty("--lab-place", place);
    lab.dock = dock;
    if (dock !== "top") this.#passageObserver.disconnect();
    // The lab may have another height when it comes back, with another experiment.
    const shift = this.#text.getBoundingClientRect().top - textTop;
    if (Math.abs(shift) >= 1) (this.#main.closest(".preview") ?? window).scrollBy(0, shift);
    if (dock === "side" && !matchMedia("(prefers-reduced-motion)").matches)
      lab.animate(SLIDE_IN.keyframes, SLIDE_IN.options);
  }
}
