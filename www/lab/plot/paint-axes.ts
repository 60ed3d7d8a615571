// Lays out a chart's axes, and paints their titles, their numbers and their grid.

import { clamp } from "../geometry.js";
import { colour } from "../theme.js";
import { type Range, type Tick, ticksFor } from "./axis.js";
import type { Chart } from "./chart.js";
import { titleLines } from "./lettering.js";
import { type Path, type PlotArea, pixelScale } from "./pixels.js";
import type { Box, Renderer } from "./renderers.js";

/** The margins around the axes, in pixels. The top one is below the legend, and the left one beside the tick labels. */
const MARGIN = { top: 8, right: 12, bottom: 34, left: 23 };
/** The distance from the edge of the picture to the middle of a title, and between its lines, in pixels. */
const TITLE_INSET = 8;
const TITLE_LINE_HEIGHT = 13;
/** The room that a title leaves at each end, in pixels. */
const TITLE_PADDING = 2;
/** The preferred distance between ticks, in pixels. */
const TICK_SPACING = { x: 62, y: 42 };
/** Padding at both ends of the y axis, as a fraction of its range, so that no line lies on the frame. */
const Y_PADDING = 0.025;

export interface AxesLayout {
  width: number;
  height: number;
  area: PlotArea;
  /** The room that is left for the y axis's title, below the legend. */
  yTitleSpan: Range;
  xTitle: string[];
  yTitle: string[];
  xTicks: Tick[];
  yTicks: Tick[];
}

export function layOutAxes(
  renderer: Renderer,
  chart: Chart,
  width: number,
  height: number,
  legendHeight: number,
): AxesLayout {
  const measure = (text: string) => renderer.measureText(text);
  const xTitle = titleLines(chart.x, width - 2 * TITLE_PADDING, measure);
  const yTitle = titleLines(chart.y, height - legendHeight - 2 * TITLE_PADDING, measure);
  const top = legendHeight + MARGIN.top;
  const bottom = height - MARGIN.bottom - (xTitle.length - 1) * TITLE_LINE_HEIGHT;
  const right = width - MARGIN.right;

  const yTicksOf = (range: Range) => ticksFor(range, (bottom - top) / TICK_SPACING.y, chart.y.log);
  const padding = chart.map ? 0 : Y_PADDING * (chart.y.range[1] - chart.y.range[0]);
  let xRange = chart.x.range;
  let yRange: Range = [chart.y.range[0] - padding, chart.y.range[1] + padding];
  let yTicks = yTicksOf(yRange);
  const labelWidth = Math.max(20, ...yTicks.map(({ label }) => measure(label)));
  // The width is rounded up, so that the axis does not jitter as the labels change.
  const left = MARGIN.left + (yTitle.length - 1) * TITLE_LINE_HEIGHT + Math.ceil(labelWidth / 6) * 6;

  if (chart.square) {
    const perPixel = Math.max((xRange[1] - xRange[0]) / (right - left), (yRange[1] - yRange[0]) / (bottom - top));
    const widen = ([low, high]: Range, pixels: number): Range => {
      return [(low + high - perPixel * pixels) / 2, (low + high + perPixel * pixels) / 2];
    };
    xRange = widen(xRange, right - left);
    yRange = widen(yRange, bottom - top);
    yTicks = yTicksOf(yRange);
  }

  const x = pixelScale(xRange, [left, right]);
  const y = pixelScale(yRange, [bottom, top]);
  const xTicks = ticksFor(xRange, (right - left) / TICK_SPACING.x, chart.x.log);
  const area = { left, right, top, bottom, x, y };
  return { width, height, area, yTitleSpan: [legendHeight, height], xTitle, yTitle, xTicks, yTicks };
}

/** Paints both titles, each centred on its axis as far as the picture allows. */
export function paintTitles(renderer: Renderer, { width, height, area, yTitleSpan, xTitle, yTitle }: AxesLayout): void {
  const style = { fill: colour("quiet"), align: "center" } as const;
  const centreOf = (lines: string[], wanted: number, [first, last]: Range) => {
    const half = Math.max(...lines.map((line) => renderer.measureText(line))) / 2 + TITLE_PADDING;
    return clamp(wanted, first + half, last - half);
  };

  const x = centreOf(xTitle, (area.left + area.right) / 2, [0, width]);
  for (const [i, line] of xTitle.toReversed().entries())
    renderer.drawText(line, [x, height - TITLE_INSET - i * TITLE_LINE_HEIGHT], style);

  const y = centreOf(yTitle, (area.top + area.bottom) / 2, yTitleSpan);
  for (const [i, line] of yTitle.entries())
    renderer.drawText(line, [TITLE_INSET + i * TITLE_LINE_HEIGHT, y], { ...style, isVertical: true });
}

export function paintYLabels(renderer: Renderer, { area, yTicks }: AxesLayout): void {
  const style = { fill: colour("quiet"), align: "right" } as const;
  for (const { at, label } of yTicks) renderer.drawText(label, [area.left - 6, area.y(at)], style);
}

/** The strip that holds the numbers of the x axis, and nothing else. */
export function xLabelsBox({ width, area, yTitle }: AxesLayout): Box {
  const left = TITLE_INSET + (yTitle.length - 0.5) * TITLE_LINE_HEIGHT;
  return [left, area.bottom + 5, width - left, 14];
}

export function paintXLabels(renderer: Renderer, layout: AxesLayout): void {
  const { width, area, xTicks } = layout;
  const style = { fill: colour("quiet"), align: "center" } as const;
  let [firstFreeX] = xLabelsBox(layout);
  for (const { at, label } of xTicks) {
    const half = renderer.measureText(label) / 2;
    const x = Math.min(area.x(at), width - half);
    if (x - half < firstFreeX) continue;
    renderer.drawText(label, [x, area.bottom + 12], style);
    firstFreeX = x + half + 6;
  }
}

export function paintGrid(renderer: Renderer, chart: Chart, { area, xTicks, yTicks }: AxesLayout): void {
  const gridLines: Path[] = [];
  const zeroLines: Path[] = [];
  for (const { at } of yTicks) {
    const y = Math.round(area.y(at)) + 0.5;
    (at === 0 && !chart.y.log ? zeroLines : gridLines).push([area.left, y, area.right, y]);
  }
  for (const { at } of xTicks) {
    const x = Math.round(area.x(at)) + 0.5;
    (at === 0 && !chart.x.log ? zeroLines : gridLines).push([x, area.top, x, area.bottom]);
  }
  renderer.drawPaths(gridLines, { stroke: colour("line"), opacity: 0.7 });
  renderer.drawPaths(zeroLines, { stroke: colour("metal"), opacity: 0.9 });
}
