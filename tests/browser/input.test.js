// Typing, links and exports.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { Lab } from "../../lib/index.js";
import { presetsOf, timestep } from "../support.js";
import { openLesson, ready } from "./support.js";

const linkTo = (experiment) => `#x=${deflateSync(JSON.stringify(experiment)).toString("base64url")}`;

async function download(lab, item) {
  await lab.element.getByText("Export", { exact: true }).click();
  const [file] = await Promise.all([lab.page.waitForEvent("download"), lab.press(item)]);
  return readFile(await file.path());
}

test("typed numbers are read, or stay in the field with their cause", async (t) => {
  const lab = await openLesson(t, "springs");
  for (const [typed, value] of [
    ["0,5", 0.5],
    ["−0.5", -0.5],
    ["1e-3", 0.001],
    ["1/60", 1 / 60],
    [" 2 ", 2],
  ]) {
    await lab.type("x0", typed);
    assert.equal((await lab.experiment()).params.x0, value);
  }
  await lab.press("Play");
  for (const typed of ["", "-", "1e", "1,000", "1e999", "NaN"]) {
    await lab.type("x0", typed);
    assert.equal(await lab.field("x0").inputValue(), typed);
    assert.equal((await lab.experiment()).params.x0, 2);
    assert.equal(await lab.element.locator(".problem:not(:empty)").count(), 1);
  }
  await lab.field("x0").press("Escape");
  assert.equal(await lab.field("x0").inputValue(), "2");
});

test("a limit gets the same refusal by form, link, script and command", async (t) => {
  for (const [lesson, scene, id, value] of [
    ["springs", "oscillator", "mass", 0],
    ["integrators", "oscillator", "dt", -1],
    ["phases", "lennard-jones", "atoms", 1e9],
  ]) {
    const experiment = { scene, params: { [id]: value } };
    const lab = await openLesson(t, lesson, { fragment: linkTo(experiment) });
    const byLink = await lab.find(".message").innerText();
    await lab.find(".more summary").click();
    await lab.type(id, String(value));
    const cause = await lab.find(".problem:not(:empty)").innerText();
    assert.match(cause, /outside the limits/);
    assert.ok(byLink.includes(cause) && timestep(["run", "-"], JSON.stringify(experiment)).stderr.includes(cause));
    await assert.rejects(lab.load(experiment), (error) => error.message.includes(cause));
  }
});

test("a bad link stays in the address, and the lab says why", async (t) => {
  for (const [fragment, cause] of [
    [linkTo({ scene: "oscillator" }).slice(0, -10), /cut short/],
    [linkTo({ scene: "oscillator", params: { stifness: 3 } }), /Did you mean “stiffness”/],
    [linkTo({ version: 99, scene: "oscillator" }), /version 99/],
  ]) {
    const lab = await openLesson(t, "springs", { fragment });
    assert.match(await lab.find(".message").innerText(), cause);
    await lab.page.waitForTimeout(400);
    assert.equal(new URL(lab.page.url()).hash, fragment);
  }
});

test("a reload, and a new link in the same tab, restore runs, view and moment", async (t) => {
  const lab = await openLesson(t, "springs");
  for (let runs = 1; runs < 6; runs++) await lab.press("+ Add a run");
  await lab.settle();
  assert.equal(await lab.element.locator(".stage").count(), 6);
  assert.equal(await lab.element.getByText("+ Add a run").count(), 0);
  await lab.press("Remove run 2");
  await lab.find("select.link").selectOption("integrator");
  await lab.field("integrator").selectOption("euler");
  await lab.find(".plot select").selectOption("error");
  await lab.press("log axis for plot 1");
  await lab.find(".transport select").selectOption("4");
  await lab.call("step", 30);
  await lab.type("stiffness", "0.30000000000000004");
  const experiment = await lab.experiment();
  assert.deepEqual([experiment.runs.length, experiment.view.plots[0]], [5, { show: "error", log: true }]);
  while (new Lab(new URL(lab.page.url()).hash || { scene: "gears" }).experiment.events.length === 0) await lab.settle();
  await lab.page.reload();
  await ready(lab.page);
  assert.deepEqual(await lab.experiment(), experiment);
  assert.equal(await lab.field("stiffness").inputValue(), "0.30000000000000004");

  await lab.page.evaluate((hash) => Object.assign(location, { hash }) && undefined, linkTo({ scene: "gears" }));
  await lab.field("teeth").waitFor();
});

