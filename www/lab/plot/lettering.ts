// Fits words into the room that a plot has for them.

import type { Axis } from "./chart.js";

export const LINE_HEIGHT = 15;

export type Measure = (text: string) => number;

/** The text, cut short with an ellipsis if it is wider than `room`. */
export function truncate(text: string, room: number, measure: Measure): string {
  if (measure(text) <= room) return text;
  const letters = [...text];
  const shortened = () => `${letters.join("").trimEnd()}…`;
  while (letters.length > 0 && measure(shortened()) > room) letters.pop();
  return shortened();
}

/** The text as two lines of about the same width, or as one if it is a single word. */
export function splitInTwo(text: string, measure: Measure): string[] {
  const words = text.split(" ");
  const splits = words.slice(1).map((_, i) => [words.slice(0, i + 1).join(" "), words.slice(i + 1).join(" ")]);
  const widthOf = (lines: string[]) => Math.max(...lines.map(measure));
  return splits.reduce((best, split) => (widthOf(split) < widthOf(best) ? split : best), [text]);
}

/**
 * The lines of an axis's title. One that does not fit in two gives way to its unit, since the plot's heading names the
 * quantity too.
 */
export function titleLines({ title, unit }: Pick<Axis, "title" | "unit">, room: number, measure: Measure): string[] {
  if (measure(title) <= room) return [title];
  const lines = splitInTwo(title, measure);
  return lines.every((line) => measure(line) <= room) ? lines : [truncate(unit || title, room, measure)];
}
