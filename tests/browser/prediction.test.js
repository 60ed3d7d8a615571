// While a lesson's prediction is open, nothing on the screen answers it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGLISH } from "../../www/i18n.ts";
import { openLesson } from "./support.js";

/** The number of pixels of the first plot that have the first run's orange. */
async function pixelsOfFirstRun(lab) {
  await lab.settle();
  return lab.find(".plot canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, i) => i % 4 === 0 && data[i + 3] > 100 && red - data[i + 2] > 150).length;
  });
}

function canvasBoxes(lab) {
  return lab.element
    .locator("canvas")
    .evaluateAll((all) => all.map((canvas) => canvas.getBoundingClientRect().toJSON()));
}

test("readouts and exact curves wait for the prediction, and nothing moves when they appear", async (t) => {
  const lab = await openLesson(t, "springs");
  const namesInTable = async () => {
    await lab.settle();
    return (await lab.find(".plot .values").locator("[scope=rowgroup]").allInnerTexts()).join();
  };
  await lab.find(".plot .options summary").click();
  await lab.press(ENGLISH["plot.values"]);
  assert.doesNotMatch(await lab.find(".readouts").innerText(), /\d/);
  assert.match(await namesInTable(), /^Position$/);
  const before = await canvasBoxes(lab);

  await lab.page.locator(".predict button").last().click();
  assert.match(await namesInTable(), /Exact/);
  assert.match(await lab.find(".readouts").innerText(), /8\.000 J/);
  assert.deepEqual(await canvasBoxes(lab), before);
});

test("a plot that is the answer is withheld whole, until a step is taken", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.load({ scene: "oscillator", view: { plots: ["force_law"] } });
  assert.ok((await pixelsOfFirstRun(lab)) > 100);
  await lab.element.evaluate((element) => element.setAttribute("quiet", "force_law"));
  assert.equal(await pixelsOfFirstRun(lab), 0);
  await lab.press("Step");
  assert.ok((await pixelsOfFirstRun(lab)) > 100);
});
