// The state of one lab on a page, and every way to change it. The panels only read it and call it.

import type { Conversion, Description, Lab, Line, Live, LiveRun, Param, View } from "../../pkg/timestep.js";
import { Core } from "../api/engine.js";
import { type Experiment, isInputError, type ResolvedExperiment } from "../api/types.js";
import { say, word } from "../words.js";
import { Builder } from "./build/builder.js";
import { Player } from "./player.js";
import { DroppedData, type Use } from "./tools/data.js";
import { Sweeper } from "./tools/sweeper.js";

/** Milliseconds that opening a link may block before the rest is caught up frame by frame. */
const OPENING_BUDGET = 30;

/** Entries of a `state` that take too long to write out at each edit. */
const HEAVY_STATE = 20_000;

export interface Listener {
  /** Something that shows has changed. */
  changed(): void;
  /** The experiment, or the moment that it rests at, has changed. */
  edited(): void;
  report(message: string): void;
}

/** Whether a run is going or has finished, and so can still be changed. */
export function isSound({ status }: LiveRun): boolean {
  return status === "ok" || status === "finished";
}

export class Bench {
  readonly player = new Player();
  readonly tools = {
    /** The one that has the side panel. */
    open: undefined as Use | "sweep" | "build" | undefined,
    sweeper: new Sweeper(this, () => this.#listener.changed()),
    data: new DroppedData(this),
    builder: new Builder(this),
  };
  /** What a reset would start, without its `state`. */
  settings!: ResolvedExperiment;
  scene!: Description;
  view!: View;
  /** Goes up whenever the lab starts afresh, which is when half-typed text and drags are dropped. */
  generation = 0;
  #core!: Core;
  /** An earlier run, kept to be drawn faintly. */
  #ghost: { core: Core; runs: number } | undefined;
  #live: Live | undefined;
  #listener: Listener;

  constructor(experiment: Experiment | string, listener: Listener) {
    this.#listener = listener;
    this.load(experiment);
  }

  get live(): Live {
    this.#live ??= this.use((lab) => lab.live());
    return this.#live;
  }

  use<T>(call: (lab: Lab) => T): T {
    return this.#core.use(call);
  }

  /** Throws on bad input, and then keeps the experiment that it had. */
  load(experiment: Experiment | string): void {
    this.#start(experiment);
    this.tools.builder.forget();
    if (this.tools.open === "build" && !this.scene.kit) this.tools.open = undefined;
  }

  #start(experiment: Experiment | string): void {
    const core = new Core(experiment);
    this.#core?.free();
    this.#core = core;
    this.generation += 1;
    this.#refresh();
    this.#seek(this.view.time);
  }

  /** Whether the experiment is written out only when someone asks for it. */
  get isHeavy(): boolean {
    return (this.live.state_size ?? 0) > HEAVY_STATE;
  }

  hides(id: string): boolean {
    return this.settings.hide?.includes(id) ?? false;
  }

  /** Whether a student may give a parameter any value in any run. */
  isFree({ id, is_locked }: Param): boolean {
    return !is_locked && !this.hides(id);
  }

  /** How the view shows numbers that are in `unit`. */
  conversion(unit: string): Conversion {
    const conversions = this.scene.units.find(({ id }) => id === this.view.units)?.conversions;
    return conversions?.find(({ from }) => from === unit) ?? { from: unit, to: unit, factor: 1 };
  }

  /** What the clock counts. */
  get timeAxis(): { label: string; unit: string } {
    const { counts_iterations, unit } = this.scene.clock;
    return { label: word(counts_iterations ? "plot.iteration" : "plot.time"), unit };
  }

  /** The plot that lists the measurements, if the scene can be measured. */
  get table(): string | undefined {
    return this.scene.plots.find(({ content }) => content.kind === "table")?.id;
  }

  /** Starts again with a change to the experiment's shape, such as one more run. */
  reshape(change: (experiment: ResolvedExperiment) => void): void {
    const experiment: ResolvedExperiment = JSON.parse(this.use((lab) => lab.nextStart()));
    change(experiment);
    this.#start(experiment);
    this.#listener.edited();
  }

