// Gravity against plain JavaScript, the tree against the direct sum, and how particles scale.

import { readFileSync } from "node:fs";
import { loadEngine, memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import type { Experiment } from "../www/api/types.js";
import { inRounds, report, timed } from "./report.js";

type Point = [number, number];

const SOFTENING = 0.01;

/** A step of symplectic Euler is one sum of the forces. Every tenth is sampled, which takes sums of its own. */
function cluster(bodies: number, forces: string): Lab {
  const params = { setup: "cluster", bodies, forces, softening: SOFTENING, integrator: "symplectic-euler", dt: 1e-6 };
  return new Lab({ scene: "nbody", params });
}

/** The loop that anyone would write, over typed arrays and each pair once. */
function plainSum(x: Float64Array, y: Float64Array, mass: Float64Array, ax: Float64Array, ay: Float64Array): void {
  for (let i = 0; i < x.length; i++) {
    let sumX = 0;
    let sumY = 0;
    for (let j = 0; j < i; j++) {
      const dx = (x[i] as number) - (x[j] as number);
      const dy = (y[i] as number) - (y[j] as number);
      const r2 = dx * dx + dy * dy + SOFTENING * SOFTENING;
      const inverse = 1 / (r2 * Math.sqrt(r2));
      sumX -= (mass[j] as number) * inverse * dx;
      sumY -= (mass[j] as number) * inverse * dy;
      ax[j] = (ax[j] as number) + (mass[i] as number) * inverse * dx;
      ay[j] = (ay[j] as number) + (mass[i] as number) * inverse * dy;
    }
    ax[i] = (ax[i] as number) + sumX;
    ay[i] = (ay[i] as number) + sumY;
  }
}

function stateOf(lab: Lab, name: string): Point[] {
  return lab.results().runs[0]?.state[name] as Point[];
}

export function directGravity(): void {
  const lab = cluster(4000, "direct");
  const [x, y, mass, ax, ay] = [0, 1, 0, 0, 0].map((axis) =>
    Float64Array.from(stateOf(lab, "positions"), (at) => at[axis] as number),
  );
  const theirs = () => plainSum(...([x, y, mass, ax, ay] as Parameters<typeof plainSum>));
  mass?.fill(1 / 4000);
  // Each is compiled for speed only once it has run.
  for (const _ of [1, 2, 3]) [theirs, () => lab.step(3)].map(timed);
  const { ratio, figure } = inRounds(() => {
    lab.reset();
    return [timed(() => lab.step(1)), timed(theirs)];
  }, "ms");
  report("Direct gravity on 4,000 bodies: a plain JavaScript loop over ours", figure, "2× or more", ratio >= 2);
}

export function treeGravity(): void {
  const labs = [cluster(20_000, "tree"), cluster(20_000, "direct")] as const;
  const [fromTree = [], exact = []] = labs.map((lab) => {
    const before = stateOf(lab, "velocities").flat();
    lab.step(1);
    return stateOf(lab, "velocities")
      .flat()
      .map((v, i) => v - Number(before[i]));
  });
  const squares = (values: number[]) => values.reduce((sum, value) => sum + value * value, 0);
  const error = 100 * Math.sqrt(squares(fromTree.map((a, i) => a - Number(exact[i]))) / squares(exact));
  report("The tree's force on 20,000 bodies, rms error", `${error.toFixed(2)}%`, "within 1%", error <= 1);
  const { ratio, figure } = inRounds(() => [timed(() => labs[0].step(1)), timed(() => labs[1].step(1))], "ms");
  report("The direct sum's time over the tree's", figure, "5× or more", ratio >= 5);
}

function spray(count: number): Experiment {
  return { scene: "emitter", params: { rate: count / 30, lifetime: 30, dt: 0.3 } };
}

/** A square net of about three springs for each mass, falling freely. */
function net(count: number): Experiment {
  const side = Math.round(Math.sqrt(count));
  const positions = Array.from({ length: side * side }, (_, i) => [20 + (i % side), 200 + Math.floor(i / side)]);
  const springs = positions.flatMap((_, i) =>
    [1, side, side + 1].filter((gap) => i % side && gap <= i).map((gap) => [i - gap, i]),
  );
  return { scene: "network", params: { gravity: 0 }, state: { positions, springs } };
}

const CROWDS: [what: string, small: number, warmUp: number, steps: number, make: (count: number) => Experiment][] = [
  ["particles", 10_000, 120, 10, spray],
  ["particles", 30_000, 120, 10, spray],
  // Clay, since its grains touch from the start.
  ["grains", 4000, 50, 25, (grains) => ({ scene: "grains", params: { grains, setup: "clay", cohesion: 2 } })],
  ["springs", 4000, 5, 10, net],
];

export async function particleScaling(): Promise<void> {
  const wasm = readFileSync("pkg/timestep_bg.wasm");
  for (const [what, small, warmUp, steps, make] of CROWDS) {
    const start = (count: number) => {
      const lab = new Lab(make(count));
      lab.step(warmUp);
      return lab;
    };
    const bytes: number[] = [];
    for (const count of [small, 10 * small]) {
      await loadEngine(wasm);
      const empty = memoryInUse();
      start(count);
      bytes.push(memoryInUse() - empty);
    }
    const few = start(small);
    const many = start(10 * small);
    const { ratio, figure } = inRounds(() => [timed(() => few.step(steps)), timed(() => many.step(steps))], "ms");
    const growth = Number(bytes[1]) / Number(bytes[0]);
    report(`Ten times ${small} ${what}: time`, figure, "at most 15×", ratio <= 15);
    report(`Ten times ${small} ${what}: memory`, `${growth.toFixed(2)}×`, "at most 11×", growth <= 11);
  }
}
