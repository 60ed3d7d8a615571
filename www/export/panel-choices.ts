// The check boxes that choose what a figure or a video shows.

import type { Contents } from "../lab/composer/composition.js";
import { el } from "../lab/dom.js";
import type { ExportRequest } from "../lab/exporting.js";
import { FormError } from "./fields.js";
import { services, translate } from "./services.js";

export class PanelChoices {
  readonly element = el("fieldset", {}, el("legend", {}, translate("export.panels")));
  #all: Pick<Contents, "stages" | "plots">;
  #stages: HTMLInputElement[];
  #plots: HTMLInputElement[];
  #readouts: HTMLInputElement;
  #clock: HTMLInputElement;

  /** It offers the stages and plots that the lab is showing, and so none that a lesson hides. */
  constructor({ lab, plot }: ExportRequest) {
    const { scene, view } = lab;
    const isWholeLab = plot === undefined;
    const labelOf = (id: string) => scene.stages.find((stage) => stage.id === id)?.label.text ?? id;
    this.#all = view;
    this.#stages = view.stages.map((id) => this.#add(labelOf(id), isWholeLab));
    this.#plots = view.plots.map((choice, index) =>
      this.#add(services.plotTitle(lab, choice), isWholeLab || index === plot),
    );
    this.#readouts = this.#add(translate("export.readouts"), isWholeLab);
    this.#clock = this.#add(translate("export.clock"), isWholeLab);
  }

  read(): Contents {
    const stages = this.#all.stages.filter((_, index) => this.#stages[index]?.checked);
    const plots = this.#all.plots.filter((_, index) => this.#plots[index]?.checked);
    // Readouts are in the headings of the stages.
    this.#readouts.disabled = stages.length === 0;
    if (stages.length + plots.length === 0) throw new FormError(translate("export.no_panels"));
    return { stages, plots, showsReadouts: this.#readouts.checked, showsClock: this.#clock.checked };
  }

  #add(label: string, checked: boolean): HTMLInputElement {
    const box = el("input", { type: "checkbox", checked });
    this.element.append(el("label", {}, box, label));
    return box;
  }
}
