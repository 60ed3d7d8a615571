import { test } from "node:test";
import { Lab } from "../../lib/index.js";
import { assertNear } from "../support.js";

// LAMMPS (29 Sep 2021) in 2D, cut and shifted at 2.5 σ: 1,360 atoms from a triangular lattice,
// periodic, Langevin, dt 0.005, the mean over 100,000 steps after 20,000.
const LAMMPS = [
  { density: 0.05, temperature: 1, potential: -0.1485, pressure: 0.0482 },
  { density: 0.7, temperature: 1, potential: -1.7622, pressure: 1.815 },
  { density: 0.75, temperature: 0.5, potential: -2.1462, pressure: 0.453 },
  { density: 0.95, temperature: 0.3, potential: -2.8759, pressure: 3.723 },
];

for (const { density, temperature, potential, pressure } of LAMMPS) {
  test(`the equation of state at density ${density} and T = ${temperature}`, (t) => {
    const params = { atoms: 1360, density, target_temperature: temperature, thermostat: "langevin", dt: 0.005 };
    const lab = new Lab({ scene: "lennard-jones", params });
    lab.step(120_000);
    const { samples } = lab.results().runs[0];
    const mean = (probe) => {
      const settled = samples[probe].filter((_, i) => samples.t[i] > 100);
      return settled.reduce((sum, value) => sum + value) / settled.length;
    };
    t.diagnostic(`potential ${mean("potential_per_atom").toFixed(4)}, pressure ${mean("pressure").toFixed(4)}`);
    assertNear(mean("temperature"), temperature, 0.005 * temperature);
    assertNear(mean("potential_per_atom"), potential, 0.01);
    assertNear(mean("pressure"), pressure, 0.05);
  });
}
