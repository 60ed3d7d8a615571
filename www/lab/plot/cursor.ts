// Reads values off a chart. A click, or Enter, pins one point so that differences can be read from it.

import { translate } from "../../i18n.js";
import { ARROW_DIRECTIONS, type Point } from "../geometry.js";
import { colour } from "../theme.js";
import { formatNumber } from "./axis.js";
import type { Axis, Chart, Series } from "./chart.js";
import { paintRemark } from "./paint.js";
import type { PlotArea } from "./pixels.js";
import type { Renderer } from "./renderers.js";

/** A data point, in axis coordinates. It belongs to a series, or is the centre of a heat map's cell with a value. */
interface DataPoint {
  x: number;
  y: number;
  series?: Series;
  value?: number;
}

/** How far an arrow key moves the cursor, in pixels, alone and with Shift. */
const KEY_STEP = 3;
const SHIFT_KEY_STEP = 20;
const MARKER_RADIUS = 5;
const VALUE_DIGITS = 5;
const SLOPE_DIGITS = 4;

export class PlotCursor {
  #pointer: Point | undefined;
  #hovered: DataPoint | undefined;
  #pinned: DataPoint | undefined;

  constructor(canvas: HTMLCanvasElement, repaint: () => void) {
    const point = ({ offsetX, offsetY }: PointerEvent): Point => [offsetX, offsetY];
    const moveTo = (pointer: Point | undefined) => {
      this.#pointer = pointer;
      repaint();
    };
    const pin = () => {
      this.#pinned = isSame(this.#pinned, this.#hovered) ? undefined : this.#hovered;
      repaint();
    };
    canvas.tabIndex = 0;
    canvas.addEventListener("pointermove", (event) => moveTo(point(event)));
    canvas.addEventListener("pointerdown", (event) => moveTo(point(event)));
    canvas.addEventListener("click", pin);
    // A finger leaves as soon as it lifts, and its reading should stay.
    canvas.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && moveTo(undefined));
    canvas.addEventListener("blur", () => moveTo(undefined));
    canvas.addEventListener("keydown", (event) => {
      const direction = ARROW_DIRECTIONS[event.key];
      const step = event.shiftKey ? SHIFT_KEY_STEP : KEY_STEP;
      const [x, y] = this.#pointer ?? [canvas.clientWidth / 2, canvas.clientHeight / 2];
      if (direction) moveTo([x + step * direction[0], y + step * direction[1]]);
      else if (event.key === "Enter") pin();
      else if (event.key === "Escape") this.clear(repaint);
      else return;
      event.preventDefault();
    });
  }

  get isActive(): boolean {
    return Boolean(this.#pointer ?? this.#pinned);
  }

  clear(repaint?: () => void): void {
    this.#pointer = undefined;
    this.#pinned = undefined;
    repaint?.();
  }

  /** Paints the cursor and its tooltip. Returns the tooltip's text, for a screen reader. */
  paint(renderer: Renderer, chart: Chart, area: PlotArea, nameOf: (series: Series) => string): string {
    const hovered = this.#pointer && nearestPoint(chart, area, this.#pointer);
    const pinned = this.#pinned;
    this.#hovered = hovered;
    if (pinned) paintMarker(renderer, area, pinned);
    if (!hovered) return "";
    paintMarker(renderer, area, hovered);

    const lines = [hovered.series ? nameOf(hovered.series) : "", describePoint(chart, hovered)].filter(Boolean);
    if (!pinned) lines.push(translate("cursor.hint"));
    else if (!isSame(pinned, hovered)) lines.push(describeDifference(chart, pinned, hovered));
    paintRemark(renderer, area, lines);
    return lines.join(". ");
  }
}

function isSame(a: DataPoint | undefined, b: DataPoint | undefined): boolean {
  return a?.x === b?.x && a?.y === b?.y;
}

/** Circles a point, and draws dashed lines from it to both axes. */
function paintMarker(renderer: Renderer, area: PlotArea, point: DataPoint): void {
  const x = area.x(point.x);
  const y = area.y(point.y);
  if (x < area.left - 1 || x > area.right + 1 || y < area.top || y > area.bottom) return;
  const guide = [area.left, y, x, y, x, area.bottom];
  renderer.drawPaths([guide], { stroke: colour("quiet"), dashes: [2, 3] });
  renderer.drawCircles([x, y], MARKER_RADIUS, { stroke: colour("ink"), width: 1.5 });
}

function valueAt({ log }: Axis, coordinate: number): number {
  return log ? 10 ** coordinate : coordinate;
}

function formatWithUnit({ unit }: Axis, value: number): string {
  return `${formatNumber(value, VALUE_DIGITS)} ${unit}`.trim();
}

function describePoint({ x, y }: Chart, point: DataPoint): string {
  const position = `${formatWithUnit(x, valueAt(x, point.x))}, ${formatWithUnit(y, valueAt(y, point.y))}`;
  if (point.value === undefined) return position;
  return `${position}: ${Number.isNaN(point.value) ? translate("cursor.none") : formatNumber(point.value, VALUE_DIGITS)}`;
}

function describeDifference({ x, y }: Chart, from: DataPoint, to: DataPoint): string {
  const dx = formatWithUnit(x, valueAt(x, to.x) - valueAt(x, from.x));
  const dy = formatWithUnit(y, valueAt(y, to.y) - valueAt(y, from.y));
  const slope = (to.y - from.y) / (to.x - from.x);
  const hasSlope = Number.isFinite(slope) && x.log === y.log;
  if (!hasSlope) return translate("cursor.difference", { dx, dy, slope: "" });
  return translate("cursor.slope", { dx, dy, slope: formatNumber(slope, SLOPE_DIGITS) });
}

/** The data point that is nearest to the pointer on the screen. */
function nearestPoint(chart: Chart, area: PlotArea, [pointerX, pointerY]: Point): DataPoint | undefined {
  let nearest: DataPoint | undefined;
  let minSquaredDistance = Number.POSITIVE_INFINITY;
  const consider = (point: DataPoint) => {
    const squaredDistance = (area.x(point.x) - pointerX) ** 2 + (area.y(point.y) - pointerY) ** 2;
    if (squaredDistance < minSquaredDistance) {
      nearest = point;
      minSquaredDistance = squaredDistance;
    }
  };

  for (const series of chart.series) {
    for (const path of series.paths) {
      for (let i = 0; i < path.length; i += 2) consider({ x: path[i] as number, y: path[i + 1] as number, series });
    }
  }
  for (const { x, y, value } of chart.map?.cells ?? []) consider({ x: (x[0] + x[1]) / 2, y: (y[0] + y[1]) / 2, value });
  return nearest;
}