test("300 slider events while the address cannot be written", async (t) => {
  const before = () => {
    history.replaceState = () => {
      window.refused = true;
      throw new DOMException("too often", "SecurityError");
    };
  };
  const lab = await openLesson(t, "springs", { before });
  await lab.press("Play");
  await lab.find('[type="range"]').evaluate((slider) => {
    for (let i = 1; i <= 300; i++) {
      slider.value = (i * 2) / 3;
      slider.dispatchEvent(new Event("input"));
    }
  });
  await lab.page.waitForFunction(() => window.refused);
  assert.equal(await lab.field("mass").inputValue(), "10");
  assert.equal((await lab.call("results")).runs[0].params.mass, 10);
});

test("switching presets while hot, and resetting while playing, equal a fresh load", async (t) => {
  const [lab, fresh] = [await openLesson(t, "phases"), await openLesson(t, "phases")];
  const presets = presetsOf("phases");
  await lab.press("Play");
  for (let i = 19; i >= 0; i--) {
    await lab.press("Heat");
    await lab.press(presets[i % presets.length].name);
  }
  const stateOf = ({ element }) => {
    return element.evaluate((lab) => {
      lab.reset();
      lab.pause();
      return [
        lab.results(),
        lab.experiment,
        [...lab.shadowRoot.querySelectorAll("input, select")].map(({ value }) => value),
      ];
    });
  };
  assert.deepEqual(await stateOf(lab), await stateOf(fresh));
});

test("a label stays text in the page and in a table, which is the same in a German browser", async (t) => {
  const runs = [{ label: "<img src=x onerror=alert(1)>" }, { label: "=1+1" }];
  const experiment = { scene: "oscillator", runs, view: { time: 0.5 } };
  const lab = await openLesson(t, "springs", { fragment: linkTo(experiment), locale: "de-DE" });
  assert.equal(await lab.find(".stage strong").innerText(), runs[0].label);
  assert.equal(await lab.element.locator("img").count(), 0);
  const expected = (...flags) => timestep(["run", linkTo(experiment), ...flags]).stdout;
  assert.match(expected(), /^run,step,t \(s\),x \(m\).*\n'=1\+1,50,0\.5,/s);
  assert.equal(String(await download(lab, "Table (CSV)")), expected());
  assert.equal(String(await download(lab, "Table (CSV with semicolons and decimal commas)")), expected("--semicolons"));
  assert.deepEqual(JSON.parse(await download(lab, "Experiment (JSON)")), await lab.experiment());
});

test("readouts are right at step 0, and after the swing has died", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.page.locator(".predict button").last().click();
  await lab.settle();
  assert.equal(await lab.find(".readouts").innerText(), "Period — · Energy 8.000 J");
  await lab.load({ scene: "oscillator", params: { damping: 2 }, view: { readouts: ["x", "v", "energy"] } });
  // The amplitude falls as exp(−t). It keeps its digits at t = 15, and is under a billionth of the first at t = 30.
  await lab.call("step", 1500);
  assert.match(await lab.find(".readouts").innerText(), /^Position −?\d\.\d{3}×10⁻[⁷⁸] m · Velocity/);
  await lab.call("step", 1500);
  assert.match(await lab.find(".readouts").innerText(), /^Position 0 m · Velocity 0 m\/s/);
});

test("a run that diverges says so while the other goes on, and Reset works", async (t) => {
  const lab = await openLesson(t, "integrators");
  await lab.type("stiffness", "100");
  await lab.type("dt", "0.1");
  await lab.call("step", 2500);
  assert.match(await lab.find(".notes").innerText(), /diverged at step 1021/);
  assert.deepEqual(
    (await lab.call("results")).runs.map(({ steps }) => steps),
    [1020, 2500],
  );
  await lab.press("Reset");
  await lab.settle();
  assert.doesNotMatch(await lab.find(".notes").innerText(), /diverged/);
});