  /** Changes the experiment by a call to the core. That ends any catching up with a link. */
  edit(call: (lab: Lab) => void): void {
    const hadEnded = !this.player.playing && this.#hasEnded();
    this.#change(call);
    this.player.seeking = undefined;
    // A solver that had finished goes on with its new problem.
    if (hadEnded && !this.#hasEnded() && this.live.time > 0) this.play();
  }

  /** Changes parameters. A lab that rests at its stop time shows the whole run again with them. */
  tune(call: (lab: Lab) => void): void {
    const stop = this.settings.until;
    const isAtStop = stop !== undefined && (this.player.seeking ?? this.live.time) === stop && !this.player.playing;
    this.edit(call);
    if (!isAtStop) return;
    this.use((lab) => lab.reset());
    this.#seek(stop);
  }

  /** Equilibrates and averages as fast as the device allows, with the table in view. */
  measure(): void {
    const [{ plots }, show] = [this.view, this.table as string];
    this.player.seeking = this.#change((lab) => lab.measure());
    if (!plots.some((plot) => plot.show === show)) this.show({ plots: [...plots.slice(-1), { show, log: false }] });
  }

  /** Forward, or back by a replay from the start. */
  runTo(time: number): void {
    this.pause();
    if (time < this.live.time) this.#change((lab) => lab.rewind());
    this.#seek(time);
  }

  setSweep(sweep: unknown): void {
    this.#change((lab) => lab.setSweep(sweep));
  }

  get hasGhost(): boolean {
    return this.#ghost !== undefined;
  }

  /** Keeps the runs as they are, and starts afresh beside them. */
  keepGhost(): void {
    this.dropGhost();
    this.#ghost = { core: this.#core, runs: this.live.runs.length };
    this.#core = new Core(this.use((lab) => lab.nextStart()));
    this.reset();
  }

  dropGhost(): void {
    this.#ghost?.core.free();
    this.#ghost = undefined;
    this.#listener.changed();
  }

  ghostTrails({ x, y }: Line, from: number, slice: number): Float64Array[] {
    const { core, runs = 0 } = this.#ghost ?? {};
    return core?.use((lab) => Array.from({ length: runs }, (_, run) => lab.trail(run, x, y, from, slice))) ?? [];
  }

  discard(row: number): void {
    this.#change((lab) => lab.discard(row));
  }

  show(change: Partial<View>): void {
    this.#change((lab) => lab.setView({ ...this.view, ...change }));
  }

  reset(): void {
    this.generation += 1;
    this.edit((lab) => lab.reset());
  }

  play(): void {
    if (this.#hasEnded()) this.reset();
    this.player.playing = true;
    this.#listener.changed();
  }

  pause(): void {
    this.player.pause();
    this.#live = undefined;
    this.#listener.changed();
    this.#listener.edited();
  }

  togglePlay(): void {
    if (this.player.playing) this.pause();
    else this.play();
  }

  /** One of the largest steps, spread over frames if finer runs make it long. */
  stepOnce(): void {
    this.pause();
    this.#seek(this.use((lab) => lab.timeAfter(1)));
  }

  stepBack(): void {
    this.runTo(this.use((lab) => lab.timeBefore()));
  }

  /** A frame's share of the physics. `live` stays as it was until `takeStock`, since reading it can cost more. */
  advance(now: number): void {
    const { clock } = this.scene;
    const finest = Math.min(...this.live.runs.map((run) => run.dt));
    const mostPerFrame = clock.shows_every_step ? 0.999 * finest : Number.POSITIVE_INFINITY;
    const pacing = { rate: clock.pace * this.view.speed, mostPerFrame, until: this.settings.until };
    this.use((lab) => this.player.frame(now, lab, pacing));
  }

  /** Whether time has moved on since `takeStock`, but too little for any run to step. */
  get isBetweenSteps(): boolean {
    const time = this.use((lab) => lab.time()) * (1 + 1e-9);
    return this.player.exposure > 0 && this.live.runs.every(({ steps, dt }) => time < (steps + 1) * dt);
  }

  takeStock(): void {
    const { measurements } = this.live;
    this.#live = undefined;
    // A new row is part of the experiment, and must reach the address.
    if (this.live.measurements !== measurements) this.#change(() => {});
    if (this.#hasEnded() || !this.player.isBusy) this.pause();
  }

  /** Runs a user's action. What goes wrong is said in the lab, and its cause is returned if `quietly`. */
  attempt(action: () => void, quietly = false): string | undefined {
    try {
      action();
      return undefined;
    } catch (error) {
      if (isInputError(error)) {
        if (!quietly) this.#listener.report(error.message);
        return say(error.reason);
      }
      console.error(error);
      this.player.pause();
      this.#live = undefined;
      this.#listener.report(word("lab.crashed", { cause: String(error) }));
      return undefined;
    }
  }

  #seek(time: number): void {
    this.player.seeking = this.use((lab) => lab.advance(time, OPENING_BUDGET)) ? undefined : time;
    this.#live = undefined;
  }

  #change<T>(call: (lab: Lab) => T): T {
    const result = this.#core.edit(call);
    this.#refresh();
    this.#listener.edited();
    return result;
  }

  #hasEnded(): boolean {
    return this.live.runs.every((run) => run.status !== "ok");
  }

  #refresh(): void {
    const probesOf = (scene?: Description) => String([scene?.id, scene?.probes.map(({ id }) => id)]);
    const before = probesOf(this.scene);
    this.scene = this.use((lab) => lab.scene());
    if (probesOf(this.scene) !== before) this.dropGhost();
    this.settings = JSON.parse(this.#core.settings);
    this.view = this.use((lab) => lab.view());
    this.#live = undefined;
    this.tools.sweeper.follow();
    this.#listener.changed();
  }
}
