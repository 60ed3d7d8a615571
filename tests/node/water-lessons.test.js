// The presets of the lessons on water show what their names and their links say.

import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab } from "../../lib/index.js";
import { presetsOf } from "../support.js";

function runsOf(lesson, preset, steps) {
  const lab = new Lab(presetsOf(lesson).find(({ name }) => name === preset).link);
  lab.reset();
  lab.step(steps);
  return lab.results().runs;
}

test("reinitialising Zalesak's disc at every step loses more than ten times the area", () => {
  const runs = runsOf("level-sets", "Excess reinitialisation", 200);
  const [alone, reinitialised] = runs.map(({ samples }) => samples.area_error.at(-1));
  assert.ok(reinitialised < -10 * Math.abs(alone));
});

test("the shape that shows marching squares lasts for as long as it plays", () => {
  const [{ samples }] = runsOf("level-sets", "Marching squares", 200);
  assert.ok(samples.area_error.every((error) => Math.abs(error) < 10));
});

test("the three searches are three runs, which stay together through the splash", () => {
  const states = runsOf("water", "Three searches", 500).map(({ state }) => state);
  assert.deepEqual(states, Array(3).fill(states[0]));
});

test("the plain level set loses a large part of the drop, and the corrected one keeps it", () => {
  const runs = runsOf("drop", "Volume correction", 500);
  const [plain, corrected] = runs.map(({ samples }) => samples.volume_error.at(-1));
  assert.ok(plain < -10 && Math.abs(corrected) < 2);
});
