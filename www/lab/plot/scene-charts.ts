// The charts of a scene: its recorded probes, and its diagrams.

import type { Content, Line, PlotChoice, Probe } from "../../../pkg/timestep.js";
import { say, word } from "../../words.js";
import type { Bench } from "../bench.js";
import { type Range, rangeFor, union } from "./axis.js";
import {
  type Chart,
  extent,
  fitted,
  isNeutral,
  type LegendEntry,
  onAxes,
  type Quantity,
  quantity,
  type Series,
} from "./chart.js";

export function contentOf(bench: Bench, { show, against }: PlotChoice): Content {
  const own: Content = { kind: "lines", lines: [{ x: "t", y: show, colour: "run" }] };
  const content = bench.scene.plots.find((plot) => plot.id === show)?.content ?? own;
  if (content.kind !== "lines" || !bench.scene.probes.some(({ id }) => id === against)) return content;
  return {
    kind: "lines",
    lines: content.lines.map((line) => (line.x === "t" ? { ...line, x: String(against) } : line)),
  };
}

/** `width` is in pixels; a time plot needs no more than two points for each. */
export function sceneChart(
  bench: Bench,
  content: Exclude<Content, { kind: "table" }>,
  choice: PlotChoice,
  width: number,
  isAlone: boolean,
): Chart {
  const chart =
    content.kind === "lines" ? recorded(bench, content.lines, choice, width) : computed(bench, content, choice);
  const { runs } = bench.live;
  // Where there are stages, their headings name the runs.
  if (runs.length > 1 && (isAlone || bench.view.stages.length === 0)) {
    chart.legend.unshift(...runs.map(({ name }, run) => ({ label: say(name), colour: "run", run })));
  }
  return chart;
}

