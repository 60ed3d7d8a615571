import { textOf } from "../i18n.js";
import type { LabController } from "./controller.js";
import { changeDetector, el } from "./dom.js";
import { swatch } from "./theme.js";

/** Says which runs have broken an invariant. A run that has stopped has a message in the notes instead. */
export class Warnings {
  readonly element = el("div", { class: "warnings" });
  #controller: LabController;
  #rebuildOnChange = changeDetector();

  constructor(controller: LabController) {
    this.#controller = controller;
  }

  update(quiet: boolean): void {
    const { runs } = this.#controller.live;
    const texts = runs.map(({ warning, message }) => (warning && !message && !quiet ? textOf(warning) : ""));
    const names = runs.map(({ name }) => textOf(name));
    this.#rebuildOnChange([texts, names], () => {
      const rowOf = (text: string) => {
        if (runs.length === 1) return el("p", {}, el("span", {}, text));
        const warned = [...texts.keys()].filter((run) => texts[run] === text);
        const heading = el("b", {}, `${warned.map((run) => names[run]).join("; ")}: `);
        return el("p", {}, ...warned.map((run) => swatch(run)), el("span", {}, heading, text));
      };
      this.element.replaceChildren(...[...new Set(texts)].filter(Boolean).map(rowOf));
    });
  }
}
