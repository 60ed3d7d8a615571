// Videos of a run, read back with FFmpeg.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ExportForm } from "./export-form.js";
import { framesOf, probe } from "./ffmpeg.js";
import { flashingShare, MAX_FLASHING_SHARE } from "./flashes.js";
import { assertAccessible, openLesson, PHONE } from "./support.js";

const SMALL = { width: 640, height: 360 };

async function record(lab, choices) {
  const form = await ExportForm.open(lab, "Video");
  await form.fill({ ...SMALL, ...choices });
  return form.save();
}

/** The middle of the columns that have much of the first run's orange, which are those of the spring's block. */
function blockCentre(frame, width) {
  const counts = new Array(width).fill(0);
  for (let pixel = 0; pixel < frame.length / 4; pixel++) {
    if (frame[4 * pixel] - frame[4 * pixel + 2] > 100) counts[pixel % width] += 1;
  }
  const half = Math.max(...counts) / 2;
  return (counts.findIndex((count) => count > half) + counts.findLastIndex((count) => count > half)) / 2;
}

/** Runs in a page. Its clock leaps whenever it is read, so that every time budget is spent after one step. */
function slowDown() {
  let now = Date.now();
  Date.now = () => {
    now += 100;
    return now;
  };
}

/** Runs in a page, and makes its encoder refuse the codecs whose names match. */
function refuseCodecs(pattern) {
  const ask = VideoEncoder.isConfigSupported;
  VideoEncoder.isConfigSupported = async (config) =>
    new RegExp(pattern).test(config.codec) ? { supported: false, config } : ask(config);
}

/** Runs in a page, and collects the texts that are painted from now on. */
function collectTexts() {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.painted = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    window.painted.push(text);
    fillText.call(this, text, ...place);
  };
}

test("on a slow device, each frame of a video shows its own moment, with the edits, and the lab is untouched", async (t) => {
  const lab = await openLesson(t, "springs");
  // The period is 1 s, until the spring is softened at the far end of the first swing. It is then 2 s.
  const params = { mass: 1, stiffness: 4 * Math.PI ** 2, damping: 0, x0: 1, v0: 0, dt: 0.002, integrator: "rk4" };
  const exact = (time) => (time < 0.5 ? Math.cos(2 * Math.PI * time) : -Math.cos(Math.PI * (time - 0.5)));
  await lab.load({ scene: "oscillator", params, view: { plots: [], controls: ["stiffness"] } });
  await lab.call("step", 250);
  await lab.type("stiffness", String(Math.PI ** 2));
  await lab.call("step", 100);
  const before = [await lab.experiment(), await lab.call("results")];

  await lab.page.evaluate(slowDown);
  const { name, path } = await record(lab, { length: 1.5, lettering: "Small" });
  const { container, codec, ...measures } = probe(path);
  const hasH264 = await lab.page.evaluate(
    async (size) => (await VideoEncoder.isConfigSupported({ codec: "avc1.64001f", ...size })).supported,
    SMALL,
  );
  assert.deepEqual([name, codec], hasH264 ? ["oscillator.mp4", "h264"] : ["oscillator.webm", "vp9"]);
  assert.match(container, hasH264 ? /mp4/ : /webm/);
  assert.deepEqual(measures, { ...SMALL, frames: 45, seconds: 1.5 });

  const centres = framesOf(path).map((frame) => blockCentre(frame, SMALL.width));
  const amplitude = (centres[0] - centres[15]) / 2;
  assert.ok(amplitude > 40, String(centres));
  for (const [frame, centre] of centres.entries()) {
    const shown = 1 + (centre - centres[0]) / amplitude;
    // One frame early or late would be out by up to 0.2.
    assert.ok(Math.abs(shown - exact(frame / 30)) < 0.03, `frame ${frame} shows x = ${shown}`);
  }
  assert.deepEqual([await lab.experiment(), await lab.call("results")], before);
});

test("without H.264 a video is WebM, in the page's theme, and it ends a second after its run diverges", async (t) => {
  const lab = await openLesson(t, "springs", { colorScheme: "dark" });
  await lab.page.evaluate(refuseCodecs, "^avc");
  await lab.load({ scene: "oscillator", params: { integrator: "euler", mass: 1, stiffness: 100, dt: 0.1 } });
  // The energy doubles at each step, so it overflows before step 1,030, which is frame 3 at this speed.
  const { name, path } = await record(lab, { length: 60, speed: 1000, "frame-rate": "25" });
  const { container, frames } = probe(path);
  assert.deepEqual([name, container], ["oscillator.webm", "matroska,webm"]);
  assert.ok(frames > 25 && frames <= 3 + 25, String(frames));
  assert.match(await lab.find(".tray").innerText(), /Every run had stopped, so the video ends after 1\.\d+ s/);
  assert.ok(framesOf(path)[0][0] < 50);
});