function recorded(bench: Bench, lines: Line[], choice: PlotChoice, width: number): Chart {
  const { scene, live, view } = bench;
  const { log, log_x = false } = choice;
  const probe = (id: string) => scene.probes.find((probe) => probe.id === id) as Probe;
  const span = Math.max(view.span, ...live.runs.map((run) => 8 * run.dt));
  const [from, to] = [Math.max(live.time - span, 0), Math.max(live.time, span)];
  const [first] = lines as [Line];
  const common = scene.plots.find(({ id }) => id === choice.show)?.quantity;
  const upward = { ...probe(first.y), label: common ?? probe(first.y).label };
  const axes = [first.x === "t" ? bench.timeAxis : probe(first.x), upward].map((of) => quantity(bench, of)) as [
    Quantity,
    Quantity,
  ];
  const slice = log_x ? 0 : span / width;

  const gather = ({ x, y, colour }: Line) => {
    return live.runs.map((_, run): Series => {
      const paths = bench.use((lab) => [lab.trail(run, x, y, from, slice), lab.forecast(run, x, y, to)]);
      return {
        mark: "line",
        colour,
        run,
        paths: paths.map((path) => onAxes(path, axes, choice)),
        isLive: !isNeutral(colour),
        name: lines.length > 1 ? say(probe(y).label) : undefined,
      };
    });
  };
  // Among several lines, one that has stayed at zero or has no value would only be clutter.
  const hasContent = (series: Series[]) => extent(series, 1).some((end) => Number.isFinite(end) && end !== 0);
  const shown = lines
    .map((line) => ({ line, series: gather(line) }))
    .filter(({ series }, i) => i === 0 || hasContent(series));
  const ghosts = shown
    .filter(({ line }) => !isNeutral(line.colour))
    .flatMap(({ line }) =>
      bench.ghostTrails(line, from, slice).map((path, run): Series => {
        const paths = [onAxes(path, axes, choice)];
        return { mark: "line", colour: line.colour, run, paths, isFaint: true, name: word("plot.ghost") };
      }),
    );
  const theirs = lines
    .flatMap((line) => bench.tools.data.overlay(line))
    .map((path): Series => {
      return { mark: "specks", colour: "ink", run: 0, paths: [onAxes(path, axes, choice)], name: word("plot.theirs") };
    });
  const series = [...shown.flatMap((entry) => entry.series), ...ghosts, ...theirs];

  const isRunaway = ({ run, colour }: Series) => !isNeutral(colour) && live.runs[run]?.runaway;
  const isAlone = live.runs.every((run) => run.runaway);
  const sound = series.filter((each) => (isAlone || !isRunaway(each)) && !each.isFaint && !theirs.includes(each));
  const rangeOn = (offset: 0 | 1, isLog: boolean) => {
    const { close_up, least_reach = 0 } = probe(offset ? first.y : first.x) ?? {};
    const [[low, high], reach] = [extent(sound, offset), least_reach * axes[offset].factor];
    const shown: Range = reach && !isLog ? [low < 0 ? Math.min(low, -reach) : 0, Math.max(high, reach)] : [low, high];
    return rangeFor(shown, extent(series, offset), isLog, close_up);
  };
  const y = { ...axes[1], range: rangeOn(1, log), log };
  const times: Range = [axes[0].factor * from, axes[0].factor * to];
  const x = { ...axes[0], range: first.x === "t" && !log_x ? times : rangeOn(0, log_x), log: log_x };

  const isOffScale = (each: Series) => isRunaway(each) && extent([each], 1)[1] > y.range[1];
  const offScale = live.runs.filter((_, run) => series.some((each) => each.run === run && isOffScale(each)));
  const named = shown
    .map(({ line }) => line)
    .filter((line, i, all) => all.findIndex((l) => l.colour === line.colour) === i);
  // A run's own line needs naming only among other quantities.
  const isAmongOthers = named.some(({ colour }) => colour !== "run" && !isNeutral(colour));
  const legend: LegendEntry[] = named
    .filter(({ x, colour }) => (x === "t" || choice.against) && (colour !== "run" || isAmongOthers))
    .map(({ y, colour }) => ({ label: say(probe(y).label), colour, run: 0 }));
  // Unlike quantities share the axis, and the legend names them.
  if (isAmongOthers && !y.unit) y.title = "";
  if (ghosts.length) legend.push({ label: word("plot.ghost"), colour: first.colour, run: 0, isFaint: true });
  if (theirs.length) legend.push({ label: word("plot.theirs"), colour: "ink", run: 0, mark: "specks" });
  const remark = offScale.length
    ? word("plot.off_scale", { names: offScale.map(({ name }) => say(name)).join(", ") })
    : "";
  return { x, y, square: false, series, legend, remark };
}

function computed(bench: Bench, content: Extract<Content, { kind: "diagram" }>, choice: PlotChoice): Chart {
  const diagrams = bench.live.runs.flatMap((_, run) => bench.use((lab) => lab.diagram(run, choice.show)) ?? []);
  const axes: [Quantity, Quantity] = [quantity(bench, content.x), quantity(bench, content.y)];
  const series = diagrams.flatMap(({ traces }, run) => {
    return traces.map(({ mark, colour, paths, label, name }) => {
      const converted = paths.map((path) => onAxes(path.flat(), axes, choice));
      return { mark, colour, run, paths: converted, label: label ? say(label) : undefined, name: name && say(name) };
    });
  });
  const chart = fitted(axes, series, choice);
  // A diagram knows its own linear range.
  for (const [axis, { factor }] of [
    ["x", axes[0]],
    ["y", axes[1]],
  ] as const) {
    const range = diagrams.map((diagram) => diagram[axis]).reduce(union);
    if (!chart[axis].log) chart[axis].range = [factor * range[0], factor * range[1]];
  }
  const named = series.filter(({ name }, i) => name && series.findIndex((other) => other.name === name) === i);
  const legend = named.map(({ name, colour, mark }) => ({ label: String(name), colour, mark, run: 0 }));
  return { ...chart, square: content.square && !choice.log && !choice.log_x, legend };
}
