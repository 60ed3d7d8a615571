// The fluid's projection beside a plain loop of over-relaxation, and what a finer grid costs.

import { memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";
import { inRounds, type Pair, report, timed } from "./report.js";

/** In 1/s. */
const DIVERGENCE = 1e-4;

/** The lid crosses one cell in a step. */
function cavity(cells: number, stepping: string): Lab {
  const params = { cells, stepping, dt: 1 / cells, reynolds: 5000, tolerance: DIVERGENCE };
  return new Lab({ scene: "flow", params });
}

/** What flows out of each cell, with a border of zeros. A centre is the mean of two faces, and the first face is shut. */
function outflows(lab: Lab, cells: number): Float64Array {
  const { u, v } = (lab.results().runs[0]?.state ?? {}) as Record<"u" | "v", number[]>;
  const outflow = new Float64Array((cells + 2) ** 2);
  const below = new Float64Array(cells);
  for (let y = 0; y < cells; y++) {
    for (let x = 0, left = 0; x < cells; x++) {
      const right = 2 * (u[y * cells + x] as number) - left;
      const above = 2 * (v[y * cells + x] as number) - (below[x] as number);
      outflow[(y + 1) * (cells + 2) + x + 1] = right - left + above - (below[x] as number);
      [left, below[x]] = [right, above];
    }
  }
  return outflow;
}

/** With the best factor for a closed box. The border of `pressure` stays zero. */
function overRelax(pressure: Float64Array, outflow: Float64Array, cells: number): void {
  const kept = (1 + Math.cos(Math.PI / cells)) / 2;
  const omega = 2 / (1 + Math.sqrt(1 - kept * kept));
  const up = cells + 2;
  for (let largest = Infinity; largest * cells > DIVERGENCE; ) {
    largest = 0;
    for (let y = 1; y <= cells; y++) {
      const inRow = y === 1 || y === cells ? 3 : 4;
      for (let x = 1, i = y * up + 1; x <= cells; x++, i++) {
        const neighbours = x === 1 || x === cells ? inRow - 1 : inRow;
        const around =
          (pressure[i + 1] as number) +
          (pressure[i - up] as number) +
          (pressure[i + up] as number) -
          (outflow[i] as number);
        const residual = around - neighbours * (pressure[i] as number) + (pressure[i - 1] as number);
        pressure[i] = (pressure[i] as number) + (omega / neighbours) * residual;
        if (Math.abs(residual) > largest) largest = Math.abs(residual);
      }
    }
  }
}

/** Both solve the same run of problems, each from its own last pressure. */
export function projectionSpeed(): void {
  const cells = 256;
  const lab = cavity(cells, "terms");
  const pressure = new Float64Array((cells + 2) ** 2);
  lab.step(4 * 2 * cells);
  const round = (): Pair => {
    lab.step(3);
    const outflow = outflows(lab, cells);
    return [1000 * timed(() => lab.step(1)), 1000 * timed(() => overRelax(pressure, outflow, cells))];
  };
  round();
  const { ratio, figure } = inRounds(round, "µs");
  report("Projection at 256 × 256: plain SOR's time over ours", figure, "10× or more", ratio >= 10);
}

export function gridScaling(): void {
  for (const cells of [64, 128]) {
    const microsecondsPerStep = (side: number, steps: number) => {
      const lab = cavity(side, "fixed");
      lab.step(side);
      return () => (1000 * timed(() => lab.step(steps))) / steps;
    };
    const coarse = microsecondsPerStep(cells, 64);
    const fine = microsecondsPerStep(4 * cells, 4);
    const { ratio, figure } = inRounds(() => [coarse(), fine()], "µs a step");
    report(`A fluid on ${4 * cells}² cells over one on ${cells}²: time`, figure, "at most 24×", ratio <= 24);
  }
}

export function bytesPerCell(): void {
  const cells = 512;
  cavity(cells, "fixed").step(20);
  const bytes = memoryInUse() / cells ** 2;
  report(
    "Memory for each cell of a fluid, at the module's peak",
    `${bytes.toFixed(0)} bytes`,
    "under 200",
    bytes < 200,
  );
}
