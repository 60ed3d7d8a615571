// Any chart as a table, for a screen reader or for reading off.

import { range } from "d3-array";
import { translate } from "../../i18n.js";
import { changeDetector, el } from "../dom.js";
import { formatNumber } from "./axis.js";
import type { Axis, Chart, Series } from "./chart.js";

/** Each series is thinned to about this many rows. */
export const MAX_POINTS = 200;

interface RowGroup {
  name: string;
  rows: string[][];
}

export class ValuesTable {
  readonly element = el("div", { class: "table values", tabindex: 0, role: "group" });
  #rebuildOnChange = changeDetector();

  update(chart: Chart, nameOf: (series: Series) => string): void {
    const { x, y, map } = chart;
    const groups = map ? [cellsOf(chart)] : chart.series.map((series) => pointsOf(chart, series, nameOf(series)));
    const titles = [x.title, y.title, ...(map ? [map.title] : [])].map(
      (title) => title || translate("site.claim_value"),
    );
    this.#rebuildOnChange([titles, groups], () => {
      const body = ({ name, rows }: RowGroup) =>
        el(
          "tbody",
          {},
          name !== "" && el("tr", {}, el("th", { scope: "rowgroup", colspan: titles.length }, name)),
          ...rows.map((cells) => el("tr", {}, ...cells.map((cell) => el("td", {}, cell)))),
        );
      const head = el("thead", {}, el("tr", {}, ...titles.map((title) => el("th", { scope: "col" }, title))));
      // A line and the dots on it have the same rows, which are listed once.
      const distinct = new Map(groups.map((group) => [JSON.stringify(group), group]));
      const bodies = [...distinct.values()].filter(({ rows }) => rows.length > 0).map(body);
      this.element.ariaLabel = translate("plot.picture", { x: x.title, y: y.title });
      this.element.replaceChildren(
        el("table", {}, head, ...bodies),
        el("p", {}, translate(bodies.length ? "plot.values_note" : "plot.no_values")),
      );
    });
  }
}

function formatValue({ log }: Axis, at: number): string {
  return formatNumber(log ? 10 ** at : at, 5);
}

function pointsOf({ x, y }: Chart, { paths }: Series, name: string): RowGroup {
  const points = paths
    .flatMap((path) => range(0, path.length, 2).map((i) => [path[i], path[i + 1]] as [number, number]))
    .filter((point) => point.every(Number.isFinite));
  const stride = Math.max(Math.floor(points.length / MAX_POINTS), 1);
  const kept = points.filter((_, i) => i % stride === 0 || i === points.length - 1);
  return { name, rows: kept.map((point) => [formatValue(x, point[0]), formatValue(y, point[1])]) };
}

function cellsOf({ x, y, map }: Chart): RowGroup {
  const rows = (map?.cells ?? []).map((cell) => [
    formatValue(x, (cell.x[0] + cell.x[1]) / 2),
    formatValue(y, (cell.y[0] + cell.y[1]) / 2),
    Number.isNaN(cell.value) ? translate("cursor.none") : formatNumber(cell.value, 5),
  ]);
  return { name: "", rows };
}
