import type { PlotChoice, Text } from "../../../pkg/timestep.js";
import { say, word } from "../../words.js";
import type { Bench } from "../bench.js";
import { button, el, fitToScreen } from "../dom.js";
import { chartOf, contentOf } from "./chart.js";
import { paint } from "./paint.js";
import { Table } from "./table.js";

/** A plot, under the list that chooses what it shows. */
export class PlotPanel {
  readonly element: HTMLElement;
  #bench: Bench;
  #index: number;
  #list: HTMLSelectElement;
  #log: HTMLButtonElement;
  #canvas = el("canvas", { role: "img" });
  #table: Table;
  #shown: PlotChoice | undefined;

  constructor(bench: Bench, index: number) {
    [this.#bench, this.#index] = [bench, index];
    const group = (label: string, items: { id: string; label: Text }[]) => {
      return el("optgroup", { label }, ...items.map(({ id, label }) => new Option(say(label), id)));
    };
    const number = index + 1;
    const onchange = () => this.#choose({ show: this.#list.value, log: false });
    this.#list = el(
      "select",
      { "aria-label": word("plot.choose", { number }), "data-caption": true, onchange },
      group(word("plot.diagrams"), bench.scene.plots),
      group(word("plot.against_time"), bench.scene.probes),
    );
    const toggleLog = () => this.#choose({ ...this.#choice(), log: !this.#choice().log });
    this.#log = button(word("plot.log"), toggleLog, { class: "log", "aria-label": word("plot.log_label", { number }) });
    this.#table = new Table(bench);
    const heading = el("div", { class: "heading" }, this.#list, this.#log);
    this.element = el("div", { class: "plot" }, heading, this.#canvas, this.#table.element);
  }

  update(): void {
    const choice = this.#choice();
    const content = contentOf(this.#bench, choice.show);
    if (choice !== this.#shown) {
      this.#shown = choice;
      this.#list.value = choice.show;
      const [isTimePlot, isTable] = [content.kind === "lines" && content.lines[0]?.x === "t", content.kind === "table"];
      this.element.classList.toggle("wide", isTimePlot || isTable);
      [this.#canvas.hidden, this.#table.element.hidden] = [isTable, !isTable];
      this.#log.hidden = !isTimePlot && !choice.log;
      this.#log.ariaPressed = String(choice.log);
    }
    if (content.kind === "table") this.#table.update();
    if (content.kind === "table" || !fitToScreen(this.#canvas)) return;
    const chart = chartOf(this.#bench, content, choice, this.#canvas.clientWidth);
    this.#canvas.ariaLabel = word("plot.picture", { x: chart.x.title, y: chart.y.title });
    paint(this.#canvas, chart);
  }

  #choice(): PlotChoice {
    return this.#bench.view.plots[this.#index] as PlotChoice;
  }

  #choose(choice: PlotChoice): void {
    this.#bench.attempt(() => this.#bench.show({ plots: this.#bench.view.plots.with(this.#index, choice) }));
  }
}
