// The readouts of a run, in words.

import type { LiveRun, Readout } from "../../pkg/timestep.js";
import { textOf, translate } from "../i18n.js";
import { isHealthy } from "./state.js";

/** What a readout shows while a lesson's prediction is open. */
const WITHHELD_VALUE = "?";

const SEPARATOR = " · ";

function listReadouts(run: LiveRun, format: (readout: Readout) => string): string[] {
  const status = run.status === "ok" ? [] : [translate(`lab.${run.status}`)];
  const readouts = isHealthy(run) ? run.readouts.map(format) : [];
  return [...readouts, ...status].filter(Boolean);
}

/** The readouts as they are shown over a stage. One that is a note has no label, and leaves no trace when withheld. */
export function shownReadouts(run: LiveRun, isWithheld: boolean): string[] {
  return listReadouts(run, ({ label, value }) => {
    if (!label) return isWithheld ? "" : textOf(value);
    return `${textOf(label)} ${isWithheld ? WITHHELD_VALUE : textOf(value)}`;
  });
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
export function explainMissingReadouts({ readouts }: LiveRun, isWithheld: boolean): string {
  const lines = readouts.flatMap(({ label, reason }) => {
    const explanation = isWithheld ? translate("lab.withheld") : reason && textOf(reason);
    return label && explanation ? [`${textOf(label)}: ${explanation}`] : [];
  });
  return lines.join("\n");
}
