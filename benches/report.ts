import { median } from "d3-array";

const ROUNDS = 9;

export type Pair = [number, number];

/** In milliseconds. */
export function timed(work: () => void): number {
  const started = performance.now();
  work();
  return performance.now() - started;
}

/** The second cost over the first. It is the median of rounds that each time both, since a shared machine's pace wanders. */
export function inRounds(round: () => Pair, unit: string): { ratio: number; figure: string } {
  return ratioOf(Array.from({ length: ROUNDS }, round), unit);
}

export function ratioOf(pairs: Pair[], unit: string): { ratio: number; figure: string } {
  const ratios = pairs.map(([a, b]) => b / a);
  const [a, b] = [0, 1].map((side) => Number(median(pairs, (pair) => pair[side])).toFixed(0));
  const ratio = Number(median(ratios));
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return { ratio, figure: `${ratio.toFixed(2)}× (${range}): ${a} and ${b} ${unit}` };
}

export function report(what: string, figure: string, goal: string, isMet: boolean): void {
  console.log(`${what}\n  ${figure}\n  goal: ${goal}; ${isMet ? "met" : "NOT MET"}\n`);
  if (!isMet) process.exitCode = 1;
}
