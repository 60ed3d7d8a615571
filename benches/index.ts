// `npm run bench`. Timings are medians of interleaved rounds, since a shared machine's pace wanders.

import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { median } from "d3-array";
import { loadEngine, memoryInUse } from "../www/api/engine.js";
import { Lab } from "../www/api/lab.js";

const ROUNDS = 7;

function shipped(pattern: RegExp): Buffer<ArrayBuffer> {
  return readFileSync(`dist/assets/${readdirSync("dist/assets").find((name) => pattern.test(name))}`);
}

function report(what: string, figure: string, goal: string, isMet: boolean): void {
  console.log(`${what}\n  ${figure}\n  goal: ${goal}; ${isMet ? "met" : "NOT MET"}\n`);
  if (!isMet) process.exitCode = 1;
}

function weight(): void {
  const [script = 0, wasm = 0] = [/^timestep-.*\.js$/, /\.wasm$/].map((name) => gzipSync(shipped(name)).length / 1000);
  const figure = `${script.toFixed(0)} KB + ${wasm.toFixed(0)} KB = ${(script + wasm).toFixed(0)} KB`;
  report("Script plus wasm, gzipped", figure, "under 300 KB", script + wasm < 300);
}

function memory(): void {
  const mebibytes = (bytes: number) => (bytes / 2 ** 20).toFixed(1);
  const levels = (what: string, work: () => void) => {
    const sizes = [1, 2, 3, 4].map(() => {
      work();
      return memoryInUse();
    });
    report(what, `${sizes.map(mebibytes).join(", ")} MiB`, "level", sizes[1] === sizes[3]);
  };
  const atoms = new Lab({ scene: "lennard-jones", params: { atoms: 1000 } });
  levels("Memory after 500, 1,000, 1,500 and 2,000 resets of 1,000 atoms", () => {
    for (let reset = 0; reset < 500; reset++) {
      atoms.step(2);
      atoms.reset();
    }
  });
  const springs = new Lab({ scene: "oscillator", params: { dt: 0.002 }, runs: [{}, { integrator: "verlet" }] });
  levels("Memory after 1, 2, 3 and 4 hours of two springs at 500 steps a second", () => springs.step(1_800_000));
}

function atomSpeed(): void {
  const labs = [1000, 10_000].map((atoms) => {
    const lab = new Lab({ scene: "lennard-jones", params: { atoms, density: 0.7, target_temperature: 1, dt: 0.005 } });
    // Melts the lattice, and lets the compiler warm up.
    lab.step(400);
    return { lab, atoms };
  });
  const rounds = Array.from({ length: ROUNDS }, () => {
    return labs.map(({ lab, atoms }) => {
      const started = performance.now();
      lab.step(2e6 / atoms);
      return 2e6 / ((performance.now() - started) / 1000);
    }) as [small: number, large: number];
  });
  const [small, large] = [0, 1].map((size) => (Number(median(rounds, (round) => round[size])) / 1e6).toFixed(2));
  const ratio = Number(median(rounds, ([small, large]) => small / large));
  const figure = `${small} and ${large} million; an atom costs ${ratio.toFixed(2)}× as much in the larger box`;
  report("Atom-steps per second at 1,000 and 10,000 atoms", figure, "within 1.5×", ratio < 1.5 && ratio > 1 / 1.5);
}

await loadEngine(shipped(/\.wasm$/));
console.log(`Node ${process.versions.node} on ${cpus()[0]?.model}\n`);
weight();
memory();
atomSpeed();
