// Boids beside plain JavaScript, and how boids, plants and motion files scale.

import { Lab } from "../www/api/lab.js";
import { plainFlock } from "./plain-flock.js";
import { inRounds, report, timed } from "./report.js";

function flock(boids: number): Lab {
  const lab = new Lab({ scene: "flock", params: { boids } });
  lab.step(150);
  return lab;
}

export function flockSpeed(): void {
  const lab = flock(10_000);
  const steps = 20;
  const round = (): [number, number] => {
    const step = plainFlock(lab.results().runs[0]?.state as unknown as Parameters<typeof plainFlock>[0]);
    const theirs = () => {
      for (let count = 0; count < steps; count++) step();
    };
    return [(1000 * timed(() => lab.step(steps))) / steps, (1000 * timed(theirs)) / steps];
  };
  round();
  const { ratio, figure } = inRounds(round, "µs a step");
  report("10,000 boids: plain JavaScript on a grid over ours", figure, "2× or more", ratio >= 2);
}

function flying(boids: number): () => void {
  const lab = flock(boids);
  return () => lab.step(10);
}

/** From its rules to the grown plant, bent by the wind. */
function growing(segments: number): () => void {
  const params = { rules: "F -> F[+F]F[-F]F[+F]F[-F]FF", depth: Math.log10(segments), growth: 1000, wind: 5 };
  return () => {
    const lab = new Lab({ scene: "plant", params });
    lab.step(20);
    lab.free();
  };
}

/** Reading the file, and playing all of it. */
function playing(frames: number): () => void {
  const joint = "JOINT a\n{\nOFFSET 0 1 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n";
  const row = (frame: number) =>
    Array.from({ length: 60 }, (_, i) => (20 * Math.sin(frame / 9 + i)).toFixed(4)).join(" ");
  const head = `HIERARCHY\n${joint.repeat(20).replace("JOINT", "ROOT")}${"}\n".repeat(20)}MOTION\nFrames: ${frames}\nFrame Time: 0.01\n`;
  const file = head + Array.from({ length: frames }, (_, frame) => row(frame)).join("\n");
  return () => {
    const lab = new Lab(file);
    lab.step(frames - 1);
    lab.free();
  };
}

export function motionScaling(): void {
  for (const [what, count, work] of [
    ["boids", 10_000, flying],
    ["segments", 10_000, growing],
    ["frames of a BVH file", 1000, playing],
  ] as const) {
    const few = work(count);
    const many = work(10 * count);
    const { ratio, figure } = inRounds(() => [timed(few), timed(many)], "ms");
    report(`Ten times ${count.toLocaleString("en")} ${what}: time`, figure, "at most 13×", ratio <= 13);
  }
}
