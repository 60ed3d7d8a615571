// The form that chooses a figure's size, resolution, lettering and panels.

import type { ExportRequest } from "../../lab/exporting.js";
import { ChoiceField, FormError, type Limits, NumberField, rounded, sizeField, withUnit } from "../fields.js";
import { showForm } from "../form.js";
import { PanelChoices } from "../panel-choices.js";
import { services, translate } from "../services.js";
import { type FigurePlan, MILLIMETRES_PER_INCH, saveFigure } from "./save.js";

const POINTS_PER_INCH = 72;
const UNITS = ["mm", "cm", "in", "px"] as const;
type Unit = (typeof UNITS)[number];

/** From a postage stamp to a poster. */
const SIDE_LIMITS_MM: Limits = [20, 1200];
const RESOLUTION_LIMITS: Limits = [72, 1200];
const LETTERING_LIMITS: Limits = [5, 48];
/** Safari on a phone makes no larger canvas. */
const MAX_MEGAPIXELS = 16;
const MAX_SIDE_PIXELS = 8192;

interface Size {
  width: number;
  height: number;
  unit: Unit;
  dotsPerInch: number;
  /** The size of the lettering. */
  points: number;
}

const SIZES = {
  one_column: { width: 85, height: 70, unit: "mm", dotsPerInch: 600, points: 7 },
  two_columns: { width: 178, height: 105, unit: "mm", dotsPerInch: 600, points: 8 },
  report: { width: 160, height: 110, unit: "mm", dotsPerInch: 300, points: 8 },
  slide: { width: 1920, height: 1080, unit: "px", dotsPerInch: 144, points: 13 },
} satisfies Record<string, Size>;

/** The size of the last figure. The next one starts with it, since a report's figures should match. */
let lastSize: Size = SIZES.report;

function unitsPerInch(unit: Unit, dotsPerInch: number): number {
  return { mm: MILLIMETRES_PER_INCH, cm: MILLIMETRES_PER_INCH / 10, in: 1, px: dotsPerInch }[unit];
}

class SizeFields {
  readonly all: { element: HTMLElement }[];
  #width = new NumberField("export-width", translate("export.width"), lastSize.width);
  #height = new NumberField("export-height", translate("export.height"), lastSize.height);
  #resolution = new NumberField("export-resolution", translate("figure.resolution"), lastSize.dotsPerInch);
  #lettering = new NumberField("export-lettering", withUnit(translate("export.lettering"), "pt"), lastSize.points);
  #unit = new ChoiceField<Unit>(
    "export-unit",
    translate("figure.unit"),
    UNITS.map((unit) => [unit, unit]),
    lastSize.unit,
  );
  #standard: ChoiceField<Size | undefined>;
  /** The unit of the numbers that are in the fields, which lags behind the list while they are converted. */
  #shownUnit = lastSize.unit;

  constructor() {
    const names = Object.keys(SIZES) as (keyof typeof SIZES)[];
    const sizes = names.map((name): [string, Size] => [translate(`figure.${name}`), SIZES[name]]);
    const chosen = Object.values(SIZES).find((size) => JSON.stringify(size) === JSON.stringify(lastSize));
    this.#standard = sizeField(sizes, chosen, [this.#width, this.#height], (size) => this.#show(size));
    this.#unit.select.addEventListener("input", () => this.#convertTo(this.#unit.value));
    this.all = [this.#standard, this.#width, this.#height, this.#unit, this.#lettering, this.#resolution];
  }

  read(): Size {
    const unit = this.#shownUnit;
    const dotsPerInch = this.#resolution.read(RESOLUTION_LIMITS);
    const inUnit = (length: number) => rounded((length / MILLIMETRES_PER_INCH) * unitsPerInch(unit, dotsPerInch));
    const limits: Limits = [inUnit(SIDE_LIMITS_MM[0]), inUnit(SIDE_LIMITS_MM[1])];
    const width = this.#width.read(limits);
    const height = this.#height.read(limits);
    return { width, height, unit, dotsPerInch, points: this.#lettering.read(LETTERING_LIMITS) };
  }

  #show({ width, height, unit, dotsPerInch, points }: Size): void {
    this.#width.set(width);
    this.#height.set(height);
    this.#resolution.set(dotsPerInch);
    this.#lettering.set(points);
    this.#unit.value = unit;
    this.#shownUnit = unit;
  }

  /** Keeps the size on paper. Numbers that cannot be read stay as they were typed. */
  #convertTo(unit: Unit): void {
    try {
      const size = this.read();
      const factor = unitsPerInch(unit, size.dotsPerInch) / unitsPerInch(size.unit, size.dotsPerInch);
      const convert = (length: number) => (unit === "px" ? Math.round(factor * length) : rounded(factor * length));
      this.#show({ ...size, unit, width: convert(size.width), height: convert(size.height) });
    } catch (error) {
      if (!(error instanceof FormError)) throw error;
      this.#shownUnit = unit;
    }
  }
}

function planOf(size: Size, format: FigurePlan["format"], panels: PanelChoices): FigurePlan {
  const { dotsPerInch } = size;
  const scaled = (perInch: number) => {
    const factor = perInch / unitsPerInch(size.unit, dotsPerInch);
    return { width: factor * size.width, height: factor * size.height };
  };
  const exactPixels = scaled(dotsPerInch);
  const pixels = { width: Math.round(exactPixels.width), height: Math.round(exactPixels.height) };
  const isTooLarge =
    pixels.width * pixels.height > MAX_MEGAPIXELS * 1e6 || Math.max(pixels.width, pixels.height) > MAX_SIDE_PIXELS;
  if (format === "png" && isTooLarge)
    throw new FormError(
      translate("figure.too_large", { ...pixels, megapixels: MAX_MEGAPIXELS, side: MAX_SIDE_PIXELS }),
    );

  const layoutPixelsPerInch = (services.fontSize * POINTS_PER_INCH) / size.points;
  const layout = { ...scaled(layoutPixelsPerInch), contents: panels.read() };
  return { layout, format, inches: scaled(1), pixels, dotsPerInch };
}

export function openFigureForm(request: ExportRequest): void {
  const { lab, toast } = request;
  // The figure is then of the moment that the preview shows.
  if (lab.player.isPlaying) lab.playback.pause();

  const size = new SizeFields();
  const formats: [string, FigurePlan["format"]][] = [
    ["PNG", "png"],
    ["SVG", "svg"],
  ];
  const firstFormat = request.plot === undefined ? "png" : "svg";
  const format = new ChoiceField("export-format", translate("figure.format"), formats, firstFormat);
  const panels = new PanelChoices(request);
  showForm(request, {
    title: translate("figure.title"),
    fields: [...size.all, format, panels],
    submitLabel: translate("figure.save"),
    isForPaper: true,
    read: () => planOf(size.read(), format.value, panels),
    summarise: (plan) => (plan.format === "png" ? translate("figure.pixels", plan.pixels) : translate("figure.vector")),
    submit: (plan) => {
      lastSize = size.read();
      saveFigure(lab, plan).then(
        (message) => toast.show(...message),
        (error: Error) => toast.warn(translate("export.failed", { cause: error.message })),
      );
    },
  });
}
