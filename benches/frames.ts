// What a frame of each default scene costs in the page, against a fixed reference loop in the same run.
//
// BASELINE names another built site to compare with, and SCENES the ids of the only scenes to play, with commas between.

import { max, mean, median, sum } from "d3-array";
import { chromium } from "playwright-core";
import { catalog } from "../www/api/lab.js";
import { report } from "./report.js";
import { type Cost, ScriptedPage } from "./scripted-page.js";

/** The frames in which the browser compiles a scene's code, which are not counted. */
const WARM_UP_FRAMES = 30;
/** The sites take turns, since a shared machine's pace wanders. */
const ROUNDS = 3;
const FRAMES_PER_ROUND = 40;
/** The most that a frame may cost, in reference loops. That is half of 1/60 s where a loop takes 28 ms. */
const MAX_COST = 0.3;
/** Two plays of the same site differ by up to this factor. */
const NOISE_RATIO = 1.15;
const SCENES_LISTED = 12;

/** Frames follow each other at once. WebGL is off, since without a graphics card it is emulated in software. */
const BROWSER_FLAGS = ["--disable-frame-rate-limit", "--disable-gpu-vsync", "--disable-3d-apis"];

interface SceneCosts {
  id: string;
  /** The cost of a frame on each site, in reference loops. */
  costs: Cost[];
  referenceMs: number;
}

/** Plays a scene on every site that has it. `rate` is its declared simulated time per second. */
async function measure(allPages: ScriptedPage[], id: string, rate: number): Promise<SceneCosts> {
  const sites = [];
  for (const page of allPages) {
    if (await page.start(id)) sites.push({ page, rounds: [await page.play(WARM_UP_FRAMES)], start: await page.time() });
  }

  const references: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    references.push(await (allPages[0] as ScriptedPage).timeReferenceLoop());
    for (const { page, rounds, start } of sites) {
      // A scene that has finished within the warm-up starts again in each round.
      if (start === undefined) await page.start(id);
      rounds.push(await page.play(FRAMES_PER_ROUND));
    }
  }
  const referenceMs = Number(mean(references));

  // A lab that covers less simulated time than it declares, or than the other site does, is charged for the rest.
  const covered = await Promise.all(sites.map(async ({ page, start }) => Number(await page.time()) - Number(start)));
  const due = Number(max([(rate * ROUNDS * FRAMES_PER_ROUND) / 60, ...covered]));
  const costs = sites.map(({ rounds }, site) => {
    const counted = rounds.slice(1).filter(({ frames }) => frames > 0);
    const slowdown = due / Number(covered[site]) || 1;
    const scale = slowdown / sum(counted, ({ frames }) => frames) / referenceMs;
    return { own: scale * sum(counted, ({ own }) => own), total: scale * sum(counted, ({ total }) => total) };
  });
  return { id, costs, referenceMs };
}

function reportCosts(scenes: SceneCosts[]): void {
  const costs = scenes.map(({ id, costs }) => ({ id, cost: Number(costs[0]?.own) })).sort((a, b) => b.cost - a.cost);
  const figure = costs.slice(0, SCENES_LISTED).map(({ id, cost }) => `${id} ${cost.toFixed(2)}`);
  const loopMs = Number(median(scenes, ({ referenceMs }) => referenceMs));
  report(
    `A frame of the most expensive default scenes, in reference loops of ${loopMs.toFixed(1)} ms`,
    figure.join(", "),
    `under ${MAX_COST}`,
    costs.every(({ cost }) => cost < MAX_COST),
  );
}

function reportComparison(scenes: SceneCosts[], baseline: string): void {
  const pairs = scenes.flatMap(({ id, costs: [now, before] }) =>
    now && before ? [{ id, now, before, ratio: now.own / before.own }] : [],
  );
  const change = (from: number, to: number) => `${from.toFixed(3)} → ${to.toFixed(3)} (${(to / from).toFixed(2)}×)`;
  const rows = pairs
    .sort((a, b) => b.ratio - a.ratio)
    .map(
      ({ id, now, before }) =>
        `${id.padEnd(14)} ${change(before.own, now.own)}; with the browser's painting ${change(before.total, now.total)}`,
    );
  report(
    `A frame of each default scene in ${baseline} and in dist, in reference loops`,
    rows.join("\n  "),
    `none dearer, within the ${NOISE_RATIO}× by which runs differ`,
    pairs.every(({ ratio }) => ratio < NOISE_RATIO),
  );
}

export async function frameCosts(): Promise<void> {
  const { BASELINE, SCENES, CHROMIUM } = process.env;
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: BROWSER_FLAGS });
  const pages = [await ScriptedPage.open(browser, "dist")];
  if (BASELINE) pages.push(await ScriptedPage.open(browser, BASELINE));
  // The first call of the loop compiles it.
  await pages[0]?.timeReferenceLoop();

  const scenes: SceneCosts[] = [];
  for (const { id, clock, view } of catalog().scenes) {
    if (!SCENES || SCENES.split(",").includes(id)) scenes.push(await measure(pages, id, clock.pace * view.speed));
  }
  await browser.close();

  reportCosts(scenes);
  if (BASELINE) reportComparison(scenes, BASELINE);
}
