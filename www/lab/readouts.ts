// The readouts of a run, in words.

import type { LiveRun, Readout } from "../../pkg/timestep.js";
import { textOf, translate } from "../i18n.js";
import { isHealthy } from "./state.js";

const SEPARATOR = " · ";

function listReadouts(run: LiveRun, format: (readout: Readout) => string): string[] {
  const status = run.status === "ok" ? [] : [translate(`lab.${run.status}`)];
  const readouts = isHealthy(run) ? run.readouts.map(format) : [];
  return [...readouts, ...status].filter(Boolean);
}

/** The readouts as they are shown over a stage. One that is a note has no label. */
export function shownReadouts(run: LiveRun, isWithheld: boolean): string[] {
  if (isWithheld) return listReadouts(run, () => "");
  return listReadouts(run, ({ label, value }) => (label ? `${textOf(label)} ${textOf(value)}` : textOf(value)));
}

export function formatReadouts(run: LiveRun, isWithheld = false): string {
  return shownReadouts(run, isWithheld).join(SEPARATOR);
}

/** The readouts as a screen reader says them, with words in place of a dash. */
export function speakReadouts(run: LiveRun): string {
  return listReadouts(run, ({ label, value, reason }) =>
    label ? `${textOf(label)} ${textOf(reason ?? value)}` : textOf(value),
  ).join(SEPARATOR);
}

/** A line for each readout that shows no number, which says why. */
export function explainMissingReadouts({ readouts }: LiveRun): string {
  const lines = readouts.flatMap(({ label, reason }) =>
    label && reason ? [`${textOf(label)}: ${textOf(reason)}`] : [],
  );
  return lines.join("\n");
}
