// The form that chooses a video's size, length and panels.

import type { LabController } from "../../lab/controller.js";
import type { ExportRequest } from "../../lab/exporting.js";
import { clamp } from "../../lab/geometry.js";
import { ChoiceField, FormError, type Limits, NumberField, rounded, sizeField, withUnit } from "../fields.js";
import { type Layout, showForm } from "../form.js";
import { PanelChoices } from "../panel-choices.js";
import { translate } from "../services.js";
import { focusVideoInProgress, makeVideo } from "./progress.js";
import type { VideoPlan } from "./recorder.js";

type Size = VideoPlan["pixels"];

const HD = { width: 1280, height: 720 };
const FULL_HD = { width: 1920, height: 1080 };
const ULTRA_HD = { width: 3840, height: 2160 };
const SQUARE = { width: 1080, height: 1080 };
const UPRIGHT = { width: 1080, height: 1920 };
const SIDE_LIMITS: Limits = [240, ULTRA_HD.width];

/** The shorter side of the picture in layout pixels. On a slide, these give lettering of 11, 13 and 16.5 points. */
const LETTERING = { small: 540, medium: 450, large: 360 };
/** With more stages than this, the lettering starts small. */
const MAX_STAGES_FOR_MEDIUM = 3;

const FRAME_RATES = [25, 30, 60];
const DEFAULT_FRAME_RATE = 30;
/** In seconds of video. */
const LENGTH_LIMITS: Limits = [0.1, 120];
const DEFAULT_LENGTH = 10;
/** Those of a view's `speed`. */
const SPEED_LIMITS: Limits = [1e-4, 1e4];
/** The latest start, in seconds of playback at normal speed. */
const MAX_START_SECONDS = 3600;
/** A factor that allows for the rounding of a speed that the form has suggested. */
const SPEED_TOLERANCE = 1.001;

/** The greatest speed at which a scene that shows every step, as a strobe does, has a frame for each. */
function maxSpeed({ scene, live }: LabController, frameRate: number): number {
  if (!scene.clock.shows_every_step) return Number.POSITIVE_INFINITY;
  return (frameRate * Math.min(...live.runs.map((run) => run.dt))) / scene.clock.pace;
}

/** Long enough to reach the stop time or the lab's present moment, so that the video has all of the student's edits. */
function defaultLength({ scene, live, settings }: LabController, speed: number): number {
  const secondsTo = (time: number) => Math.ceil(time / (scene.clock.pace * speed));
  const planned = settings.until ? secondsTo(settings.until) : DEFAULT_LENGTH;
  return clamp(Math.max(planned, secondsTo(live.time)), 1, LENGTH_LIMITS[1]);
}

class PictureFields {
  readonly all: { element: HTMLElement }[];
  #width = new NumberField("export-width", withUnit(translate("export.width"), "px"), FULL_HD.width);
  #height = new NumberField("export-height", withUnit(translate("export.height"), "px"), FULL_HD.height);
  #lettering: ChoiceField<number>;

  constructor({ view, live }: LabController) {
    const named = (name: string, size: Size): [string, Size] => [`${name}, ${size.width} × ${size.height}`, size];
    const sizes = [
      named("HD", HD),
      named("Full HD", FULL_HD),
      named("4K", ULTRA_HD),
      named(translate("video.square"), SQUARE),
      named(translate("video.upright"), UPRIGHT),
    ];
    const standard = sizeField(sizes, FULL_HD, [this.#width, this.#height], ({ width, height }) => {
      this.#width.set(width);
      this.#height.set(height);
    });

    const isCrowded = view.stages.length * live.runs.length > MAX_STAGES_FOR_MEDIUM;
    this.#lettering = new ChoiceField(
      "export-lettering",
      translate("export.lettering"),
      (["small", "medium", "large"] as const).map((name) => [translate(`video.${name}`), LETTERING[name]]),
      isCrowded ? LETTERING.small : LETTERING.medium,
    );
    this.all = [standard, this.#width, this.#height, this.#lettering];
  }

