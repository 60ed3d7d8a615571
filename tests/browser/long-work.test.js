// Long calculations leave the page in the student's hands, and a run that has gone wrong says so.

import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Lab } from "../../lib/index.js";
import { assertAccessible, openLesson, ready } from "./support.js";

/** One step of this takes hundreds of thousands of tries. */
const LONG_STEP = { scene: "pendulum", params: { integrator: "rk45", dt: 1000, tolerance: 1e-15, rods: 2 } };

test("Pause, an edit and Reset are answered in the middle of a step", async (t) => {
  const lab = await openLesson(t, "pendulums");
  await lab.load({ ...LONG_STEP, view: { controls: ["gravity"] } });
  await lab.press("Step");
  await lab.element.getByText("running to t = 1000…").waitFor();
  await lab.press("Play");
  await lab.press("Pause");
  await lab.element.getByText("finishing the step…").waitFor();
  await lab.press("Reset");
  await lab.element.getByText("finishing the step…").waitFor({ state: "hidden" });
  assert.equal((await lab.call("results")).runs[0].steps, 0);
});

test("a long start shows its progress, and ends with the bits of one that was not paused", async (t) => {
  const experiment = { scene: "water", params: { setup: "still", particles: 3000 }, runs: [{}, {}] };
  const lab = await openLesson(t, "water");
  await lab.load(experiment);
  const progress = lab.element.getByRole("progressbar", { name: "Setting up…" });
  await progress.waitFor();
  await progress.waitFor({ state: "hidden", timeout: 60_000 });
  assert.deepEqual((await lab.call("results")).runs[1].state, new Lab(experiment).results().runs[1].state);
});

test("a heavy value is announced, and is taken only when the student agrees", async (t) => {
  const lab = await openLesson(t, "orbits");
  await lab.load({ scene: "nbody", params: { setup: "cluster" }, view: { controls: ["bodies"], plots: [] } });
  const bodies = async () => (await lab.experiment()).params.bodies;
  const announcement = lab.element.getByText(/would not respond for about/);

  await lab.type("bodies", "50000");
  await announcement.waitFor();
  await assertAccessible(lab.page);
  await lab.press("Keep this experiment");
  assert.equal(await bodies(), 500);

  await lab.type("bodies", "25000");
  await announcement.waitFor();
  await lab.press("Run it anyway");
  assert.equal(await bodies(), 25000);
});

test("a reload in the middle of a step, or at an announcement, keeps the experiment", async (t) => {
  const lab = await openLesson(t, "pendulums");
  await lab.load({ ...LONG_STEP, view: { controls: ["gravity"] } });
  await lab.type("gravity", "5");
  await lab.press("Step");
  await lab.element.getByText("running to t = 1000…").waitFor();
  await lab.page.reload();
  await ready(lab.page);
  const { dt, gravity } = (await lab.experiment()).params;
  assert.deepEqual([dt, gravity], [1000, 5]);

  await lab.load({ scene: "nbody", params: { setup: "cluster" }, view: { controls: ["bodies"], plots: [] } });
  await lab.type("bodies", "60");
  await lab.type("bodies", "50000");
  await lab.element.getByText(/would not respond for about/).waitFor();
  await lab.page.reload();
  await ready(lab.page);
  assert.equal((await lab.experiment()).params.bodies, 60);
});

test("a link that would take gigabytes is announced before anything starts", async (t) => {
  const heavy = { scene: "water", params: { particles: 200000, reach: 4.5, search: "grid" }, runs: Array(6).fill({}) };
  const fragment = `#x=${deflateSync(JSON.stringify(heavy)).toString("base64url")}`;
  const lab = await openLesson(t, "water", { fragment });
  await lab.element.getByText(/would take about [\d.]+ GB of memory/).waitFor();
  assert.ok((await lab.experiment()).params.particles < 10_000);
});

test("a run that breaks an invariant is named in a warning, until it is reset", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.load({ scene: "oscillator", params: { dt: 0.05 }, runs: [{ integrator: "euler" }, {}] });
  const warning = lab.element.locator(".warnings").getByText(/^Euler: The method has added energy/);
  await lab.call("step", 100);
  await warning.waitFor();
  assert.equal(await lab.element.locator(".warnings .swatch").count(), 1);
  await lab.press("Reset");
  await warning.waitFor({ state: "hidden" });
});
