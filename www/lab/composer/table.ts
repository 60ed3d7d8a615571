// Paints one of the lab's tables as a picture.

import { max, transpose } from "d3-array";
import { truncate } from "../plot/lettering.js";
import type { Renderer } from "../plot/renderers.js";
import { colour } from "../theme.js";
import { CAPTION_GAP, LINE_HEIGHT, paintSwatch, SWATCH_WIDTH } from "./captions.js";

/** A column's heading has its quantity on one line, and its unit on the next. */
const HEADING_LINES = 2;

interface Row {
  cells: string[];
  /** The run whose swatch the row has. */
  run?: number | undefined;
}

function headingRows(table: HTMLElement): Row[] {
  const headings = [...table.querySelectorAll("thead tr > *")];
  return [
    { cells: headings.map((heading) => heading.firstChild?.textContent ?? "") },
    { cells: headings.map((heading) => heading.childNodes[1]?.textContent ?? "") },
  ];
}

function bodyRow(row: Element): Row {
  for (const button of row.querySelectorAll("button")) button.remove();
  const run = row.querySelector<HTMLElement>(".swatch")?.dataset.run;
  return { cells: [...row.children].map((cell) => cell.textContent ?? ""), run: run ? Number(run) : undefined };
}

/** Paints the latest rows and the first columns that fit. `table` is the element that the page would show. */
export function paintTable(renderer: Renderer, table: HTMLElement, width: number, height: number): void {
  const remark = table.querySelector("p")?.textContent;
  const capacity = Math.floor(height / LINE_HEIGHT) - HEADING_LINES - (remark ? 1 : 0);
  const body = [...table.querySelectorAll("tbody tr")].slice(-Math.max(capacity, 1)).map(bodyRow);
  const rows = body.length > 0 ? [...headingRows(table), ...body] : [];
  const middleOf = (line: number) => (line + 0.5) * LINE_HEIGHT;
  const measure = (text: string) => renderer.measureText(text);
  const quiet = colour("quiet");

  let right = body.some(({ run }) => run !== undefined) ? SWATCH_WIDTH : 0;
  for (const column of transpose<string>(rows.map(({ cells }) => cells))) {
    right += max(column, measure) ?? 0;
    if (right > width) {
      renderer.drawText("…", [width, middleOf(0)], { fill: quiet, align: "right" });
      break;
    }
    for (const [line, text] of column.entries()) {
      const fill = line < HEADING_LINES ? quiet : colour("ink");
      renderer.drawText(text, [right, middleOf(line)], { fill, align: "right" });
    }
    right += CAPTION_GAP;
  }

  for (const [line, { run }] of rows.entries()) {
    if (run !== undefined) paintSwatch(renderer, run, [0, middleOf(line)]);
  }
  const ruleLevel = HEADING_LINES * LINE_HEIGHT;
  const rule = [0, ruleLevel, Math.min(right, width), ruleLevel];
  if (rows.length > 0) renderer.drawPaths([rule], { stroke: colour("metal") });
  if (remark) renderer.drawText(truncate(remark, width, measure), [0, middleOf(rows.length)], { fill: quiet });
}