  read(panels: PanelChoices): { pixels: Size; layout: Layout } {
    const width = readSide(this.#width);
    const height = readSide(this.#height);
    if (width * height > ULTRA_HD.width * ULTRA_HD.height) throw new FormError(translate("video.too_large", ULTRA_HD));

    const scale = Math.min(width, height) / this.#lettering.value;
    const layout = { width: width / scale, height: height / scale, contents: panels.read() };
    return { pixels: { width, height }, layout };
  }
}

/** Encoders keep one colour for each two pixels, so a side must be even. */
function readSide(field: NumberField): number {
  const side = field.read(SIDE_LIMITS);
  if (side % 2 !== 0) throw field.error(translate("video.not_even"));
  return side;
}

class TimingFields {
  readonly all: { element: HTMLElement }[];
  #lab: LabController;
  #start: NumberField;
  #length: NumberField;
  #speed: NumberField;
  #frameRate = new ChoiceField(
    "export-frame-rate",
    translate("video.frame_rate"),
    FRAME_RATES.map((rate) => [String(rate), rate]),
    DEFAULT_FRAME_RATE,
  );

  constructor(lab: LabController) {
    const speed = rounded(Math.min(lab.view.speed, maxSpeed(lab, DEFAULT_FRAME_RATE)));
    const timeUnit = lab.conversion(lab.scene.clock.unit).to;
    this.#lab = lab;
    this.#start = new NumberField("export-start", withUnit(translate("video.start"), timeUnit), 0);
    this.#length = new NumberField(
      "export-length",
      withUnit(translate("video.length"), "s"),
      defaultLength(lab, speed),
    );
    this.#speed = new NumberField("export-speed", withUnit(translate("video.speed"), "×"), speed);
    this.#frameRate.element.className = "broad";
    this.all = [this.#start, this.#length, this.#speed, this.#frameRate];
  }

  read(): Omit<VideoPlan, "pixels" | "layout"> {
    const { pace, unit } = this.#lab.scene.clock;
    const { factor } = this.#lab.conversion(unit);
    const frameRate = this.#frameRate.value;
    const start = this.#start.read([0, rounded(factor * pace * MAX_START_SECONDS)]) / factor;
    const frameCount = Math.round(this.#length.read(LENGTH_LIMITS) * frameRate);

    const typedSpeed = this.#speed.read(SPEED_LIMITS);
    const limit = maxSpeed(this.#lab, frameRate);
    if (typedSpeed > SPEED_TOLERANCE * limit)
      throw this.#speed.error(translate("video.skips_steps", { speed: rounded(limit) }));
    const speed = Math.min(typedSpeed, limit);
    return { frameRate, frameCount, speed, start, timePerFrame: (pace * speed) / frameRate };
  }
}

function summarise(lab: LabController, { start, timePerFrame, frameCount }: VideoPlan): string {
  const { unit, counts_iterations } = lab.scene.clock;
  const { to: shownUnit, factor } = lab.conversion(unit);
  return translate(counts_iterations ? "video.span_iterations" : "video.span", {
    frames: frameCount,
    from: rounded(factor * start),
    to: rounded(factor * (start + frameCount * timePerFrame)),
    unit: shownUnit,
  });
}

export function openVideoForm(request: ExportRequest): void {
  const { lab, toast } = request;
  if (typeof VideoEncoder === "undefined") {
    toast.showError(translate(isSecureContext ? "video.unsupported" : "video.insecure"));
    return;
  }
  if (focusVideoInProgress()) return;

  const picture = new PictureFields(lab);
  const timing = new TimingFields(lab);
  const panels = new PanelChoices(request);
  showForm(request, {
    title: translate("video.title"),
    fields: [...picture.all, ...timing.all, panels],
    submitLabel: translate("video.save"),
    isForPaper: false,
    read: () => ({ ...picture.read(panels), ...timing.read() }),
    summarise: (plan) => summarise(lab, plan),
    submit: (plan) => makeVideo(request, plan),
  });
}
