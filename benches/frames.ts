// What a frame of each default scene costs in the page, at its declared speed and with all its painting.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { catalog } from "../www/api/lab.js";
import type { TimestepLabElement } from "../www/api/types.js";
import { report } from "./report.js";

const [HERTZ, FRAMES] = [60, 180];
const BUDGET = 1000 / HERTZ;

/** In the page. Each frame takes the steps that are due, and paints. It gives the mean, in milliseconds. */
async function costOf([scene, stepsInFrame, frames]: readonly [string, number, number]): Promise<number> {
  const lab = document.querySelector("timestep-lab") as TimestepLabElement;
  lab.experiment = { scene };
  let [spent, due] = [0, 0];
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const [steps, started] = [Math.floor(due + stepsInFrame), performance.now()];
    due += stepsInFrame - steps;
    if (steps > 0) lab.step(steps);
    spent += performance.now() - started;
  }
  return spent / frames;
}

export async function frameCosts(): Promise<void> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(pathToFileURL("dist/lab.html").href);
  await page.locator("timestep-lab").evaluate((lab: TimestepLabElement) => lab.ready);
  const costs: [string, number][] = [];
  for (const { id, clock, view } of catalog().scenes)
    costs.push([id, await page.evaluate(costOf, [id, (clock.pace * view.speed) / clock.dt / HERTZ, FRAMES] as const)]);
  await browser.close();
  costs.sort((a, b) => b[1] - a[1]);
  const figure = costs.slice(0, 12).map(([id, cost]) => `${id} ${((100 * cost) / BUDGET).toFixed(0)}%`);
  report(
    "The dearest default scenes, as shares of a frame at 60 Hz",
    figure.join(", "),
    "under 50%",
    costs.every(([, cost]) => cost < BUDGET / 2),
  );
}
