import assert from "node:assert/strict";
import { test } from "node:test";
import { openLesson } from "./support.js";

const strokes = async (lab) => (await lab.call("results")).runs[0].params.painting.split("\n").filter(Boolean);

test("a wall drawn across the tunnel shuts it, stays through a reset, and can be undone", async (t) => {
  const lab = await openLesson(t, "flow");
  await lab.field("brush").selectOption("wall");
  const { x, y, width, height } = await lab.find(".stage canvas").boundingBox();
  await lab.page.mouse.move(x + 0.6 * width, y + 20);
  await lab.page.mouse.down();
  for (const down of [1, height - 1]) await lab.page.mouse.move(x + 0.6 * width, y + down, { steps: 4 });
  await lab.page.mouse.up();
  await lab.page.locator(".predict button").first().click();
  await lab.press("Step");
  await lab.element.getByText("The tunnel is blocked.").first().waitFor();
  await lab.press("Reset");
  assert.match((await strokes(lab)).join(), /^wall width 0\.06 at /);
  await lab.press("Undo stroke");
  assert.deepEqual(await strokes(lab), []);
});

test("the keyboard alone paints, and the solver sets off again", async (t) => {
  const lab = await openLesson(t, "relaxation");
  await lab.call("step", 1000);
  const status = async () => (await lab.call("results")).runs[0].status;
  assert.equal(await status(), "finished");
  const before = await strokes(lab);
  await lab.find(".stage canvas").focus();
  for (const key of ["Enter", "Shift+ArrowUp", "Shift+ArrowRight", "Enter", "ArrowUp"]) {
    await lab.page.keyboard.press(key);
  }
  await lab.call("step", 1);
  assert.match((await strokes(lab)).at(before.length), /^fixed 1 width 0\.08 at /);
  assert.equal(await status(), "ok");
});

test("a plot that keeps its lettering between frames looks as one that is painted afresh", async (t) => {
  const lab = await openLesson(t, "springs", { deviceScaleFactor: 1.25 });
  await lab.load({ scene: "oscillator", view: { plots: ["position", "energy"], span: 0.4 } });
  const [playing, paused] = await lab.element.evaluate(async (element) => {
    const pictures = () => [...element.shadowRoot.querySelectorAll(".plot canvas")].map((each) => each.toDataURL());
    element.play();
    while (element.results().runs[0].steps < 80) await new Promise(requestAnimationFrame);
    // Playing again paints the present moment over the last frame.
    element.play();
    const playing = pictures();
    element.pause();
    return [playing, pictures()];
  });
  assert.ok(playing.length === 2 && String(playing) === String(paused));
});
