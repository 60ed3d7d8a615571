// A table that was dropped on a lab, and what has been made of it.

import type { Comparison, FitReport, Line, Table } from "../../../pkg/timestep.js";
import { Core } from "../../api/engine.js";
import { withTable } from "../../api/lab.js";
import { isInputError } from "../../api/types.js";
import type { Bench } from "../bench.js";

export type Use = "compare" | "fit";

export class DroppedData {
  name = "";
  comparison: Comparison | undefined;
  fit: FitReport | undefined;
  /** Those that could be fitted, and the one that was asked for. */
  columns: FitReport["columns"] = [];
  column: string | undefined;
  problem = "";
  /** The run that is compared. */
  run = 0;
  #bench: Bench;
  #text: string | undefined;

  constructor(bench: Bench) {
    this.#bench = bench;
  }

  get isThere(): boolean {
    return this.#text !== undefined;
  }

  take(name: string, text: string | undefined, problem = ""): void {
    [this.name, this.#text, this.column, this.problem] = [name, text, undefined, problem];
    [this.comparison, this.fit, this.columns] = [undefined, undefined, []];
  }

  /** A table that starts as the lab does is a program's. Any other is a measurement, if the scene can imitate one. */
  likelyUse(): Use {
    if (this.#bench.use((lab) => lab.imitatingProbe()) === undefined) return "compare";
    this.compare();
    if (this.comparison && (this.comparison.matches.length > 0 || this.comparison.departure?.row !== 1))
      return "compare";
    const wasCompared = this.comparison !== undefined;
    this.fitTo(undefined);
    return this.fit || !wasCompared ? "fit" : "compare";
  }

  compare(): void {
    this.run = Math.min(this.run, this.#bench.live.runs.length - 1);
    // From the start, with the settings that the form shows.
    const core = new Core(this.#bench.use((lab) => lab.nextStart()));
    this.comparison = this.#with((table) => core.use((lab) => lab.compare(table, this.run)));
    core.free();
  }

  fitTo(column: string | undefined): void {
    this.column = column;
    this.fit = this.#with((table) => table.fit(column));
    this.columns = this.fit?.columns ?? this.columns;
  }

  /** Starts the lab again, with one run that swings as the data do. */
  imitate(): void {
    this.#bench.reshape((experiment) =>
      Object.assign(experiment, {
        runs: experiment.runs.slice(0, 1).map(({ label: _label, ...run }) => run),
        events: [],
      }),
    );
    this.#bench.edit((lab) => withTable(String(this.#text), (table) => lab.imitate(table, this.column)));
  }

  /** The table's points for a line of a plot. */
  overlay({ x, y }: Line): number[][] {
    if (x !== "t") return [];
    if (this.fit) return this.#bench.use((lab) => lab.imitatingProbe()) === y ? [this.fit.curves.centred] : [];
    return this.comparison?.columns.filter(({ probe }) => probe === y).map(({ points }) => points) ?? [];
  }

  #with<T>(use: (table: Table) => T): T | undefined {
    if (this.#text === undefined) return undefined;
    [this.comparison, this.fit, this.problem] = [undefined, undefined, ""];
    try {
      return withTable(this.#text, use);
    } catch (error) {
      if (!isInputError(error)) throw error;
      this.problem = error.message;
      return undefined;
    }
  }
}
