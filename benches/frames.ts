// What a frame of each default scene costs in the page, at its declared speed and with all its painting.

import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { catalog } from "../www/api/lab.js";
import type { Results, TimestepLabElement } from "../www/api/types.js";
import { report } from "./report.js";

const SECONDS = 3;
const BUDGET = 1000 / 60;

/**
 * In the page. It plays, and adds up the time in the lab's own callbacks. That is given in milliseconds for each
 * frame that the simulated time should have taken, so a lab that falls behind is charged for it.
 */
async function costOf([scene, rate, seconds]: readonly [string, number, number]): Promise<number> {
  const [lab, request] = [document.querySelector("timestep-lab") as TimestepLabElement, window.requestAnimationFrame];
  lab.experiment = { scene };
  await new Promise(request);
  let [spent, frames] = [0, 0];
  window.requestAnimationFrame = (callback) =>
    request((now) => {
      const started = performance.now();
      callback(now);
      [spent, frames] = [spent + performance.now() - started, frames + 1];
    });
  lab.play();
  await new Promise((done) => setTimeout(done, 1000 * seconds));
  window.requestAnimationFrame = request;
  lab.pause();
  const { samples, status } = lab.results().runs[0] as Results["runs"][number];
  return spent / (status === "ok" ? Math.min((60 * Number(samples.t?.at(-1))) / rate, frames) : frames);
}

export async function frameCosts(): Promise<void> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  await page.goto(pathToFileURL("dist/lab.html").href);
  await page.locator("timestep-lab").evaluate((lab: TimestepLabElement) => lab.ready);
  const costs: [string, number][] = [];
  for (const { id, clock, view } of catalog().scenes)
    costs.push([id, await page.evaluate(costOf, [id, clock.pace * view.speed, SECONDS] as const)]);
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
