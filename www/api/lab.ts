import { Core, withEngine } from "./engine.js";
import type { Catalog, Experiment, ResolvedExperiment, Results } from "./types.js";

/** Every scene, with its parameters and probes. */
export function catalog(): Catalog {
  return withEngine((glue) => glue.catalog());
}

/** Converted before the call: a type error inside one would count as a fault of the module. */
function runIndex(run: number | undefined): number | undefined {
  return run === undefined || run === null ? undefined : Number(run);
}

/** An experiment under way. Bad input throws an `InputError` and changes nothing. */
export class Lab {
  #core: Core;

  /** Takes an experiment as an object, as JSON text or as a link. */
  constructor(experiment: Experiment | string) {
    this.#core = new Core(experiment);
  }

  /** Advances all runs by `n` of the largest `dt`. */
  step(n = 1): void {
    const count = Number(n);
    this.#core.use((lab) => lab.step(count));
  }

  /** Changes a parameter of one run, counted from 0, or of all. */
  set(id: string, value: number | string, run?: number): void {
    const [name, index] = [String(id), runIndex(run)];
    this.#core.edit((lab) => lab.set(name, value, index));
  }

  /** Goes back to step 0, keeping the parameters as they were last set. */
  reset(): void {
    this.#core.use((lab) => lab.reset());
  }

  /** Lets every run equilibrate, averages, and adds a row for each to `results().measurements`. */
  measure(): void {
    this.#core.edit((lab) => lab.advance(lab.measure(), Number.POSITIVE_INFINITY));
  }

  /** Paints one run on the canvas, or all of them side by side. */
  draw(canvas: HTMLCanvasElement, run?: number): void {
    const index = runIndex(run);
    this.#core.use((lab) => lab.draw(canvas, index));
  }

  results(): Results {
    return this.#core.use((lab) => lab.results());
  }

  /** The experiment, with the edits made so far as its events. */
  get experiment(): ResolvedExperiment {
    return JSON.parse(this.#core.use((lab) => lab.experiment()));
  }

  /** The fragment, starting with `#`, that opens this experiment on any page with a lab. */
  link(): string {
    return this.#core.use((lab) => lab.link());
  }

  csv({ semicolons = false } = {}): string {
    return this.#core.use((lab) => lab.csv(semicolons));
  }

  measurementsCsv({ semicolons = false } = {}): string {
    return this.#core.use((lab) => lab.measurementsCsv(semicolons));
  }

  /** One run's present state as a file for another program, such as "xyz" or "lammps". */
  export(format: string, run?: number): string {
    const [name, index] = [String(format), runIndex(run)];
    return this.#core.use((lab) => lab.export(name, index));
  }

  /** Gives back the lab's memory. It cannot be used afterwards. */
  free(): void {
    this.#core.free();
  }
}
