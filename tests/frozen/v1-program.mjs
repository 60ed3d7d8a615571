// A program that uses the whole JavaScript API of version 1. It must always run as it stands.

import assert from "node:assert/strict";
import { catalog, fit, Lab, sweep, sweepCsv } from "timestep-lab";

const near = (actual, expected, within) => assert.ok(Math.abs(actual - expected) <= within, `${actual}, ${expected}`);

const spring = catalog().scenes.find(({ id }) => id === "oscillator");
assert.equal(typeof spring.params.find(({ id }) => id === "stiffness").default, "number");
assert.ok(spring.probes.some(({ id }) => id === "energy"));

const params = { mass: 1, stiffness: 4, x0: 1, v0: 0, dt: 0.01 };
const lab = new Lab({ version: 1, scene: "oscillator", params, runs: [{ integrator: "euler" }, { integrator: "rk4" }] });
lab.step(100);
const { build, runs } = lab.results();
assert.deepEqual([typeof build, runs[1].status, runs[1].steps, runs[1].evaluations], ["string", "ok", 100, 400]);
near(runs[0].samples.energy.at(-1), 2 * 1.0004 ** 100, 1e-9);
near(runs[1].samples.x.at(-1), Math.cos(2), 1e-7);
assert.match(lab.csv(), /^run,step,t/);
assert.match(lab.csv({ semicolons: true }), /^run;step;t/);
assert.equal(lab.compare("t,x,v\n0,1,0\n0.01,1,-0.04\n0.02,0.9996,-0.08\n0.03,0.9988,-0.119984", 0).matches.length, 1);

lab.set("damping", 1, 1);
assert.deepEqual(lab.experiment.events[0].set, { damping: 1 });
for (const saved of [lab.link(), lab.experiment, JSON.stringify(lab.experiment)]) {
  const copy = new Lab(saved);
  copy.step(100);
  assert.deepEqual(copy.results().runs[1].samples.x, runs[1].samples.x);
  copy.free();
}
assert.throws(() => lab.set("mass", -1), { name: "InputError", place: "mass" });
lab.reset();
lab.step();
assert.deepEqual([lab.results().runs[1].steps, lab.results().runs[1].params.damping], [1, 1]);
// It needs a page's canvas.
assert.equal(typeof lab.draw, "function");
lab.free();

const atoms = new Lab({ scene: "lennard-jones", params: { atoms: 64, target_temperature: 1, thermostat: "langevin" } });
atoms.measure();
assert.equal(atoms.results().measurements.length, 1);
assert.equal(atoms.measurementsCsv().trim().split("\n").length, 2);
assert.match(atoms.export("xyz"), /^64\n/);

const over = [{ param: "dt", from: 0.001, to: 0.1, points: 5, log: true }];
const curve = await sweep({ scene: "oscillator", params, sweep: { over, probe: "x", take: "error", until: 1 } }, { threads: 1 });
near(curve.runs[0].slope, 4, 0.1);
assert.equal(sweepCsv(curve).trim().split("\n").length, 6);

const swing = Array.from({ length: 200 }, (_, n) => `${n / 40},${Math.exp(-0.01 * n) * Math.cos((Math.PI * n) / 20)}`);
const { rows, period, decay_rate } = fit(`t,x\n${swing.join("\n")}`, { column: "x" });
assert.equal(rows, 200);
near(period, 1, 1e-6);
near(decay_rate, 0.4, 1e-6);
