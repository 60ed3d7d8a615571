// Paints a chart on a canvas.

import { scaleLinear } from "d3-scale";
import type { Mark } from "../../../pkg/timestep.js";
import { colour, DASHES, FONT } from "../theme.js";
import { type Range, ticksFor } from "./axis.js";
import { type Chart, isNeutral, type LegendEntry, type Series } from "./chart.js";

type Context = CanvasRenderingContext2D;

interface Area {
  left: number;
  right: number;
  top: number;
  bottom: number;
  x: (value: number) => number;
  y: (value: number) => number;
}

const LINE_HEIGHT = 15;
/** Pixels. A canvas misdraws a line that ends much further off than this. */
const FAR = 2e4;

export function paint(canvas: HTMLCanvasElement, chart: Chart): void {
  const context = canvas.getContext("2d") as Context;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  context.reset();
  context.scale(canvas.width / width, canvas.height / height);
  Object.assign(context, { font: `11px ${FONT}`, textBaseline: "middle", lineJoin: "round" });

  const area = paintAxes(context, chart, width, height, paintLegend(context, chart.legend, width));
  context.save();
  context.beginPath();
  context.rect(area.left - 4, area.top - 4, area.right - area.left + 8, area.bottom - area.top + 8);
  context.clip();
  // Neutral lines lie under the runs, and dots over them. An error bar may be shorter than its dot is wide.
  const order = ({ mark, colour }: Series) => (mark === "bars" ? 3 : isPoint(mark) ? 2 : isNeutral(colour) ? 0 : 1);
  for (const series of chart.series.toSorted((a, b) => order(a) - order(b))) paintSeries(context, area, series);
  context.restore();

  const labelled = new Map(chart.series.filter(({ label }) => label).map((series) => [series.label, series]));
  for (const series of labelled.values()) paintLabel(context, area, series);
  if (chart.remark) paintRemark(context, area, chart.remark);
}

/** Returns the height that it took. */
function paintLegend(context: Context, legend: LegendEntry[], width: number): number {
  let [x, y] = [2, LINE_HEIGHT / 2];
  for (const entry of legend) {
    const length = 28 + context.measureText(entry.label).width;
    if (x > 2 && x + length - 10 > width) [x, y] = [2, y + LINE_HEIGHT];
    const { mark = "line" } = entry;
    setPen(context, { ...entry, mark });
    if (isPoint(mark)) paintDot(context, [x + 9, y], 4, mark === "rings");
    else context.stroke(new Path2D(`M${x} ${y}h14`));
    context.fillStyle = colour("quiet");
    context.fillText(entry.label, x + 18, y);
    x += length;
  }
  return legend.length ? y + LINE_HEIGHT / 2 : 0;
}

function paintAxes(context: Context, chart: Chart, width: number, height: number, legendHeight: number): Area {
  const [top, bottom, right] = [legendHeight + 8, height - 33, width - 12];
  const yTicksOf = (range: Range) => ticksFor(range, (bottom - top) / 42, chart.y.log);
  const widest = Math.max(20, ...yTicksOf(chart.y.range).map(({ label }) => context.measureText(label).width));
  const left = 22 + Math.ceil(widest / 6) * 6;
  // A little air, so that a line at the end of the range is not on the frame.
  const air = 0.025 * (chart.y.range[1] - chart.y.range[0]);
  let [xRange, yRange] = [chart.x.range, [chart.y.range[0] - air, chart.y.range[1] + air] as Range];
  if (chart.square) {
    const perPixel = Math.max((xRange[1] - xRange[0]) / (right - left), (yRange[1] - yRange[0]) / (bottom - top));
    const widen = ([low, high]: Range, pixels: number): Range => {
      return [(low + high - perPixel * pixels) / 2, (low + high + perPixel * pixels) / 2];
    };
    [xRange, yRange] = [widen(xRange, right - left), widen(yRange, bottom - top)];
  }
  const [x, y] = [scaleLinear(xRange, [left, right]), scaleLinear(yRange, [bottom, top])];

  context.setLineDash([]);
  Object.assign(context, { lineWidth: 1, fillStyle: colour("quiet"), textAlign: "right" });
  const rule = (path: string, isZero: boolean) => {
    Object.assign(context, { strokeStyle: colour(isZero ? "metal" : "line"), globalAlpha: isZero ? 0.9 : 0.7 });
    context.stroke(new Path2D(path));
    context.globalAlpha = 1;
  };
  for (const { at, label } of yTicksOf(yRange)) {
    rule(`M${left} ${Math.round(y(at)) + 0.5}H${right}`, at === 0 && !chart.y.log);
    context.fillText(label, left - 6, y(at));
  }
  context.textAlign = "center";
  let free = 0;
  for (const { at, label } of ticksFor(xRange, (right - left) / 62, false)) {
    rule(`M${Math.round(x(at)) + 0.5} ${top}V${bottom}`, at === 0);
    const half = context.measureText(label).width / 2;
    if (x(at) - half < free) continue;
    context.fillText(label, Math.min(x(at), width - half), bottom + 11);
    free = x(at) + half + 6;
  }
  context.fillText(chart.x.title, (left + right) / 2, height - 7, width);
  context.rotate(-Math.PI / 2);
  // The plot's heading names the quantity too, so a short axis can do with its unit.
  const fits = context.measureText(chart.y.title).width < top + bottom;
  context.fillText(fits ? chart.y.title : chart.y.unit, -(top + bottom) / 2, 7);
  context.rotate(Math.PI / 2);

  const near = (scale: (value: number) => number) => (value: number) => Math.min(Math.max(scale(value), -FAR), FAR);
  return { left, right, top, bottom, x: near(x), y: near(y) };
}

