// The lab follows the experiment on the screen, and each of its buttons does something that shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { LabOnPage, newPage, openLesson, SITE } from "./support.js";

test("a run that is given another method is named by it", async (t) => {
  const lab = await openLesson(t, "accuracy");
  await lab.page.getByRole("button", { name: "Skip" }).click();
  await lab.press("Richardson extrapolation");
  const label = async () => (await lab.call("results")).runs[1].label;
  assert.equal(await label(), "Extrapolated Euler");
  await lab.element.getByRole("combobox", { name: /Integrator.*2/ }).selectOption("rk4");
  assert.equal(await label(), undefined);
  // The legend is painted. The summary for screen readers has the same names.
  await lab.element.locator(".summary", { hasText: "Runge–Kutta 4:" }).waitFor({ state: "attached" });
});

test("a body that is dropped after the end falls from the shelf there and then", async (t) => {
  const lab = await openLesson(t, "contact");
  await lab.call("step", 750);
  await lab.press("Drop a body");
  await lab.page.waitForFunction(() => document.querySelector("main > timestep-lab").results().runs[0].steps > 760);
  await lab.call("pause");
  assert.deepEqual((await lab.experiment()).events, [{ t: 3, set: { dropped: 1 } }]);
});

test("an edit that calls a measurement off says so, until the next one starts", async (t) => {
  const lab = await openLesson(t, "phases");
  const message = lab.element.getByText(/cancelled the measurement/).first();
  const slow = { scene: "lennard-jones", params: { measure_time: 1000 }, view: { actions: ["cool", "measure"] } };
  for (const edit of [() => lab.press("Cool"), () => lab.type("density", "0.5")]) {
    await lab.load({ ...slow, view: { ...slow.view, controls: ["density"] } });
    await lab.press("Measure");
    await lab.element
      .getByText(/Equilibrating|Measuring/)
      .first()
      .waitFor();
    await edit();
    await message.waitFor({ timeout: 5000 });
    await lab.press("Measure");
    await message.waitFor({ state: "hidden" });
  }
});

test("the editor writes nothing of what its preview withholds into the source", async (t) => {
  const page = await newPage(t);
  await page.goto(`${SITE}editor.html`);
  const source = page.locator("textarea.source");
  await source.fill(`---
title: Period
---

\`\`\`lab
scene: oscillator
presets:
  first: { name: First }
  second: { name: Second, view: { plots: [period, x], readouts: [period, v] } }
\`\`\`

\`\`\`exercise
question: What is the period?
answer: { probe: period, until: 10 }
within: 1%
assessed: true
\`\`\`
`);
  const lab = new LabOnPage(page);
  await lab.press("Second");
  assert.deepEqual((await lab.experiment()).view.readouts, ["v"]);
  await lab.type("mass", "3");
  await page.getByRole("button", { name: "Add a preset" }).click();
  await lab.element.getByRole("button", { name: "Preset 3" }).waitFor();

  const { presets } = parse(/```lab\n(.*?)```/s.exec(await source.inputValue())[1]);
  const plots = ["period", "x"].map((show) => ({ show, log: false }));
  assert.deepEqual(presets["preset-3"], {
    name: "Preset 3",
    params: { mass: 3 },
    view: { plots, readouts: ["period", "v"] },
  });
});
