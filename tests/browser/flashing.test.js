// WCAG 2.3.1: what flashes more than three times a second must cover under a quarter of any patch
// of 341 × 256 pixels. Measured on the painted pixels, on a full-HD screen.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openLesson } from "./support.js";

/**
 * Plays for a second, and returns the largest share of a patch in which pixels made at least
 * `swings` changes of direction: of 0.1 in relative luminance, or in and out of saturated red.
 */
function flashingShare(lab, { frames, swings }) {
  const waiting = [];
  const realFrames = window.requestAnimationFrame;
  window.requestAnimationFrame = (callback) => waiting.push(callback);
  const showFrame = (number) => waiting.splice(0).map((callback) => callback((1000 * number) / frames));
  lab.play();
  showFrame(0);
  const canvases = [...lab.shadowRoot.querySelectorAll(".stage canvas")];
  const { width, height } = lab.getBoundingClientRect();
  const screen = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const [w, h] = [screen.canvas.width, screen.canvas.height];
  const linear = Array.from({ length: 256 }, (_, v) =>
    v <= 10 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4,
  );
  const [extreme, heading, count, wasRed] = Array.from({ length: 4 }, () => new Float32Array(w * h));
  for (let frame = 0; frame <= frames; frame++) {
    for (const canvas of canvases) {
      const [box, origin] = [canvas.getBoundingClientRect(), lab.getBoundingClientRect()];
      screen.drawImage(canvas, Math.round(box.x - origin.x), Math.round(box.y - origin.y));
    }
    const { data } = screen.getImageData(0, 0, w, h);
    for (let i = 0; i < w * h; i++) {
      const [r, g, b] = [linear[data[4 * i]], linear[data[4 * i + 1]], linear[data[4 * i + 2]]];
      const [luminance, isRed] = [0.2126 * r + 0.7152 * g + 0.0722 * b, Number(r > 0.7 * (r + g + b))];
      const change = luminance - extreme[i];
      const turns = frame > 0 && Math.abs(change) >= 0.1 && Math.sign(change) !== heading[i];
      if (turns) heading[i] = Math.sign(change);
      if (frame === 0 || Math.sign(change) === heading[i]) extreme[i] = luminance;
      if (turns || (frame > 0 && isRed !== wasRed[i])) count[i] += 1;
      wasRed[i] = isRed;
    }
    showFrame(frame + 1);
  }
  lab.pause();
  window.requestAnimationFrame = realFrames;
  showFrame(frames + 2);
  // A summed-area table gives every patch at once.
  const sums = Array.from({ length: h + 1 }, () => new Int32Array(w + 1));
  let worst = 0;
  for (let y = 1; y <= h; y++) {
    for (let x = 1; x <= w; x++) {
      sums[y][x] = Number(count[(y - 1) * w + x - 1] >= swings) + sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
      const [left, top] = [Math.max(x - 341, 0), Math.max(y - 256, 0)];
      worst = Math.max(worst, sums[y][x] - sums[top][x] - sums[y][left] + sums[top][left]);
    }
  }
  return worst / (341 * 256);
}

const gears = (params, runs) => ({ scene: "gears", params, runs, view: { plots: [] } });

// Teeth and gaps change places at every flash, or the stripes jump about.
const HARSHEST = [
  gears({ teeth: 20, strobe_rate: 20, speed: 0.5 }),
  gears({ teeth: 3, strobe_rate: 12, speed: 2, ratio: 1 }),
  gears({ teeth: 12, strobe_rate: 10, speed: 5.4167, ratio: 5 }),
  gears({ teeth: 20, strobe_rate: 15, speed: 7.875, ratio: 100 }),
  gears({ teeth: 400, strobe_rate: 20, speed: 0.025, ratio: 1000 }),
  gears({ teeth: 12, strobe_rate: 20, speed: 10.833, ratio: 1 }, Array(6).fill({})),
  { scene: "oscillator", params: { integrator: "verlet", stiffness: 400, dt: 0.0999, mass: 1, x0: 0.3 } },
  {
    scene: "oscillator",
    params: { integrator: "verlet", mass: 10, stiffness: 4000, dt: 0.1, x0: 0.3 },
    runs: Array(6).fill({}),
  },
  { scene: "oscillator", params: { mass: 10, stiffness: 1e4, gravity: 1, x0: 1.5, dt: 0.001 } },
  { scene: "oscillator", params: { mass: 10, x0: 1.5, stiffening: 1e4, dt: 0.001 }, runs: Array(3).fill({}) },
  // Just slow enough to be drawn boldly.
  { scene: "oscillator", params: { mass: 10, stiffness: 1130, x0: 1.5 } },
  { scene: "oscillator", params: { mass: 10, stiffness: 1130, x0: 1.5 }, runs: Array(6).fill({}) },
  { scene: "oscillator", params: { integrator: "euler", mass: 10, stiffness: 400, dt: 0.3 }, view: { speed: 4 } },
  // Waves that are just slow enough to be drawn boldly, and some that are too fast.
  { scene: "ripples", params: { source: "dippers", frequency: 4.6 }, view: { plots: [], time: 2 } },
  { scene: "ripples", params: { source: "dippers", frequency: 2 }, view: { plots: [], time: 4, speed: 4 } },
];

for (const colorScheme of ["light", "dark"]) {
  test(`nothing flashes, in the ${colorScheme} theme`, async (t) => {
    const lab = await openLesson(t, "gears", { colorScheme, viewport: { width: 1920, height: 1080 } });
    const shares = [];
    for (const experiment of HARSHEST) {
      await lab.load(experiment);
      await lab.settle();
      // Over three flashes is seven changes; twenty frames are a second at 20 Hz.
      shares.push(await lab.element.evaluate(flashingShare, { frames: 20, swings: 7 }));
    }
    t.diagnostic(`shares of a patch: ${shares.map((share) => share.toFixed(2)).join(" ")}`);
    assert.ok(Math.max(...shares) < 0.25 && shares[0] > 0, String(shares));
  });
}

test("a lab starts paused; with reduced motion, pulling an atom runs it only while held", async (t) => {
  const lab = await openLesson(t, "phases", { reducedMotion: "reduce" });
  await lab.settle();
  assert.equal((await lab.call("results")).runs[0].steps, 0);
  await lab.drag(30, 0);
  await lab.settle();
  assert.equal(await lab.find(".play").innerText(), "Play");
});
