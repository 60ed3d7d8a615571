// The stretch of time that a plot shows. It depends only on the runs as they are now, so a replay gives the same frames.

import type { Range } from "./axis.js";

/** A new plot shows at least this fraction of the view's span. It doubles whenever a curve reaches its end. */
const FIRST_FRACTION = 1 / 8;
/** For the sake of a finished curve, a plot keeps its beginning until it is this many spans long. */
const MAX_SPANS = 8;
/** A curve has finished when it has been level for this fraction of the span, and of the time that it took. */
const LEVEL_FRACTION_OF_SPAN = 0.15;
const LEVEL_FRACTION_OF_TIME = 0.05;
/** A time that passes the end of an axis by less than this factor is a rounding error. */
const TOLERANCE = 1 + 1e-9;

export interface Timeline {
  now: number;
  /** The length of a plot that scrolls. */
  span: number;
  /** The least length that is worth showing, such as that of a curve which is known ahead. */
  minLength: number;
  /** The time at which playback will stop, if it has not gone past it. */
  until: number | undefined;
  /** For each run whose curves have changed at all, the time of their last visible change. */
  lastChanges: number[];
}

export function timeWindow({ now, span, minLength, until, lastChanges }: Timeline): Range {
  const levelTime = (lastChange: number) =>
    Math.max(LEVEL_FRACTION_OF_SPAN * span, LEVEL_FRACTION_OF_TIME * lastChange);
  const ends = lastChanges.map((lastChange) => lastChange + levelTime(lastChange));
  const hasFinishedCurve = ends.some((end) => end < now);
  const lastEnd = hasFinishedCurve ? Math.max(...ends, span) : now;
  const end = Math.min(now, lastEnd);

  const maxLength = hasFinishedCurve ? MAX_SPANS * span : span;
  if (end > maxLength * TOLERANCE) return [end - span, end];

  const needed = Math.max(end, Math.min(minLength, span));
  let length = FIRST_FRACTION * span;
  while (length * TOLERANCE < needed) length *= 2;
  return [0, Math.min(length, until || length)];
}
