import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support.js";
import { openLesson, PHONE } from "./support.js";

const position = async (lab) => (await lab.call("results")).runs[0].state.positions[0][0];

async function takeHold(lab) {
  const grip = await lab.grip();
  await lab.page.mouse.move(grip.x, grip.y);
  await lab.page.mouse.down();
  return grip;
}

async function assertSwingsFreely(lab) {
  const before = await position(lab);
  await lab.call("step", 10);
  assert.notEqual(await position(lab), before);
}

for (const deviceScaleFactor of [1, 1.25, 3]) {
  test(`the block stays under the pointer at a pixel ratio of ${deviceScaleFactor}, and the form follows`, async (t) => {
    const lab = await openLesson(t, "springs", { deviceScaleFactor });
    const { x } = await lab.grip();
    await lab.drag(-300, 0);
    assertNear((await lab.grip()).x, x - 300, 7);
    assert.equal(Number(await lab.field("x0").inputValue()), await position(lab));
    // The place that can be grabbed is where the block is painted.
    const colour = await lab.find(".stage canvas").evaluate(
      (canvas, { x, y }) => {
        const box = canvas.getBoundingClientRect();
        const pixel = [x - box.left - 20, y - box.top].map((length) => length * devicePixelRatio);
        return [...canvas.getContext("2d").getImageData(...pixel, 1, 1).data];
      },
      await lab.grip(),
    );
    assert.deepEqual(colour, [0xc2, 0x50, 0x0a, 0xff]);
  });
}

test("a press beside the block grabs nothing", async (t) => {
  const lab = await openLesson(t, "springs");
  const { x, y } = await lab.grip();
  await lab.page.mouse.move(x - 200, y);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x - 300, y);
  assert.equal(await position(lab), 1);
});

test("dragged out of the window in one move, it stays on the track and is let go", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.call("step", 5);
  await takeHold(lab);
  await lab.page.mouse.move(-200, -200);
  await lab.page.mouse.up();
  assert.equal(await position(lab), -1.5);
  await assertSwingsFreely(lab);
});

test("a cancelled pointer lets go", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.call("step", 5);
  await takeHold(lab);
  await lab.find(".stage canvas").dispatchEvent("pointercancel", { pointerId: 1 });
  await assertSwingsFreely(lab);
});

test("a reset in mid-drag lets go", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.call("step", 5);
  const { x, y } = await takeHold(lab);
  await lab.call("reset");
  await lab.page.mouse.move(x - 100, y);
  await assertSwingsFreely(lab);
  await lab.page.mouse.up();
  assert.deepEqual((await lab.experiment()).events, []);
});

test("a finger drags the block, and elsewhere scrolls the page", async (t) => {
  const lab = await openLesson(t, "springs", { viewport: PHONE, hasTouch: true, isMobile: true });
  const input = await lab.page.context().newCDPSession(lab.page);
  const swipe = async ({ x, y }, dx, dy) => {
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let i = 1; i <= 5; i++) {
      await input.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [{ x: x + (dx * i) / 5, y: y + (dy * i) / 5 }],
      });
    }
    await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await lab.settle();
  };
  const grip = await lab.grip();
  await swipe(grip, -120, -60);
  assert.ok((await position(lab)) < 0 && (await lab.page.evaluate(() => scrollY)) === 0);
  await swipe(grip, 0, -150);
  await lab.page.waitForFunction(() => scrollY > 50);
});

test("the keyboard alone drags and plays", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.find(".presets button:last-child").focus();
  await lab.page.keyboard.press("Tab");
  for (let i = 0; i < 10; i++) await lab.page.keyboard.press("ArrowLeft");
  await lab.settle();
  assertNear(Number(await lab.field("x0").inputValue()), 0.65, 0.1);
  await lab.page.keyboard.press("Space");
  await lab.page.waitForFunction(() => document.querySelector("timestep-lab").results().runs[0].steps > 3);
});

test("a stage in space turns by pointer and keys, which changes the view and no number", async (t) => {
  const lab = await openLesson(t, "tumbling");
  const orbit = async () => (await lab.experiment()).view.orbit;
  const [home, results, picture] = [await orbit(), await lab.call("results"), await lab.picture()];
  const { x, y } = await lab.find(".stage canvas").boundingBox();
  await lab.page.mouse.move(x + 10, y + 10);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x + 60, y + 35);
  await lab.page.mouse.up();
  await lab.page.keyboard.press("+");
  await lab.page.keyboard.press("d");
  assert.deepEqual(await orbit(), {
    azimuth: home.azimuth - 30,
    elevation: home.elevation + 10,
    zoom: 1.25 * home.zoom,
  });
  assert.notEqual(await lab.picture(), picture);
  assert.deepEqual(await lab.call("results"), results);
  await lab.page.keyboard.press("Home");
  assert.deepEqual(await orbit(), home);
});

test("the keyboard chooses a handle, and then drags that one", async (t) => {
  const lab = await openLesson(t, "spacetime");
  await lab.press("Middle key");
  await lab.find(".stage canvas").focus();
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowLeft"]) await lab.page.keyboard.press(key);
  const { end_x, via_x } = (await lab.experiment()).params;
  assert.ok(end_x < 2 && via_x === 1, `${end_x}, ${via_x}`);
});

test("a paused stage in space is painted quickly while it turns, and in full once it rests", async (t) => {
  const lab = await openLesson(t, "tumbling");
  const full = await lab.picture();
  const turned = await lab.find(".stage canvas").evaluate(async (canvas) => {
    const nextFrame = () => new Promise(requestAnimationFrame);
    // The clock stands still, so the two turns follow each other at once on any machine.
    const now = performance.now();
    performance.now = () => now;
    for (const key of ["a", "d"]) {
      canvas.dispatchEvent(new KeyboardEvent("keydown", { key }));
      await nextFrame();
    }
    delete performance.now;
    return canvas.toDataURL();
  });
  assert.ok(turned !== full);
  assert.ok((await lab.picture()) === full);
});
