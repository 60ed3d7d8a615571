// The free lab of a built site, in a page whose frames and clocks a benchmark controls.

import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, CDPSession, Page } from "playwright-core";
import type { Results, TimestepLabElement } from "../www/api/types.js";

/** The processor time of the page's main thread, in milliseconds. */
export interface Cost {
  /** In scripts, the core, styles and layout. */
  own: number;
  /** In everything, with the browser's painting of the canvases, which a graphics card would take over. */
  total: number;
}

interface Script {
  /** The time that the page's clocks show, in milliseconds. */
  now: number;
  /** The callbacks that wait for the next frame. */
  callbacks: FrameRequestCallback[];
  requestRealFrame: typeof requestAnimationFrame;
}

declare const window: Window & { script: Script };

/**
 * In the page. Time stands still within a frame, so the lab never cuts its physics short or skips a picture to keep to
 * a budget. It does the same work on any machine.
 */
function takeOverTime(): void {
  const script: Script = { now: 0, callbacks: [], requestRealFrame: requestAnimationFrame.bind(window) };
  const date = Date.now();
  script.now = performance.now();
  window.script = script;
  window.requestAnimationFrame = (callback) => script.callbacks.push(callback);
  performance.now = () => script.now;
  Date.now = () => date + script.now;
}

/** In the page. Shows frames at 60 Hz by the page's clocks, and returns how many of them the lab wanted. */
async function showFrames(count: number): Promise<number> {
  const { script } = window;
  for (let frame = 0; frame < count; frame++) {
    if (script.callbacks.length === 0) return frame;
    await new Promise<void>((done) =>
      script.requestRealFrame(() => {
        script.now += 1000 / 60;
        for (const callback of script.callbacks.splice(0)) callback(script.now);
        done();
      }),
    );
  }
  return count;
}

/** In the page. Fixed arithmetic on an array that fits the cache. Changing it changes the unit of every figure. */
function referenceLoop(): Promise<number> {
  return new Promise((done) =>
    window.script.requestRealFrame(() => {
      const values = new Float64Array(4096).map((_, i) => i);
      for (let sweep = 0; sweep < 2000; sweep++) {
        for (let i = 1; i < values.length; i++)
          values[i] = Math.sqrt(1 + (values[i] as number) + (values[values.length - i] as number));
      }
      done(values[1] as number);
    }),
  );
}

export class ScriptedPage {
  #page: Page;
  #devTools: CDPSession;

  private constructor(page: Page, devTools: CDPSession) {
    this.#page = page;
    this.#devTools = devTools;
  }

  static async open(browser: Browser, site: string): Promise<ScriptedPage> {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
    await page.goto(pathToFileURL(resolve(site, "lab.html")).href);
    await page.evaluate(async () => {
      await (document.querySelector("timestep-lab") as TimestepLabElement).ready;
      await document.fonts.ready;
    });
    await page.evaluate(takeOverTime);
    const devTools = await page.context().newCDPSession(page);
    await devTools.send("Performance.enable", { timeDomain: "threadTicks" });
    return new ScriptedPage(page, devTools);
  }

  /** Starts a scene with its defaults. Returns false if the site has no such scene. */
  start(scene: string): Promise<boolean> {
    return this.#page.evaluate((scene) => {
      const lab = document.querySelector("timestep-lab") as TimestepLabElement;
      lab.pause();
      try {
        lab.experiment = { scene };
      } catch {
        return false;
      }
      lab.play();
      return true;
    }, scene);
  }

  /** Plays for some frames, or until the lab stops by itself. */
  async play(count: number): Promise<Cost & { frames: number }> {
    const before = await this.#spent();
    const frames = await this.#page.evaluate(showFrames, count);
    const after = await this.#spent();
    return { own: after.own - before.own, total: after.total - before.total, frames };
  }

  /** The simulated time that has been reached, or nothing if the run has ended. */
  time(): Promise<number | undefined> {
    return this.#page.evaluate(() => {
      const lab = document.querySelector("timestep-lab") as TimestepLabElement;
      const { samples, status } = lab.results().runs[0] as Results["runs"][number];
      return status === "ok" ? Number(samples.t?.at(-1)) : undefined;
    });
  }

  /** The processor time of the reference loop, in milliseconds. */
  async timeReferenceLoop(): Promise<number> {
    const before = await this.#spent();
    await this.#page.evaluate(referenceLoop);
    return (await this.#spent()).own - before.own;
  }

  async #spent(): Promise<Cost> {
    const { metrics } = await this.#devTools.send("Performance.getMetrics");
    const milliseconds = (name: string) => 1000 * Number(metrics.find((metric) => metric.name === name)?.value);
    const own = milliseconds("ScriptDuration") + milliseconds("RecalcStyleDuration") + milliseconds("LayoutDuration");
    return { own, total: milliseconds("TaskDuration") };
  }
}
