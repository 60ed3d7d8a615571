import type { SheetRow } from "../../../pkg/timestep.js";
import { textOf, translate } from "../../i18n.js";
import type { LabController } from "../controller.js";
import { button, el } from "../dom.js";
import { swatch } from "../theme.js";

export function columnHeading(controller: LabController, id: string): HTMLElement {
  const time = controller.timeAxis;
  const probe = controller.scene.probes.find((probe) => probe.id === id);
  const parts = [probe ? textOf(probe.label) : time.label, controller.conversion((probe ?? time).unit).to];
  return el("th", { scope: "col" }, ...parts.map((part) => el("span", {}, part)));
}

/** The measurements, newest last. */
export class MeasurementsTable {
  readonly element = el("div", { class: "table", tabindex: 0, role: "group", "aria-label": translate("table.name") });
  #controller: LabController;
  #lastView: unknown;
  #rowCount = 0;

  constructor(controller: LabController) {
    this.#controller = controller;
  }

  update(): void {
    const { view, live } = this.#controller;
    // The view is a new object after each edit.
    if (this.#lastView === view && this.#rowCount === live.measurements) return;
    const { columns, rows } = this.#controller.use((lab) => lab.sheet());
    const head = el("tr", {}, el("td"), ...columns.map((id) => columnHeading(this.#controller, id)));
    const body = rows.map((row, index) => this.#row(row, index));
    const table = el("table", {}, el("thead", {}, head), el("tbody", {}, ...body));
    const remarks = [translate("table.errors"), rows.some((row) => row.drifting) ? translate("table.drifting") : ""];
    this.element.replaceChildren(
      ...(rows.length
        ? [table, el("p", {}, remarks.join(" "))]
        : [el("p", { class: "empty" }, translate("table.empty"))]),
    );
    if (rows.length > this.#rowCount) this.element.scrollTop = this.element.scrollHeight;
    this.#lastView = view;
    this.#rowCount = rows.length;
  }

  #row({ run, name, drifting, cells }: SheetRow, index: number): HTMLElement {
    const discard = () => {
      this.#controller.tryAction(() => this.#controller.discardMeasurement(index));
      this.element.focus();
    };
    const title = el(
      "div",
      {},
      button("×", discard, { class: "icon", "aria-label": translate("table.remove", { number: index + 1 }) }),
      this.#controller.live.runs.length > 1 && swatch(run),
      el("span", {}, `${name ? textOf(name) : index + 1}${drifting ? " *" : ""}`),
    );
    return el("tr", {}, el("th", { scope: "row" }, title), ...cells.map((cell) => el("td", {}, cell)));
  }
}
