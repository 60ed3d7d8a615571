// Lays out a lab's stages and plots. One of them can be enlarged, and plots that do not fit are shown in turn.

import { translate } from "../../i18n.js";
import { button, changeDetector, setText } from "../dom.js";
import { clamp } from "../geometry.js";
import type { LabState } from "../state.js";
import type { Arrangement } from "./arrangement.js";
import { type Contents, fittedLayout, type Layout, stackedLayout } from "./grid.js";
import { EqualHeadings } from "./headings.js";
import { windowHeight } from "./viewport.js";

/** The horizontal padding of a stacked lab, in pixels. */
const STACKED_PADDING = 20;
/** The largest fraction of the window's height that pinned stages take. Their style sheets allow for a keyboard. */
const PINNED_SHARE = { narrow: 0.52, "dock-top": 0.34 };
/** The largest fraction of the window's height that an enlarged stage takes. It is not pinned. */
const ENLARGED_SHARE = 0.8;

export interface Pictures {
  stages: HTMLElement[];
  /** Width over height of a stage's picture. */
  aspect: number;
  plots: HTMLElement[];
}

export class PictureLayout {
  #element: HTMLElement;
  #state: LabState;
  #onChange: () => void;
  #enlargeButtons = new WeakMap<HTMLElement, HTMLButtonElement>();
  #headings: EqualHeadings;
  #enlarged: HTMLElement | undefined;
  #nextPlot = button("", () => this.#showNextPlot(), { class: "pager" });
  #firstPlot = 0;
  /** What each plot showed at the last update, and the state's generation then. */
  #shown: string[] = [];
  #generation = 0;
  #applyOnChange = changeDetector();

  constructor(element: HTMLElement, state: LabState, onChange: () => void) {
    this.#element = element;
    this.#state = state;
    this.#onChange = onChange;
    // Drawing may change a size, which an observer must not do from its callback.
    const onResize = () => requestAnimationFrame(onChange);
    this.#headings = new EqualHeadings(onResize);
    // A warning takes room from the pictures, and so does a docked lab's form when it unfolds.
    new ResizeObserver(onResize).observe(element);
    element.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.defaultPrevented || !this.#enlarged) return;
      event.preventDefault();
      this.#toggleEnlarged(this.#enlarged);
    });
  }

  /** Sets the attributes and variables that pictures.css reads. */
  update({ name: arrangement, width: labWidth }: Arrangement, pictures: Pictures): void {
    const all = [...pictures.stages, ...pictures.plots];
    const added = all.filter((picture) => !this.#enlargeButtons.has(picture));
    for (const picture of added) this.#addEnlargeButton(picture);
    if (added.length > 0) this.#headings.observe(pictures.stages);
    this.#revealNewPlot(pictures.plots);
    const enlargedIndex = arrangement === "dock-top" ? -1 : all.indexOf(this.#enlarged as HTMLElement);
    if (enlargedIndex < 0) this.#enlarged = undefined;

    const isShown = (picture: HTMLElement) => !this.#enlarged || picture === this.#enlarged;
    const contents: Contents = {
      stages: pictures.stages.filter(isShown).length,
      aspect: pictures.aspect,
      plots: pictures.plots.filter(isShown).length,
      hasTable: this.#shown.some((show) => show === "table" || show === this.#state.measurementsPlot),
    };
    const layout =
      arrangement === "wide" || arrangement === "dock-side"
        ? fittedLayout(
            contents,
            { width: this.#element.clientWidth, height: this.#element.clientHeight },
            arrangement === "dock-side",
          )
        : stackedLayout(
            contents,
            {
              width: labWidth - STACKED_PADDING,
              height: (this.#enlarged ? ENLARGED_SHARE : PINNED_SHARE[arrangement]) * windowHeight(),
            },
            arrangement === "narrow" ? contents.plots : 1,
          );
    if (this.#firstPlot >= pictures.plots.length) this.#firstPlot = 0;
    if (added.length > 0) this.#applyOnChange = changeDetector();
    this.#applyOnChange([layout, enlargedIndex, this.#firstPlot], () => this.#apply(layout, pictures));
  }

  #apply({ position, columns, size, visiblePlots }: Layout, { stages, plots }: Pictures): void {
    const element = this.#element;
    element.dataset.layout = position;
    element.style.setProperty("--columns", String(columns));
    element.style.setProperty("--stages", `${Math.round(size)}px`);
    element.classList.toggle("enlarged", this.#enlarged !== undefined);

    // The last page is filled up with the plots before it.
    const first = clamp(this.#firstPlot, 0, Math.max(plots.length - visiblePlots, 0));
    const page = plots.slice(first, first + visiblePlots);
    const visible = this.#enlarged ? [this.#enlarged] : [...stages, ...page];
    const hadFocus = this.#nextPlot.matches(":focus");
    for (const picture of [...stages, ...plots]) {
      picture.hidden = !visible.includes(picture);
      const enlarge = this.#enlargeButtons.get(picture) as HTMLButtonElement;
      enlarge.ariaPressed = String(picture === this.#enlarged);
      enlarge.title = translate(picture === this.#enlarged ? "lab.restore" : "lab.enlarge");
      const [kind, number] = stages.includes(picture)
        ? (["stage", stages.indexOf(picture) + 1] as const)
        : (["plot", plots.indexOf(picture) + 1] as const);
      enlarge.ariaLabel = translate(`lab.enlarge_${kind}`, { number });
    }

    const last = first + page.length;
    if (this.#enlarged || page.length === plots.length) this.#nextPlot.remove();
    else this.#placeNextPlotButton(plots, last);
    if (hadFocus) this.#nextPlot.focus({ preventScroll: true });
  }

  /** Puts the button into the last plot that shows, whose `number` counts from 1. */
  #placeNextPlotButton(plots: HTMLElement[], number: number): void {
    setText(this.#nextPlot, translate("plot.page", { number, count: plots.length }));
    this.#nextPlot.title = translate("plot.next");
    this.#nextPlot.ariaLabel = `${this.#nextPlot.textContent} ${this.#nextPlot.title}`;
    this.#nextPlot.value = String(number);
    plots[number - 1]?.append(this.#nextPlot);
  }

  /** A plot that a tool or a link has just added must not be out of sight. */
  #revealNewPlot(plots: HTMLElement[]): void {
    const { view, generation } = this.#state;
    const shown = view.plots.map(({ show }) => show);
    const index = shown.findIndex((show) => !this.#shown.includes(show));
    const plot = plots[index];
    if (plot && plot !== this.#enlarged) {
      this.#enlarged = undefined;
      if (generation !== this.#generation) this.#firstPlot = 0;
      else if (!plot.matches(":focus-within")) this.#firstPlot = index;
    }
    this.#shown = shown;
    this.#generation = generation;
  }

  #addEnlargeButton(picture: HTMLElement): void {
    const enlarge = button("", () => this.#toggleEnlarged(picture), { class: "icon enlarge" });
    this.#enlargeButtons.set(picture, enlarge);
    (picture.querySelector(".buttons") ?? picture).append(enlarge);
  }

  #toggleEnlarged(picture: HTMLElement): void {
    this.#enlarged = picture === this.#enlarged ? undefined : picture;
    this.#onChange();
    // In a stacked lab, the picture has moved.
    if (picture.closest(".narrow")) picture.scrollIntoView({ block: this.#enlarged ? "nearest" : "center" });
  }

  #showNextPlot(): void {
    this.#firstPlot = Number(this.#nextPlot.value);
    this.#onChange();
  }
}
