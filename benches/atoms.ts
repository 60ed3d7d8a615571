// The tuned kernel beside LAMMPS.

import { least, mean, min } from "d3-array";
import { memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import type { Experiment, RunResults } from "../www/api/types.js";
import { lammpsIsMissing, runLammps } from "./lammps.js";
import { inRounds, type Pair, report } from "./report.js";

const TURNS = 10;
/** In each timing: enough for 100,000 atoms to be sampled too. */
const ATOM_STEPS = 2e7;
const SKINS = [0.2, 0.3, 0.4, 0.5];
const UNIT = "ns for an atom-step";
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
function ourCost({ atoms, lab }: Contest, atomSteps = ATOM_STEPS): number {
  const started = performance.now();
  lab.step(atomSteps / atoms);
  return ((performance.now() - started) * 1e6) / atomSteps;
}

/** Turns far shorter than the machine's moods, so that both sizes meet the same ones. */
function costsInTurns(small: Contest, large: Contest): Pair {
  const turns = Array.from({ length: TURNS }, () => [small, large].map((each) => ourCost(each, ATOM_STEPS / TURNS)));
  return [0, 1].map((side) => Number(mean(turns, (turn) => turn[side]))) as Pair;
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

export function bytesPerAtom(): void {
  const before = memoryInUse();
  const atoms = 100_000;
  const lab = new Lab({ scene: "lennard-jones", params: { ...LIQUID, atoms } });
  lab.step(2100);
  const bytes = (memoryInUse() - before) / atoms;
  lab.free();
  report("Peak memory at 100,000 atoms", `${bytes.toFixed(0)} bytes for each`, "under 400", bytes < 400);
}

export function atomSpeed(): void {
  const small = contest(10_000);
  const large = contest(100_000);
  const growth = inRounds(() => costsInTurns(small, large), UNIT);
  report("Cost of an atom among 100,000, over that among 10,000", growth.figure, "within 1.5×", growth.ratio < 1.5);
  if (lammpsIsMissing) {
    console.log(lammpsIsMissing);
    return;
  }
  const trials = [1, 2, 3].map(() => SKINS.map((skin) => lammpsCost(small, skin)));
  const skin = least(SKINS, (skin) => min(trials, (trial) => trial[SKINS.indexOf(skin)])) as number;
  const race = inRounds(() => {
    small.lab.reset();
    return [ourCost(small), lammpsCost(small, skin)];
  }, UNIT);
  report(
    `Speed over lmp -sf opt at 10,000 atoms, at its best skin of ${skin}`,
    race.figure,
    "3× or more",
    race.ratio >= 3,
  );
}
