// A pyramid of crates in our solver, in Rapier 2D with SIMD, and in planck, none of them sleeping.

import RAPIER from "@dimforge/rapier2d-simd-compat";
import * as planck from "planck";
import { Lab } from "../www/api/lab.js";
import { inRounds, report, timed } from "./report.js";

type Point = [x: number, y: number];

const ROWS = 20;
const DT = 1 / 60;
const FRICTION = 0.5;
const GRAVITY = 9.81;
const MINUTE = 3600;

interface Pyramid {
  step(steps: number): void;
  /** The top crate is the last. */
  crates(): Point[];
}

function ours(rows: number): Pyramid {
  const lab = new Lab({
    scene: "rigid",
    params: { setup: "pyramid", rows, dt: DT, friction: FRICTION, gravity: GRAVITY },
  });
  return { step: (steps) => lab.step(steps), crates: () => lab.results().runs[0]?.state.positions as Point[] };
}

function repeating(once: () => void): Pyramid["step"] {
  return (steps) => {
    for (let step = 0; step < steps; step++) once();
  };
}

/** With its default solver. */
function rapier(places: Point[]): Pyramid {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY });
  world.timestep = DT;
  world.createCollider(RAPIER.ColliderDesc.cuboid(100, 1).setTranslation(0, -1).setFriction(FRICTION));
  const crates = places.map(([x, y]) => {
    const crate = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y).setCanSleep(false));
    world.createCollider(RAPIER.ColliderDesc.cuboid(0.5, 0.5).setFriction(FRICTION), crate);
    return crate;
  });
  return {
    step: repeating(() => world.step()),
    crates: () => crates.map((crate) => [crate.translation().x, crate.translation().y]),
  };
}

/** With the 8 and 3 iterations that Box2D recommends. */
function inPlanck(places: Point[]): Pyramid {
  const world = new planck.World({ gravity: { x: 0, y: -GRAVITY }, allowSleep: false });
  world.createBody({ position: { x: 0, y: -1 } }).createFixture(new planck.Box(100, 1), { friction: FRICTION });
  const crates = places.map(([x, y]) => {
    const crate = world.createDynamicBody({ x, y });
    crate.createFixture(new planck.Box(0.5, 0.5), { density: 1, friction: FRICTION });
    return crate;
  });
  return {
    step: repeating(() => world.step(DT, 8, 3)),
    crates: () => crates.map((crate) => [crate.getPosition().x, crate.getPosition().y]),
  };
}

/** How far the top crate has moved after a minute, in percent of the pyramid's height. */
function drift(pyramid: Pyramid): number {
  const top = () => pyramid.crates().at(-1) as Point;
  const [x0, y0] = top();
  pyramid.step(MINUTE);
  const [x, y] = top();
  return (100 * Math.hypot(x - x0, y - y0)) / ROWS;
}

function microsecondsPerStep(pyramid: Pyramid, steps: number): number {
  return (1000 * timed(() => pyramid.step(steps))) / steps;
}

export async function pyramidSpeed(): Promise<void> {
  await RAPIER.init();
  const own = ours(ROWS);
  const peers = { Rapier: rapier(own.crates()), planck: inPlanck(own.crates()) };
  const moved = drift(own);
  report("The top of a 20-row pyramid, after 60 s", `${moved.toFixed(3)}% of its height`, "under 1%", moved < 1);
  for (const [name, peer] of Object.entries(peers)) {
    const theirs = drift(peer);
    const { ratio, figure } = inRounds(
      () => [microsecondsPerStep(own, 200), microsecondsPerStep(peer, 200)],
      "µs a step",
    );
    report(
      `That pyramid: ${name}'s time over ours`,
      `${figure}; its top moved ${theirs.toFixed(3)}%`,
      "1× or more",
      ratio >= 1,
    );
  }
}

export function pyramidScaling(): void {
  const few = ours(ROWS);
  const many = ours(65);
  for (const pyramid of [few, many]) pyramid.step(600);
  const { ratio, figure } = inRounds(() => [microsecondsPerStep(few, 300), microsecondsPerStep(many, 30)], "µs a step");
  report("A pyramid of 2,145 crates over one of 210: time", figure, "at most 15×", ratio <= 15);
}
