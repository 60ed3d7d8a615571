// The tuned kernel beside LAMMPS. Timings are medians of interleaved rounds, since a shared machine's pace wanders.

import { least, median } from "d3-array";
import { memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import type { Experiment, RunResults } from "../www/api/types.js";
import { lammpsIsMissing, runLammps } from "./lammps.js";
import { report } from "./report.js";

const ROUNDS = 9;
/** In each timing: enough for 100,000 atoms to be sampled too. */
const ATOM_STEPS = 2e7;
const SKINS = [0.2, 0.3, 0.4, 0.5];
const LIQUID = { density: 0.7, target_temperature: 1, dt: 0.005 };

interface Contest {
  atoms: number;
  lab: Lab;
  data: string;
}

/** An insulated liquid, from a lattice that a bath has melted. */
function contest(atoms: number): Contest {
  const melting = new Lab({
    scene: "lennard-jones",
    params: { ...LIQUID, atoms, thermostat: "langevin", friction: 2 },
  });
  melting.step(2000);
  const state = (melting.results().runs[0] as RunResults).state as Experiment["state"];
  melting.free();
  const lab = new Lab({ scene: "lennard-jones", params: LIQUID, state });
  return { atoms, lab, data: lab.export("lammps") };
}

/** Nanoseconds for a step of one atom, with list rebuilds and the recording of every probe. */
function ourCost({ atoms, lab }: Contest): number {
  lab.reset();
  const started = performance.now();
  lab.step(ATOM_STEPS / atoms);
  return ((performance.now() - started) * 1e6) / ATOM_STEPS;
}

/** The same by its own clock, which leaves out its start and its first list. */
function lammpsCost({ atoms, data }: Contest, skin: number): number {
  const commands = [
    `neighbor ${skin} bin`,
    "neigh_modify every 1 delay 0 check yes",
    "fix 1 all nve",
    `timestep ${LIQUID.dt}`,
  ];
  const output = runLammps(data, [...commands, `run ${ATOM_STEPS / atoms}`], ["-sf", "opt"]);
  return (Number(/Loop time of (\S+)/.exec(output)?.[1]) * 1e9) / ATOM_STEPS;
}

function interleaved(first: () => number, second: () => number) {
  const pairs = Array.from({ length: ROUNDS }, () => [first(), second()] as const);
  const ratios = pairs.map(([a, b]) => b / a);
  const [a, b] = [0, 1].map((side) => Number(median(pairs, (pair) => pair[side])).toFixed(0));
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`;
  return { ratio: Number(median(ratios)), costs: `${a} and ${b} ns for an atom-step`, range };
}

export function bytesPerAtom(): void {
  const [before, atoms] = [memoryInUse(), 100_000];
  const lab = new Lab({ scene: "lennard-jones", params: { ...LIQUID, atoms } });
  lab.step(2100);
  const bytes = (memoryInUse() - before) / atoms;
  lab.free();
  report("Peak memory at 100,000 atoms", `${bytes.toFixed(0)} bytes for each`, "under 400", bytes < 400);
}

export function atomSpeed(): void {
  const [small, large] = [contest(10_000), contest(100_000)];
  const growth = interleaved(
    () => ourCost(small),
    () => ourCost(large),
  );
  const figure = `${growth.ratio.toFixed(2)}× (${growth.range}): ${growth.costs}`;
  report("Cost of an atom among 100,000, over that among 10,000", figure, "within 1.5×", growth.ratio < 1.5);
  if (lammpsIsMissing) {
    console.log(lammpsIsMissing);
    return;
  }
  const trials = [1, 2, 3].map(() => SKINS.map((skin) => lammpsCost(small, skin)));
  const skin = least(SKINS, (skin) => median(trials, (trial) => trial[SKINS.indexOf(skin)])) as number;
  const { ratio, costs, range } = interleaved(
    () => ourCost(small),
    () => lammpsCost(small, skin),
  );
  report(
    `Speed over lmp -sf opt at 10,000 atoms, at its best skin of ${skin}`,
    `${ratio.toFixed(2)}× (${range}): ${costs}`,
    "3× or more",
    ratio >= 3,
  );
}
