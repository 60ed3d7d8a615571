import { withAnyScene, withEngine } from "../api/engine.js";
import { word } from "../words.js";
import type { Bench } from "./bench.js";
import { button, el } from "./dom.js";

export interface Preset {
  name: string;
  /** Or JSON text. */
  link: string;
}

export class Presets {
  readonly element: HTMLElement;
  #bench: Bench;
  #buttons: HTMLButtonElement[];
  #starts: string[];
  #checked: unknown;

  constructor(bench: Bench, presets: Preset[], load: (link: string) => void) {
    this.#bench = bench;
    this.#buttons = presets.map(({ name, link }) => button(name, () => bench.attempt(() => load(link))));
    this.#starts = presets.map(({ link }) => physicsOf(withAnyScene(() => withEngine((glue) => glue.resolve(link)))));
    const attributes = { class: "presets", role: "group", "aria-label": word("lab.presets"), hidden: !presets.length };
    this.element = el("div", attributes, ...this.#buttons);
  }

  /** A preset shows as chosen for as long as the lab would start it. */
  update(): void {
    // The view is read anew on each edit, and at no other time.
    if (this.#checked === this.#bench.view) return;
    this.#checked = this.#bench.view;
    const start = this.#bench.isHeavy ? undefined : physicsOf(this.#bench.use((lab) => lab.nextStart()));
    for (const [index, choice] of this.#buttons.entries()) {
      choice.setAttribute("aria-pressed", String(this.#starts[index] === start));
      // It stays the latest after an edit, for present mode to go on from.
      if (this.#starts.includes(start as string)) choice.classList.toggle("latest", this.#starts[index] === start);
    }
  }
}

function physicsOf(experiment: string): string {
  const { view, measurements: _measurements, ...physics } = JSON.parse(experiment);
  return JSON.stringify([physics, view.stages]);
}