function setPen(context: Context, { mark, colour: role, run }: Pick<Series, "mark" | "colour" | "run">): void {
  context.strokeStyle = context.fillStyle = colour(role, run);
  context.lineWidth = isNeutral(role) || mark === "guide" ? 1 : mark === "line" && role === "run" ? 2.25 : 1.5;
  const isSolid = isNeutral(role) || role === "ink" || mark === "bars";
  context.setLineDash(mark === "guide" ? [3, 4] : isSolid ? [] : (DASHES[run] ?? []));
}

function pixelsOf(area: Area, path: ArrayLike<number>): [number, number][] {
  return Array.from({ length: path.length / 2 }, (_, i) => [
    area.x(path[2 * i] as number),
    area.y(path[2 * i + 1] as number),
  ]);
}

function paintSeries(context: Context, area: Area, series: Series): void {
  setPen(context, series);
  const paths = series.paths.map((path) => pixelsOf(area, path));
  if (isPoint(series.mark)) {
    for (const point of paths.flat()) paintDot(context, point, 4.5, series.mark === "rings");
    return;
  }
  const outline = new Path2D();
  for (const path of paths) {
    let isJoined = false;
    for (const [x, y] of path) {
      const isGap = Number.isNaN(x + y);
      if (!isGap) outline[isJoined ? "lineTo" : "moveTo"](x, y);
      isJoined = !isGap;
    }
    if (series.mark === "region") outline.closePath();
  }
  context.stroke(outline);
  if (series.mark === "region") {
    context.globalAlpha = 0.13;
    context.fill(outline, "evenodd");
    context.globalAlpha = 1;
  }
  const now = series.isLive && paths[0]?.at(-1);
  if (now) paintDot(context, now, 3.5);
}

function isPoint(mark: Mark): boolean {
  return mark === "dots" || mark === "rings";
}

function paintDot(context: Context, [x, y]: [number, number], radius: number, isOpen = false): void {
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: isOpen ? context.fillStyle : colour("card"), lineWidth: isOpen ? 1.5 : 2 });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.stroke();
  if (!isOpen) context.fill();
}

function paintLabel(context: Context, area: Area, { label = "", paths }: Series): void {
  const end = pixelsOf(area, paths.at(-1) ?? []).at(-1);
  if (!end || end[1] < area.top || end[1] > area.bottom || end[0] < area.left) return;
  const fits = end[0] + 9 + context.measureText(label).width < area.right + 10;
  context.textAlign = fits ? "left" : "right";
  if (fits) writeClear(context, label, end[0] + 9, end[1]);
  else writeClear(context, label, Math.min(end[0], area.right) - 2, end[1] - 9);
}

/** Text with a halo, so that it reads over lines. */
function writeClear(context: Context, text: string, x: number, y: number): void {
  context.setLineDash([]);
  Object.assign(context, { strokeStyle: colour("card"), lineWidth: 3, fillStyle: colour("quiet") });
  context.strokeText(text, x, y);
  context.fillText(text, x, y);
}

function paintRemark(context: Context, area: Area, remark: string): void {
  const width = Math.min(context.measureText(remark).width, area.right - area.left);
  context.fillStyle = colour("card");
  context.fillRect(area.right - width - 6, area.top - 5, width + 12, LINE_HEIGHT + 2);
  Object.assign(context, { fillStyle: colour("ink"), textAlign: "right" });
  context.fillText(remark, area.right, area.top + 3, width);
}
