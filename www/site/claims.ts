// A claim ties a number in a lesson to an experiment and to a source outside this code.

import { sum } from "d3-array";
import type { z } from "zod";
import { withEngine } from "../api/engine.js";
import { sweepHere } from "../api/sweep.js";
import type { Experiment, RunResults } from "../api/types.js";
import { at, Refusal } from "../refusal.js";
import type { Claim as Schema } from "./schema.js";

export interface Claim extends z.output<typeof Schema> {
  id: string;
  place: string;
  experiment: Experiment;
}

/** Enough for a mean or a peak, without measuring at every step of a long run. */
const SAMPLES = 4000;

/** Each gets the values that count, and how much each has risen since the sample before it. */
const REDUCERS: Record<Exclude<Claim["take"], "slope">, (values: number[], rises: number[]) => number> = {
  last: (values) => values.at(-1) as number,
  mean: (values) => sum(values) / values.length,
  largest: (values) => Math.max(...values),
  smallest: (values) => Math.min(...values),
  gain: (_, rises) => sum(rises),
};

/** Runs a claim's experiment and returns the value that it is about. */
export function measure({ experiment, place, until, run, probe, take, from, while: condition }: Claim): number {
  const alone = { ...experiment, runs: [experiment.runs?.[run] ?? {}] };
  if (take === "slope") {
    const sweep = { over: [], ...experiment.sweep, probe, until };
    return Number(at(place, () => sweepHere({ ...alone, sweep })).runs[0]?.slope ?? Number.NaN);
  }
  const lab = withEngine((glue) => new glue.Lab(alone));
  const steps = until / (lab.live().runs[0]?.dt ?? 1);
  at(place, () => lab.runUntil(until, Math.max(Math.ceil(steps / SAMPLES), 1)));
  const result = lab.results().runs[0] as RunResults;
  lab.free();
  if (probe === "steps" || probe === "evaluations") return result[probe];

  if (result.message) throw new Refusal(place, result.message);
  const { t, [probe]: all = [] } = result.samples;
  const holds = (i: number) => {
    if (!condition) return true;
    const value = result.samples[condition.probe]?.[i] ?? Number.NaN;
    return value >= condition.between[0] && value <= condition.between[1];
  };
  const counted = [...all.keys()].filter((i) => (t[i] as number) >= from && holds(i));
  const values = (take === "last" ? counted.slice(-1) : counted).map((i) => all[i]);
  if (!values.length || values.includes(null)) throw new Refusal(place, `“${probe}” has no value there.`);
  const rises = counted.map((i) => Number(all[i]) - Number(all[i - 1] ?? all[i]));
  return REDUCERS[take](values as number[], rises);
}

/** A claim's experiment, with a view that shows the number that it is about. */
export function showing({ experiment, probe, take, until, long }: Claim): Experiment {
  if (take === "slope") return experiment;
  const readouts = probe === "steps" || probe === "evaluations" ? {} : { readouts: [probe] };
  const plot = take === "last" ? {} : { plots: [probe], span: until };
  // A long one would keep its reader waiting.
  return { ...experiment, view: { ...experiment.view, ...readouts, ...plot, time: long ? 0 : until } };
}

/** Whether `value` is, give or take `slack`, what the claim expects or one of the values that it sets. */
export function backs(claim: Claim, value: number, slack: number): boolean {
  const set = Object.values({ ...claim.params, ...claim.runs?.[claim.run] });
  return [claim.expect, ...set].some((known) => Math.abs(Number(known) - value) <= slack * (1 + 1e-9));
}

/** The first number in prose such as "3.3 × 10⁸ times" or "22%", and half of its last digit. */
export function statedNumber(prose: string): [value: number, slack: number] | undefined {
  const match = /(−|-)?(\d+)(?:\.(\d+))?(?: ?× ?10([⁻⁰¹²³⁴-⁹]+))?(%)?/.exec(prose.replace(/(?<=\d),(?=\d{3})/g, ""));
  if (!match) return undefined;
  const [, minus, whole, decimals = "", raised = "0", percent] = match;
  const scale = 10 ** (Number(raised.normalize("NFKC").replace("−", "-")) - (percent ? 2 : 0));
  return [(minus ? -scale : scale) * Number(`${whole}.${decimals}`), (scale * 10 ** -decimals.length) / 2];
}
