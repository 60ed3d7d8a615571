import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY_RANGE, limitStretch, rangeFor, ticksFor, toAxis } from "../../www/lab/plot/axis.ts";
import { titleLines } from "../../www/lab/plot/lettering.ts";
import { simplify } from "../../www/lab/plot/pixels.ts";
import { timeWindow } from "../../www/lab/plot/time-window.ts";

function labels(data, log) {
  const range = data.map((value) => toAxis(value, log));
  return ticksFor(rangeFor(range, range, log), 5, log).map((tick) => tick.label);
}

test("a log axis across all of f64 has a few readable ticks", () => {
  assert.deepEqual(labels([1e-300, 1e300], true), ["10⁻³⁰⁰", "10⁻²⁰⁰", "10⁻¹⁰⁰", "1", "10¹⁰⁰", "10²⁰⁰", "10³⁰⁰"]);
  assert.deepEqual(labels([1e-25, 1e-25], true), ["10⁻²⁶", "10⁻²⁵", "10⁻²⁴"]);
});

test("zero is a gap on a log axis", () => {
  assert.ok(Number.isNaN(toAxis(0, true)));
  assert.deepEqual(rangeFor(EMPTY_RANGE, EMPTY_RANGE, true), [-1, 1]);
});

test("flat, tiny and huge data get distinct ticks", () => {
  for (const data of [
    [8, 8],
    [0, 0],
    [-3, -3],
    [-5e-324, 5e-324],
    [-2e-14, 1e-14],
    [-1.7e308, 1.7e308],
  ]) {
    const ticks = labels(data, false);
    assert.ok(ticks.length >= 3 && new Set(ticks).size === ticks.length, String(ticks));
    assert.ok(
      ticks.every((tick) => tick.length < 12 && !/NaN|^−0$/.test(tick)),
      String(ticks),
    );
  }
});

test("a runaway does not flatten the others", () => {
  assert.deepEqual(rangeFor([-1, 1], [-1e150, 1e150], false), [-3, 3]);
  assert.deepEqual(rangeFor([0, 1], [0, 300], true), [0, 10]);
  assert.deepEqual(limitStretch([0, 1], [-0.5, 1e150]), [-0.5, 3]);
});

test("a close-up leaves zero out, and does not magnify rounding", () => {
  assert.deepEqual(rangeFor([1.02, 1.4], EMPTY_RANGE, false, true), [1, 1.4]);
  const [low, high] = rangeFor([2, 2 + 1e-12], EMPTY_RANGE, false, true);
  assert.ok(low > 1.9 && low < 1.96 && high > 2.04 && high < 2.1);
});

function windowAt(now, more = {}) {
  return timeWindow({ now, span: 8, minLength: 0, until: undefined, lastChanges: [now], ...more });
}

test("a time axis is soon at least half full, and changes only three times before it scrolls", () => {
  const times = Array.from({ length: 480 }, (_, frame) => (frame + 1) / 60);
  assert.deepEqual([...new Set(times.map((now) => String(windowAt(now))))], ["0,1", "0,2", "0,4", "0,8"]);
  for (const now of times.slice(30)) assert.ok(now >= windowAt(now)[1] / 2 && now <= windowAt(now)[1]);
  assert.deepEqual(windowAt(20), [12, 20]);
  assert.deepEqual(windowAt(0, { minLength: 8 }), [0, 8]);
  assert.deepEqual(windowAt(5, { until: 6 }), [0, 6]);
});

test("a time axis does not scroll a finished curve away", () => {
  assert.deepEqual(windowAt(1000, { lastChanges: [3] }), [0, 8]);
  assert.deepEqual(windowAt(1000, { lastChanges: [3, 20] }), [0, 32]);
  assert.deepEqual(windowAt(30, { lastChanges: [3, 30] }), [0, 32]);
  // A run that goes on for ever is not squeezed for ever, and a constant is never finished.
  assert.deepEqual(windowAt(1000, { lastChanges: [3, 1000] }), [992, 1000]);
  assert.deepEqual(windowAt(1000, { lastChanges: [] }), [992, 1000]);
});

test("an axis's title is wrapped or shortened to fit, and never cut off", () => {
  const linesIn = (room, unit) => titleLines({ title: "Angular momentum (J·s)", unit }, room, (text) => text.length);
  assert.deepEqual(linesIn(22, "J·s"), ["Angular momentum (J·s)"]);
  assert.deepEqual(linesIn(15, "J·s"), ["Angular", "momentum (J·s)"]);
  assert.deepEqual(linesIn(8, "J·s"), ["J·s"]);
  assert.deepEqual(linesIn(8, ""), ["Angular…"]);
});

test("a simplified line keeps its corners, its reversals and its gaps", () => {
  assert.deepEqual(simplify([0, 0, 1, 1, 2, 2, 3, 3, 4, 2, 5, 1]), [0, 0, 3, 3, 5, 1]);
  assert.deepEqual(simplify([0, 0, 0, 5, 0, 9, 0, 2]), [0, 0, 0, 9, 0, 2]);
  const broken = [0, 0, 1, 0, Number.NaN, Number.NaN, 3, 0, 4, 0];
  assert.deepEqual(simplify(broken), broken);
});
