// Implicit cloth against explicit, XPBD against plain JavaScript, and the memory of a vertex.

import { readFileSync } from "node:fs";
import { loadEngine, memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import { inRounds, ratioOf, report, timed } from "./report.js";

const SIDE = 64;
const FRAME = 1 / 30;

type Params = Record<string, string | number | boolean>;

/** Let go from level, so that it is in motion for all of the second. */
function sheet(params: Params): Lab {
  return new Lab({ scene: "cloth", params: { setup: "swing", resolution: SIDE, dt: FRAME, ...params } });
}

/** In milliseconds, or nothing if it blew up. */
function oneSecond(params: Params): number | undefined {
  const lab = sheet(params);
  const cost = timed(() => lab.step(30));
  const isSound = lab.results().runs[0]?.status === "ok";
  lab.free();
  return isSound ? cost : undefined;
}

/** From too long a step, it tries ones that are 3% shorter until one lasts the second. */
function explicitAtItsLimit(stiffness: number): number {
  const estimate = Math.sqrt(0.2 / stiffness) / (SIDE - 1);
  for (let substeps = FRAME / (1.1 * estimate); ; substeps *= 1.03) {
    const cost = oneSecond({ method: "explicit", stiffness, substeps: Math.ceil(substeps) });
    if (cost !== undefined) return cost;
  }
}

export function implicitCloth(): void {
  console.log("One second of 64 × 64 cloth: the explicit method at its longest stable step, over the implicit");
  for (const stiffness of [1e2, 1e3, 3e3, 1e4, 1e5]) {
    const round = (): [number, number] => [Number(oneSecond({ stiffness })), explicitAtItsLimit(stiffness)];
    const { ratio, figure } = ratioOf(Array.from({ length: stiffness < 1e5 ? 1 : 3 }, round), "ms");
    if (stiffness < 1e5) console.log(`  at ${stiffness} N/m: ${figure}`);
    else report(`  at ${stiffness} N/m`, figure, "4× or more", ratio >= 4);
  }
}

/** The same springs in the same order, over typed arrays. */
function plainXpbd(start: Record<string, number[]>, substeps: number): () => void {
  const count = SIDE * SIDE;
  const gap = 1 / (SIDE - 1);
  const h = FRAME / substeps;
  const x = Float64Array.from({ length: 3 * count }, (_, i) =>
    Number(start["xyz"[i % 3] as string]?.[Math.floor(i / 3)]),
  );
  const v = new Float64Array(3 * count);
  const before = new Float64Array(3 * count);
  const w = Float64Array.from({ length: count }, (_, i) => (i === 0 || i === SIDE - 1 ? 0 : count / 0.2));
  const listed: number[][] = [];
  const kinds = [
    [2, 0, 1.27],
    [0, 2, 1.27],
    [1, 1, 20],
    [1, -1, 20],
    [1, 0, 1000],
    [0, 1, 1000],
  ] as const;
  for (const [across, down, stiffness] of kinds) {
    for (let turn = 0; turn < 2 * count; turn++) {
      const node = turn % count;
      const round = Math.floor(turn / count);
      const column = node % SIDE;
      const row = Math.floor(node / SIDE);
      const fits = column + across < SIDE && row + down >= 0 && row + down < SIDE;
      if (fits && Math.floor(across ? column / across : row / down) % 2 === round) {
        listed.push([node, node + across + SIDE * down, gap * Math.hypot(across, down), 1 / (stiffness * h * h)]);
      }
    }
  }
  const ends = Int32Array.from(listed.flatMap((spring) => spring.slice(0, 2)));
  const numbers = Float64Array.from(listed.flatMap((spring) => spring.slice(2)));

  function project(): void {
    for (let s = 0; s < ends.length; s += 2) {
      const wi = w[ends[s] as number] as number;
      const wj = w[ends[s + 1] as number] as number;
      const i = 3 * (ends[s] as number);
      const j = 3 * (ends[s + 1] as number);
      const dx = (x[j] as number) - (x[i] as number);
      const dy = (x[j + 1] as number) - (x[i + 1] as number);
      const dz = (x[j + 2] as number) - (x[i + 2] as number);
      const length = Math.sqrt(dx * dx + dy * dy + dz * dz);
      const pull = (length - (numbers[s] as number)) / (length * (wi + wj + (numbers[s + 1] as number)));
      x[i] = (x[i] as number) + wi * pull * dx;
      x[i + 1] = (x[i + 1] as number) + wi * pull * dy;
      x[i + 2] = (x[i + 2] as number) + wi * pull * dz;
      x[j] = (x[j] as number) - wj * pull * dx;
      x[j + 1] = (x[j + 1] as number) - wj * pull * dy;
      x[j + 2] = (x[j + 2] as number) - wj * pull * dz;
    }
  }

  return () => {
    for (let substep = 0; substep < substeps; substep++) {
      before.set(x);
      for (let node = 0, i = 0; node < count; node++, i += 3) {
        if (w[node] === 0) continue;
        x[i] = (x[i] as number) + h * (v[i] as number);
        x[i + 1] = (x[i + 1] as number) + h * (v[i + 1] as number);
        x[i + 2] = (x[i + 2] as number) + h * ((v[i + 2] as number) - 9.81 * h);
      }
      project();
      for (let i = 0; i < x.length; i++) v[i] = ((x[i] as number) - (before[i] as number)) / h;
    }
  };
}

export function xpbdSpeed(): void {
  const lab = sheet({ method: "xpbd", substeps: 40 });
  const step = plainXpbd(lab.results().runs[0]?.state as Record<string, number[]>, 40);
  const theirs = () => {
    for (let frame = 0; frame < 10; frame++) step();
  };
  const round = (): [number, number] => [timed(() => lab.step(10)), timed(theirs)];
  round();
  const { ratio, figure } = inRounds(round, "ms");
  report("XPBD on 64 × 64 cloth: plain JavaScript over ours", figure, "1.5× or more", ratio >= 1.5);
}

export async function bytesPerVertex(): Promise<void> {
  for (const params of [{ method: "xpbd" }, { factored: false, dt: 0.001 }, { factored: true }] as Params[]) {
    const bytes: number[] = [];
    for (const resolution of [64, 128]) {
      // Memory never shrinks, so each gets a module of its own.
      await loadEngine(readFileSync("pkg/timestep_bg.wasm"));
      const empty = memoryInUse();
      sheet({ ...params, resolution }).step(2);
      bytes.push((memoryInUse() - empty) / resolution ** 2);
    }
    const [small = 0, large = 0] = bytes;
    const figure = `${small.toFixed(0)} and ${large.toFixed(0)} bytes`;
    report(
      `Memory for each of 64² and 128² vertices, ${JSON.stringify(params)}`,
      figure,
      "within 1.25×",
      large < 1.25 * small,
    );
  }
}
