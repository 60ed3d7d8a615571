// Smoothed particles beside plain JavaScript, how they scale, and what the two dam breaks cost.

import { memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import { plainSph, type Recipe } from "./plain-sph.js";
import { inRounds, report, timed } from "./report.js";

const SOUND_SPEED = 10 * Math.sqrt(2 * 9.81);

/** The column is 0.5 m by 1 m. Each step is one sum of the forces. */
function damBreak(particles: number): { lab: Lab; recipe: Recipe } {
  const spacing = 0.5 / Math.round(Math.sqrt(particles / 2));
  const dt = (1.19 * spacing) / SOUND_SPEED;
  const viscosity = (0.03 * SOUND_SPEED * 3 * spacing) / 16;
  const lab = new Lab({ scene: "water", params: { particles, dt, most_substeps: 1 } });
  return { lab, recipe: { size: [2.5, 1.5], spacing, soundSpeed: SOUND_SPEED, viscosity, dt } };
}

export function waterSpeed(): void {
  const { lab, recipe } = damBreak(10_000);
  const steps = 80;
  lab.step(Math.round(0.2 / recipe.dt));
  const round = (): [number, number] => {
    const { positions = [], velocities = [] } = (lab.results().runs[0]?.state ?? {}) as Record<string, number[][]>;
    const step = plainSph(positions, velocities, recipe);
    const theirs = () => {
      for (let count = 0; count < steps; count++) step();
    };
    return [(1000 * timed(() => lab.step(steps))) / steps, (1000 * timed(theirs)) / steps];
  };
  round();
  const { ratio, figure } = inRounds(round, "µs a step");
  report("A dam break of 10,000 particles: plain JavaScript over ours", figure, "2.5× or more", ratio >= 2.5);
}

export function waterScaling(): void {
  const [few, many] = [5_000, 50_000].map((particles) => {
    const { lab, recipe } = damBreak(particles);
    const steps = 1e6 / particles;
    lab.step(Math.round(0.1 / recipe.dt));
    return () => (1000 * timed(() => lab.step(steps))) / steps;
  }) as [() => number, () => number];
  const { ratio, figure } = inRounds(() => [few(), many()], "µs a step");
  report("50,000 particles of water over 5,000: time", figure, "at most 13×", ratio <= 13);
}

export function bytesPerParticle(): void {
  const particles = 100_000;
  damBreak(particles).lab.step(300);
  const bytes = memoryInUse() / particles;
  report("Memory for each particle of water, at the peak", `${bytes.toFixed(0)} bytes`, "under 500", bytes < 500);
}

export function twoDamBreaks(): void {
  const cost = (params: Record<string, string | number>, steps: number) =>
    timed(() => new Lab({ scene: "water", params }).step(steps));
  const { figure } = inRounds(() => [cost({ method: "level-set", cells: 25 }, 250), cost({}, 250)], "ms");
  console.log(`Half a second of the dam break, 25 to a width: particles over the level set\n  ${figure}\n`);
}
