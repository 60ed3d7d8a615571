// LAMMPS reads what the lab exports, and works out the energy and the pressure by itself.

import { test } from "node:test";
import { lammpsIsMissing, runLammps } from "../../benches/lammps.ts";
import { Lab } from "../../lib/index.js";
import { assertNear } from "../support.js";

const PROBES = { potential_per_atom: "pe/atoms", kinetic_per_atom: "ke/atoms", pressure: "press" };

function inLammps(data, steps) {
  const output = runLammps(data, [
    "thermo_style custom step pe ke press",
    "thermo_modify norm no",
    "neigh_modify every 1 delay 0 check yes",
    "fix 1 all nve",
    "timestep 0.005",
    `run ${steps}`,
    ...Object.entries(PROBES).map(([id, formula]) => `print "${id} = $(${formula})"`),
  ]);
  return (id) => Number(new RegExp(`^${id} = (\\S+)`, "m").exec(output)[1]);
}

function assertAgree(lab, theirs, within) {
  const { samples } = lab.results().runs[0];
  for (const id of Object.keys(PROBES)) assertNear(samples[id].at(-1), theirs(id), within);
}

for (const [name, params] of Object.entries({
  "a liquid": { atoms: 2000, density: 0.7 },
  "a crystal of many grains": { atoms: 2000, density: 0.9, arrangement: "grains", target_temperature: 0.3 },
  "a box under three cutoffs wide": { atoms: 30, density: 0.7 },
  "two species": { share_b: 0.35, depth_ab: 1.5, depth_b: 0.5 },
  "a 9–6 potential": { repulsion: 9 },
})) {
  test(`LAMMPS agrees on ${name}, as exported and 100 steps later`, { skip: lammpsIsMissing }, () => {
    const lab = new Lab({ scene: "lennard-jones", params });
    lab.step(500);
    const data = lab.export("lammps");
    assertAgree(lab, inLammps(data, 0), 1e-7);
    lab.step(100);
    assertAgree(lab, inLammps(data, 100), 1e-4);
  });
}
