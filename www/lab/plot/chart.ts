// Gathers what one plot shows, as plain data for the painter.

import type { Content, Line, Mark, PlotChoice, Probe, Text } from "../../../pkg/timestep.js";
import { say, word } from "../../words.js";
import type { Bench } from "../bench.js";
import { NOTHING, type Range, rangeFor, toAxis, union } from "./axis.js";

export interface Series {
  mark: Mark;
  /** A role in the palette. */
  colour: string;
  run: number;
  /** Each is x₀ y₀ x₁ y₁ …, with NaN for a gap. */
  paths: ArrayLike<number>[];
  /** Whether its last point is the present moment. */
  isLive?: boolean;
  label?: string | undefined;
}

export interface LegendEntry {
  label: string;
  colour: string;
  run: number;
  mark?: Mark;
}

export interface Chart {
  x: { title: string; range: Range };
  y: { title: string; unit: string; range: Range; log: boolean };
  square: boolean;
  series: Series[];
  legend: LegendEntry[];
  remark: string;
}

/** The colours of exact answers and other references. */
export function isNeutral(role: string): boolean {
  return role === "quiet" || role === "metal";
}

export function contentOf(bench: Bench, id: string): Content {
  const own: Content = { kind: "lines", lines: [{ x: "t", y: id, colour: "run" }] };
  return bench.scene.plots.find((plot) => plot.id === id)?.content ?? own;
}

export type Drawn = Exclude<Content, { kind: "table" }>;

/** `width` is in pixels; a time plot needs no more than two points for each. */
export function chartOf(bench: Bench, content: Drawn, { show, log }: PlotChoice, width: number): Chart {
  const chart = content.kind === "lines" ? recorded(bench, content.lines, log, width) : computed(bench, show, content);
  const { runs } = bench.live;
  // Where there are stages, their headings name the runs.
  if (runs.length > 1 && bench.view.stages.length === 0) {
    chart.legend.unshift(...runs.map(({ name }, run) => ({ label: say(name), colour: "run", run })));
  }
  return chart;
}

/** An axis in the units that are shown. */
function shownAxis(bench: Bench, { label, unit }: { label: Text | string; unit: string }) {
  const name = typeof label === "string" ? label : say(label);
  const { to, factor } = bench.conversion(unit);
  return { title: to ? `${name} (${to})` : name, unit: to, factor };
}

function convert<Path extends Float64Array | number[]>(path: Path, x: number, y: number, log: boolean): Path {
  for (let i = 0; i < path.length; i += 2) {
    path[i] = x * (path[i] as number);
    path[i + 1] = toAxis(y * (path[i + 1] as number), log);
  }
  return path;
}

function extent(series: Series[], offset: 0 | 1): Range {
  let [low, high] = NOTHING;
  for (const path of series.flatMap(({ paths }) => paths)) {
    for (let i = offset; i < path.length; i += 2) {
      const value = path[i] as number;
      if (value < low) low = value;
      if (value > high) high = value;
    }
  }
  return [low, high];
}

function recorded(bench: Bench, lines: Line[], log: boolean, width: number): Chart {
  const { scene, live, view } = bench;
  const probe = (id: string) => scene.probes.find((probe) => probe.id === id) as Probe;
  const span = Math.max(view.span, ...live.runs.map((run) => 8 * run.dt));
  const [from, to] = [Math.max(live.time - span, 0), Math.max(live.time, span)];
  const [first] = lines as [Line];
  const time = { label: word("plot.time"), unit: scene.clock.unit };
  const [across, up] = [shownAxis(bench, first.x === "t" ? time : probe(first.x)), shownAxis(bench, probe(first.y))];

  const gather = ({ x, y, colour }: Line) => {
    return live.runs.map((_, run): Series => {
      const paths = bench.use((lab) => [lab.trail(run, x, y, from, span / width), lab.forecast(run, x, y, to)]);
      for (const path of paths) convert(path, across.factor, up.factor, log);
      return { mark: "line", colour, run, paths, isLive: !isNeutral(colour) };
    });
  };
  // Among several lines, one that has stayed at zero or has no value would only be clutter.
  const hasContent = (series: Series[]) => extent(series, 1).some((end) => Number.isFinite(end) && end !== 0);
  const shown = lines
    .map((line) => ({ line, series: gather(line) }))
    .filter(({ series }, i) => i === 0 || hasContent(series));
  const series = shown.flatMap((entry) => entry.series);

  const isRunaway = ({ run, colour }: Series) => !isNeutral(colour) && live.runs[run]?.runaway;
  const isAlone = live.runs.every((run) => run.runaway);
  const sound = series.filter((each) => isAlone || !isRunaway(each));
  const rangeOn = (offset: 0 | 1, isLog: boolean) => {
    const closeUp = probe(offset ? first.y : first.x).close_up;
    return rangeFor(extent(sound, offset), extent(series, offset), isLog, closeUp);
  };
  const y = { ...up, range: rangeOn(1, log), log };
  const times: Range = [across.factor * from, across.factor * to];
  const x = { ...across, range: first.x === "t" ? times : rangeOn(0, false) };

  const isOffScale = (each: Series) => isRunaway(each) && extent([each], 1)[1] > y.range[1];
  const offScale = live.runs.filter((_, run) => series.some((each) => each.run === run && isOffScale(each)));
  const named = shown
    .map(({ line }) => line)
    .filter((line, i, all) => all.findIndex((l) => l.colour === line.colour) === i);
  // A run's own line needs naming only among other quantities.
  const isAmongOthers = named.some(({ colour }) => colour !== "run" && !isNeutral(colour));
  const legend = named.filter(({ x, colour }) => x === "t" && (colour !== "run" || isAmongOthers));
  return {
    x,
    y,
    square: false,
    series,
    legend: legend.map(({ y, colour }) => ({ label: say(probe(y).label), colour, run: 0 })),
    remark: offScale.length ? word("plot.off_scale", { names: offScale.map(({ name }) => say(name)).join(", ") }) : "",
  };
}

function computed(bench: Bench, id: string, content: Extract<Content, { kind: "diagram" }>): Chart {
  const diagrams = bench.live.runs.flatMap((_, run) => bench.use((lab) => lab.diagram(run, id)) ?? []);
  const [across, up] = [shownAxis(bench, content.x), shownAxis(bench, content.y)];
  const series = diagrams.flatMap(({ traces }, run) => {
    return traces.map(({ mark, colour, paths, label, name }) => {
      const converted = paths.map((path) => convert(path.flat(), across.factor, up.factor, false));
      return { mark, colour, run, paths: converted, label: label ? say(label) : undefined, name: name && say(name) };
    });
  });
  const rangeOn = (axis: "x" | "y", factor: number) => {
    return diagrams
      .map((diagram) => diagram[axis])
      .reduce(union)
      .map((end) => factor * end) as Range;
  };
  const named = series.filter(({ name }, i) => name && series.findIndex((other) => other.name === name) === i);
  return {
    x: { ...across, range: rangeOn("x", across.factor) },
    y: { ...up, range: rangeOn("y", up.factor), log: false },
    square: content.square,
    series,
    legend: named.map(({ name, colour, mark }) => ({ label: String(name), colour, mark, run: 0 })),
    remark: "",
  };
}
