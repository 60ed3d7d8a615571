// While a lesson's prediction is open, nothing on the screen answers it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openLesson } from "./support.js";

/** Keeps a list of the words that are painted on any canvas. */
const RECORD_WORDS = `{
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.painted = new Set();
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    window.painted.add(text);
    fillText.call(this, text, ...rest);
  };
}`;

async function paintedWords(lab) {
  await lab.settle();
  return lab.page.evaluate(() => [...window.painted].join(" | "));
}

function canvasBoxes(lab) {
  return lab.element
    .locator("canvas")
    .evaluateAll((all) => all.map((canvas) => canvas.getBoundingClientRect().toJSON()));
}

test("readouts and exact curves wait for the prediction, and nothing moves when they appear", async (t) => {
  const lab = await openLesson(t, "springs", { before: RECORD_WORDS });
  assert.doesNotMatch(await lab.find(".readouts").innerText(), /\d/);
  assert.doesNotMatch(await paintedWords(lab), /exact/i);
  const before = await canvasBoxes(lab);

  await lab.page.locator(".predict button").last().click();
  assert.match(await paintedWords(lab), /exact/i);
  assert.match(await lab.find(".readouts").innerText(), /8\.000 J/);
  assert.deepEqual(await canvasBoxes(lab), before);
});

test("a plot that is the answer is withheld whole, until a step is taken", async (t) => {
  const lab = await openLesson(t, "springs");
  const plot = () => lab.settle().then(() => lab.find(".plot canvas").evaluate((canvas) => canvas.toDataURL()));
  await lab.load({ scene: "oscillator", view: { plots: ["roots"] } });
  const shown = await plot();
  await lab.element.evaluate((element) => element.setAttribute("quiet", "roots"));
  const withheld = await plot();
  assert.notEqual(withheld, shown);
  await lab.press("Step");
  assert.notEqual(await plot(), withheld);
  assert.equal(await lab.element.getAttribute("quiet"), null);
});
