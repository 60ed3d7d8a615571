// `timestep run`.

import { createReadStream, existsSync } from "node:fs";
import type { Lab } from "../../pkg/timestep.js";
import { withEngine } from "../api/engine.js";
import type { ResolvedExperiment } from "../api/types.js";
import { at, Refusal } from "../refusal.js";

export interface RunFlags {
  until?: string;
  steps?: string;
  every?: string;
  format?: string;
  state?: boolean;
  semicolons?: boolean;
}

/** The core's own limit, checked here as well so that an endless input is not read first. */
const MOST_MIB = 16;
/** Without --every, a longer run is sampled less often. */
const USUAL_SAMPLES = 100_000;

export async function run(name: string, flags: RunFlags): Promise<void> {
  const format = flags.format?.toLowerCase() ?? (flags.state ? "json" : "csv");
  if (format !== "csv" && format !== "json")
    throw new Refusal("--format", `“${flags.format}” is neither csv nor json.`);
  if (flags.state && format === "csv") throw new Refusal("--state", "needs --format json.");
  if (flags.semicolons && format === "json") throw new Refusal("--semicolons", "needs --format csv.");
  if (flags.until !== undefined && flags.steps !== undefined) throw new Refusal("--until", "cannot go with --steps.");

  const isLink = /^#|#x=|:\/\//.test(name) && !existsSync(name);
  const place = name === "-" ? "standard input" : name;
  const start = (source: string) => withEngine((glue) => new glue.Lab(source));
  const source = isLink ? name : await readText(name, place);
  const lab = isLink ? start(source) : at(place, () => start(source));
  runToEnd(lab, flags);

  for (const { name, message } of lab.live().runs) if (message) console.error(`${name.text}: ${message.text}`);
  if (format === "csv") {
    process.stdout.write(lab.csv(flags.semicolons));
  } else {
    const { build, runs } = lab.results();
    console.log(
      JSON.stringify({ build, runs: runs.map((run) => ({ ...run, state: flags.state ? run.state : undefined })) }),
    );
  }
}

async function readText(name: string, place: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of name === "-" ? process.stdin : createReadStream(name)) {
      size += chunk.length;
      if (size > MOST_MIB * 2 ** 20) throw new Error(`it is larger than the limit of ${MOST_MIB} MiB.`);
      chunks.push(chunk);
    }
    return new TextDecoder("utf-8", { fatal: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    throw new Refusal(place, (error as Error).message);
  }
}

function runToEnd(lab: Lab, flags: RunFlags): void {
  const [givenUntil, steps, givenEvery] = (["until", "steps", "every"] as const).map((name) => {
    const typed = flags[name];
    return typed === undefined ? undefined : at(`--${name}`, () => withEngine((glue) => glue.readNumber(typed)));
  });
  const { until: ownUntil } = JSON.parse(lab.nextStart()) as ResolvedExperiment;
  // A link to a moment runs to that moment.
  const until = givenUntil ?? ownUntil ?? (lab.view().time || undefined);
  if (steps === undefined && until === undefined) throw new Refusal("run", "say how far: give --until T or --steps N.");

  const samples = lab.live().runs.reduce((sum, { dt }) => sum + (steps ?? Math.round(Number(until) / dt)), 0);
  const every = givenEvery ?? 10 ** Math.ceil(Math.log10(Math.min(Math.max(samples / USUAL_SAMPLES, 1), 1e9)));
  if (steps !== undefined) {
    lab.runSteps(steps, every);
  } else if ((givenUntil ?? ownUntil) === undefined) {
    lab.runToMoment(every);
  } else if (!lab.runUntil(Number(until), every)) {
    const ends = lab.live().runs.map(({ steps, dt }) => steps * dt);
    console.error(
      `Warning: t = ${until} is not a whole number of steps. The last sample is at t = ${ends.join(", ")}.`,
    );
  }
  if (givenEvery === undefined && every > 1) console.error(`Sampled every ${every} steps. --every chooses otherwise.`);
}