test("a video names its runs and its times, and shows nothing that is hidden, withheld or still to be predicted", async (t) => {
  const lab = await openLesson(t, "springs");
  const runs = [{ label: "Light" }, { label: "Heavy", mass: 3 }];
  const experiment = { scene: "oscillator", params: { damping: 0.731, dt: 0.01 }, runs };
  const view = { readouts: ["x", "energy"], plots: ["x"] };
  await lab.page.evaluate(collectTexts);
  const textsOf = async (restrictions) => {
    await lab.load({ ...experiment, view, ...restrictions });
    await lab.page.evaluate(() => window.painted.splice(0));
    await record(lab, { start: 2, length: 0.12, "frame-rate": "25" });
    return (await lab.page.evaluate(() => window.painted)).join("\n");
  };

  assert.doesNotMatch(await textsOf({}), /^Energy \d/m);
  await lab.page.getByRole("button", { name: "Skip" }).click();
  const open = await textsOf({});
  assert.match(open, /^Light$.*^Heavy$/ms);
  assert.deepEqual(open.match(/^t = 2\S+/gm), ["t = 2.00", "t = 2.04", "t = 2.08"]);
  assert.match(open, /^Energy \d/m);

  const restricted = await textsOf({ hide: ["damping"], withhold: ["readout:energy"] });
  assert.doesNotMatch(restricted, /^Energy \d|0\.731/m);
  // The hidden value is in force all the same.
  const lastPosition = (texts) => texts.match(/^\D+ −?\d\.\d+ m$/gm).at(-1);
  assert.equal(lastPosition(restricted), lastPosition(open));
});

test("the first lesson's own video is saved without a warning of flashes", async (t) => {
  const lab = await openLesson(t, "springs");
  assert.equal(probe((await record(lab, { length: 2 })).path).frames, 60);
});

test("a video that would flash on a full screen is held back, and one that would not is saved", async (t) => {
  const lab = await openLesson(t, "gears");
  const shareOf = (path) => flashingShare(framesOf(path), SMALL.width, SMALL.height, 1920 / SMALL.width);
  const oneSecond = { ...SMALL, length: 1, "frame-rate": "25" };
  const view = { plots: [] };

  // The stripes jump about at every flash of the strobe.
  await lab.load({ scene: "gears", params: { teeth: 3, strobe_rate: 12, speed: 2, ratio: 1 }, view });
  const calm = shareOf((await record(lab, oneSecond)).path);
  assert.ok(calm > 0 && calm < MAX_FLASHING_SHARE, String(calm));

  // At this speed the atoms of a dense fluid are somewhere else in every frame.
  await lab.load({ scene: "lennard-jones", params: { target_temperature: 3, density: 0.5 }, view });
  const form = await ExportForm.open(lab, "Video");
  await form.fill({ ...oneSecond, speed: 8 });
  await form.submit();
  await lab.element.getByText("This video has not been saved").waitFor();
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.press("Save it anyway")]);
  assert.ok(shareOf(await file.path()) > MAX_FLASHING_SHARE);
});

test("the video's form refuses what is past its limits, and a video is cancelled by keyboard on a phone", async (t) => {
  const lab = await openLesson(t, "gears", { viewport: PHONE });
  const { page } = lab;
  await lab.load({ scene: "gears", params: { strobe_rate: 20 } });
  const form = await ExportForm.open(lab, "Video");
  const usual = { ...SMALL, length: 120, speed: 1 };
  await form.fill(usual);
  for (const [choices, refusal] of [
    [{ length: 121 }, /^Length \(s\): must be from 0\.1 to 120/],
    [{ length: "1e" }, /^Length \(s\): ./],
    [{ width: 641 }, /^Width \(px\): must be an even number/],
    [{ width: 3840, height: 3840 }, /at most as many pixels as 3840 × 2160/],
    [{ speed: 2 }, /skip flashes of the strobe\. Choose at most 1\.5×/],
  ]) {
    await form.fill(choices);
    await form.submit();
    assert.match(await form.refusal(), refusal);
    await form.fill(Object.fromEntries(Object.keys(choices).map((name) => [name, usual[name]])));
  }
  assert.equal(await form.refusal(), "");
  await assertAccessible(page);
  assert.ok(await form.element.evaluate((card) => card.scrollWidth <= card.clientWidth));

  page.on("download", () => assert.fail("A cancelled video was saved."));
  await form.field("length").press("Enter");
  await page.getByText(/^Frame \d+ of 3600$/).waitFor();
  await page.keyboard.press("Enter");
  await lab.find(".recording").waitFor({ state: "detached" });
  assert.equal(await lab.find(":focus").innerText(), "Export");
  assert.equal(await page.locator("[data-export]").count(), 0);
});

test("a browser that cannot make a video says so", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.page.evaluate(refuseCodecs, ".");
  await (await ExportForm.open(lab, "Video")).submit();
  await lab.element.getByText("This browser cannot encode a video of 1920 × 1080 pixels").waitFor();

  await lab.page.evaluate(() => delete window.VideoEncoder);
  await ExportForm.open(lab, "Video");
  await lab.element.getByText("This browser cannot make videos").waitFor();
});
