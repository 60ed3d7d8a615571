import type { LiveRun, Stage } from "../../pkg/timestep.js";
import { textOf, translate } from "../i18n.js";
import { BuildOverlay } from "./build/overlay.js";
import type { LabController } from "./controller.js";
import { el, resizeToDisplay, setText } from "./dom.js";
import { DragHandler } from "./drag.js";
import { OrbitControls } from "./orbit.js";
import { isHealthy } from "./state.js";
import { isDark, swatch } from "./theme.js";

/** The average width of a character of the readouts, in em. */
const CHARACTER_WIDTH_EM = 0.52;

/** One picture of one run, under its name and readouts. */
export class StageTile {
  readonly element: HTMLElement;
  #controller: LabController;
  #run: number;
  #id: string;
  #canvas = el("canvas", { role: "img" });
  #name = el("strong");
  #readouts = el("span", { class: "readouts" });

  #dragHandler: DragHandler | undefined;
  #overlay: BuildOverlay | undefined;
  #maxReadoutLength = 0;

  constructor(controller: LabController, run: number, id: string) {
    this.#controller = controller;
    this.#run = run;
    this.#id = id;
    const heading = el(
      "div",
      { class: "heading" },
      controller.live.runs.length > 1 && swatch(run),
      this.#name,
      this.#readouts,
    );
    this.element = el("div", { class: "stage" }, heading, this.#canvas);
    if (this.stage.graspable) {
      this.#dragHandler = new DragHandler(controller, this.#canvas, run, id);
      this.element.append(this.#dragHandler.selector.focusRing);
    }
    if (this.stage.spatial) {
      new OrbitControls(controller, this.#canvas, () => this.#dragHandler?.isDragging ?? false);
      this.element.append(el("span", { class: "invitation", "aria-hidden": "true" }, translate("lab.orbit")));
    }
    if (!(this.stage.graspable && controller.scene.kit)) return;
    this.#overlay = new BuildOverlay(controller, this.#canvas, run, id);
    this.element.append(this.#overlay.element);
  }

  get stage(): Stage {
    return this.#controller.scene.stages.find((stage) => stage.id === this.#id) as Stage;
  }

  updateCaption(): void {
    const { live, view } = this.#controller;
    const run = live.runs[this.#run] as LiveRun;
    const fullName = translate("lab.stage", { name: textOf(run.name), stage: textOf(this.stage.label) });
    setText(this.#name, stageName(this.#controller, this.#run, this.stage, view.stages.length));
    const readouts = this.#id === view.stages[0] ? formatReadouts(run) : "";
    setText(this.#readouts, readouts);
    // Room for the longest so far, so that changing digits do not keep rewrapping the heading.
    this.#maxReadoutLength = Math.max(readouts.length, run.steps === 0 ? 0 : this.#maxReadoutLength);
    this.#readouts.style.flexBasis = `${CHARACTER_WIDTH_EM * this.#maxReadoutLength}em`;
    this.element.classList.toggle("stopped", !isHealthy(run));
    const { graspable, spatial } = this.stage;
    const keys = [graspable && translate("lab.stage_keys"), spatial && translate("lab.orbit_keys")].filter(Boolean);
    this.#canvas.ariaLabel = keys.length ? `${fullName}. ${keys.join(" ")}` : fullName;
  }

  update(): void {
    if (!resizeToDisplay(this.#canvas)) return;
    this.#overlay?.update();
    this.#dragHandler?.selector.update();
    paintStage(this.#controller, this.#canvas, this.#run, this.#id);
  }
}

export function paintStage(controller: LabController, canvas: HTMLCanvasElement, run: number, id: string): void {
  const { view, player, scene } = controller;
  const pace = player.isPlaying ? scene.clock.pace * view.speed : 0;
  controller.use((lab) => lab.paint(canvas, run, id, player.frameSpan, pace, isDark()));
}

/** The name that tells a picture from the others, where each run has `stageCount` of them. */
export function stageName({ live }: LabController, run: number, { label }: Stage, stageCount: number): string {
  const name = textOf((live.runs[run] as LiveRun).name);
  if (live.runs.length === 1) return textOf(label);
  return stageCount === 1 ? name : translate("lab.stage", { name, stage: textOf(label) });
}

export function formatReadouts(run: LiveRun): string {
  return readoutsOf(run).join(" · ");
}

/** A run's readouts, and its status if it has stopped. */
export function readoutsOf(run: LiveRun): string[] {
  const status = run.status === "ok" ? [] : [translate(`lab.${run.status}`)];
  const readouts = run.readouts.map(({ label, value }) =>
    label ? `${textOf(label)} ${textOf(value)}` : textOf(value),
  );
  return [...(isHealthy(run) ? readouts : []), ...status];
}
