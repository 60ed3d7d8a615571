// Where the lab is: on the first screen, beside the text on a laptop, and over it in a smaller window.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, openLesson, PHONE, PROJECTOR, SITE, ZOOMED } from "./support.js";

const LAPTOPS = [{ width: 1024, height: 700 }, PROJECTOR, { width: 1920, height: 1080 }];
const TOUCH_PHONE = { viewport: PHONE, hasTouch: true, isMobile: true };

/** Whether all of an element is in the window, with nothing over its top, its middle or its bottom. */
function isInSight(part) {
  return part.evaluate((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const isOnTop = (y) => element.contains(element.getRootNode().elementFromPoint((left + right) / 2, y));
    return bottom <= window.visualViewport.height && [top + 2, (top + bottom) / 2, bottom - 2].every(isOnTop);
  });
}

async function assertInSight(parts) {
  for (const part of parts) assert.ok(await isInSight(part), `${part} is not in sight`);
}

async function areaOf(parts) {
  const boxes = await Promise.all((await parts.all()).map((part) => part.boundingBox()));
  return boxes.reduce((sum, box) => sum + (box ? box.width * box.height : 0), 0);
}

/** Scrolls, and waits until the lab has come to rest. */
async function scrollTo(lab, y) {
  await lab.page.evaluate((y) => window.scrollTo(0, y), y);
  await lab.settle();
  await lab.element.evaluate((element) => Promise.all(element.getAnimations().map(({ finished }) => finished)));
}

/** The place of the text in the page, and the page's size. */
function geometry(page) {
  return page.evaluate(() => {
    const { x, y, width } = document.querySelector("article").getBoundingClientRect();
    const { scrollWidth, scrollHeight } = document.documentElement;
    return [x, Math.round(y + scrollY), width, scrollWidth, scrollHeight];
  });
}

/** Shortens the visible part of the window, as an on-screen keyboard does. The page keeps its size. */
async function openKeyboard(lab, height) {
  await lab.page.evaluate((height) => {
    Object.defineProperty(window.visualViewport, "height", { value: height, configurable: true });
    window.visualViewport.dispatchEvent(new Event("resize"));
  }, height);
  await lab.settle();
}

for (const viewport of LAPTOPS) {
  test(`at ${viewport.width} px, the lab fills the first screen and then stays beside the text`, async (t) => {
    const lab = await openLesson(t, "springs", { viewport });
    const { page } = lab;
    const card = await lab.find(".lab").boundingBox();
    const gapBelow = viewport.height - card.y - card.height;
    assert.ok(gapBelow >= 0 && gapBelow <= 16 && card.width > 0.9 * viewport.width, JSON.stringify(card));
    assert.ok((await areaOf(lab.element.locator(".stage"))) > (await areaOf(lab.element.locator(".plot"))));
    await assertInSight([page.locator(".predict p"), lab.find(".play"), lab.field("mass")]);

    const before = await geometry(page);
    for (const share of [0.3, 0.6, 0.9, 0.45, 0.1, 2]) {
      const y = Math.round(share * viewport.height);
      await scrollTo(lab, y);
      assert.deepEqual([await geometry(page), await page.evaluate(() => scrollY)], [before, y]);
    }

    const exercise = page.locator(".exercise").nth(1);
    await exercise.evaluate((element) => element.scrollIntoView({ block: "center" }));
    const [scrolled, opening] = [await page.evaluate(() => scrollY), await lab.experiment()];
    await exercise.getByRole("link").click();
    await lab.settle();
    assert.notDeepEqual(await lab.experiment(), opening);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
    const inLab = [".stage canvas", ".plot canvas", ".play", '.field [type="range"]'].map((part) => lab.find(part));
    await assertInSight([exercise, lab.answer(2), ...inLab, lab.find(".sharing > button"), lab.find(".tools summary")]);
    await assertAccessible(page);

    await scrollTo(lab, 0);
    assert.deepEqual(await lab.find(".lab").boundingBox(), card);
  });
}

test("the lab is beside the text after a reload and after Back, and in its place on paper", async (t) => {
  const lab = await openLesson(t, "springs");
  const { page } = lab;
  await page.getByRole("link", { name: "Read the lesson" }).click();
  assert.equal(new URL(page.url()).hash, "");
  await scrollTo(lab, 1000);
  const docked = await lab.find(".lab").boundingBox();
  for (const comeBack of [() => lab.reload(), () => page.goto(`${SITE}lab.html`).then(() => page.goBack())]) {
    await comeBack();
    await page.waitForFunction(() => scrollY === 1000);
    await lab.find(".lab").waitFor();
    await scrollTo(lab, 1000);
    assert.deepEqual(await lab.find(".lab").boundingBox(), docked);
  }
  await page.evaluate(() => window.dispatchEvent(new Event("beforeprint")));
  await page.emulateMedia({ media: "print" });
  const [picture, text] = [await lab.find(".portrait").boundingBox(), await page.locator("article").boundingBox()];
  assert.ok(picture.y + picture.height <= text.y && text.width > 0.9 * PROJECTOR.width);
});

test("a link just under the first screen brings the lab beside it", async (t) => {
  const lab = await openLesson(t, "springs", { viewport: { width: 1366, height: 1300 } });
  const link = lab.page.locator('article a[href^="#x="]').first();
  await link.evaluate((element) => element.scrollIntoView({ block: "end" }));
  await link.click();
  await scrollTo(lab, await lab.page.evaluate(() => scrollY));
  await assertInSight([lab.find(".stage canvas"), lab.find(".play")]);
});

test("a tall window opens on the large lab too, and its prediction is a whole sentence", async (t) => {
  const lab = await openLesson(t, "springs", { viewport: { width: 1080, height: 1920 } });
  assert.ok((await lab.find(".lab").boundingBox()).width > 1000);
  assert.match(await lab.page.locator(".predict p").innerText(), /[:?]$/);
});

test("without a script, the text is in the middle of the page", async (t) => {
  const page = await newPage(t, { javaScriptEnabled: false });
  await page.goto(`${SITE}lessons/springs.html`);
  const { x, y, width } = await page.locator("article > h2").first().boundingBox();
  assert.ok(Math.abs(x + width / 2 - PROJECTOR.width / 2) < 10 && y < PROJECTOR.height);
});

for (const [screen, options] of [
  ["a laptop", {}],
  ["a phone", { viewport: PHONE }],
  ["a laptop at 200% zoom", ZOOMED],
]) {
  test(`on ${screen}, the keyboard goes from an exercise to the lab and back, and is never covered`, async (t) => {
    const lab = await openLesson(t, "springs", options);
    const { keyboard } = lab.page;
    const focused = lab.page.locator(":focus").last();
    await lab.page.locator(".exercise form > a").nth(1).press("Enter");
    await lab.page.locator("timestep-lab:focus").waitFor();
    await scrollTo(lab, await lab.page.evaluate(() => scrollY));
    await assertInSight([lab.find(".stage canvas"), lab.find(".play"), lab.answer(2)]);
    await assertAccessible(lab.page);
    await lab.find(".play").focus();
    await keyboard.press("Escape");
    assert.ok(await lab.answer(2).evaluate((field) => field.matches(":focus")));
    // Going backward scrolls each control in from the top, where the lab may be.
    for (let stop = 0; stop < 6; stop++) {
      await keyboard.press("Shift+Tab");
      await lab.settle();
      await assertInSight([focused]);
    }
  });
}

for (const [screen, options] of [
  ["a phone", TOUCH_PHONE],
  ["a laptop at 200% zoom", ZOOMED],
]) {
  test(`on ${screen}, the stage stays in view with each parameter and with a tool`, async (t) => {
    const lab = await openLesson(t, "springs", options);
    const stage = lab.find(".stage canvas");
    const tops = await lab.element.locator(".presets button").evaluateAll((all) => all.map((one) => one.offsetTop));
    assert.equal(new Set(tops).size, 1);
    await lab.find(".more summary").press("Enter");
    const fields = await lab.element.locator('.field [type="text"]:visible').all();
    for (const field of [...fields, ...fields.toReversed()]) {
      await field.focus();
      await lab.settle();
      await assertInSight([stage, field]);
    }
    await lab.useTool("Sweep");
    await lab.find(".sweep [type=text]").focus();
    await lab.settle();
    await assertInSight([stage, lab.find(".sweep [type=text]")]);
  });
}

test("on a phone, an exercise brings the lab over the text, which an on-screen keyboard does not crowd out", async (t) => {
  const lab = await openLesson(t, "springs", TOUCH_PHONE);
  const exercise = lab.page.locator(".exercise").first();
  const stage = lab.find(".stage canvas");
  const before = await geometry(lab.page);
  await exercise.getByRole("link").tap();
  await lab.settle();
  assert.deepEqual(await geometry(lab.page), before);
  await assertInSight([stage, exercise]);
  for (const [pane, part] of [
    ["Plot", lab.find(".plot canvas")],
    ["Parameters", lab.field("mass")],
  ]) {
    await lab.press(pane);
    await lab.settle();
    await assertInSight([stage, part, exercise]);
    await assertAccessible(lab.page);
  }

  await lab.answer(1).tap();
  await openKeyboard(lab, 420);
  await assertInSight([stage, lab.answer(1)]);
  await openKeyboard(lab, 180);
  assert.equal(await isInSight(stage), false);
  await openKeyboard(lab, PHONE.height);

  for (const leave of [() => lab.press("Put the lab away"), () => scrollTo(lab, 1800)]) {
    await exercise.getByRole("link").tap();
    await lab.settle();
    await assertInSight([stage]);
    await leave();
    await lab.find(".lab.narrow").waitFor();
    assert.equal(await isInSight(stage), false);
  }
});

test("a stage or a plot is enlarged by a click or a key, and put back", async (t) => {
  const lab = await openLesson(t, "damping");
  const pictures = lab.element.locator(".stage, .plot");
  const boxes = async () => Promise.all((await pictures.all()).map((picture) => picture.boundingBox()));
  const usual = await boxes();
  const whole = await lab.find(".pictures").boundingBox();
  for (const picture of await pictures.all()) {
    const enlarge = picture.getByRole("button", { name: /^Enlarge/ });
    for (const [open, close] of [
      [() => enlarge.click(), () => enlarge.click()],
      [() => enlarge.press("Enter"), () => lab.page.keyboard.press("Escape")],
    ]) {
      await open();
      assert.deepEqual((await boxes()).filter(Boolean), [whole]);
      const sharpness = await picture.locator("canvas").evaluate((canvas) => canvas.width / canvas.clientWidth);
      assert.equal(sharpness, 1);
      await close();
      assert.deepEqual(await boxes(), usual);
    }
  }
});

test("beside the text, plots that do not fit are shown in turn, and a tool's plot comes forward", async (t) => {
  const lab = await openLesson(t, "phases", { viewport: LAPTOPS[0] });
  const plots = ["temperature", "pressure", "radial"];
  await lab.load({ scene: "lennard-jones", params: { atoms: 64 }, view: { plots } });
  await scrollTo(lab, 1000);
  const shown = () =>
    lab.element.locator(".plot:visible .heading > select").evaluateAll((all) => all.map(({ value }) => value));
  const seen = new Set(await shown());
  assert.ok(seen.size < plots.length);
  await lab.find(".pager").focus();
  for (const _ of plots) {
    await lab.page.keyboard.press("Enter");
    for (const plot of await shown()) seen.add(plot);
  }
  assert.deepEqual([...seen], plots);
  await lab.press("Measure");
  await lab.find(".plot .table:visible, .plot .empty:visible").waitFor();
});

test("six runs are presented at one size, with their names whole", async (t) => {
  const lab = await openLesson(t, "springs");
  await lab.load({ scene: "oscillator", runs: [1, 2, 3, 4, 5, 6].map((mass) => ({ mass })) });
  await lab.call("present");
  await lab.call("step", 400);
  await lab.settle();
  const boxes = await Promise.all((await lab.element.locator(".stage canvas").all()).map((one) => one.boundingBox()));
  assert.equal(boxes.length, 6);
  for (const { width, height } of boxes)
    assert.ok(width > 250 && height > 90 && Math.abs(height - boxes[0].height) < 2, `${width} × ${height}`);
  await assertInSight(await lab.element.locator(".stage strong").all());
});

test("a parameter's help unfolds by touch and by keyboard, and describes its field", async (t) => {
  const lab = await openLesson(t, "cloth", TOUCH_PHONE);
  const field = lab.find(".field.number:has(.explain)");
  const [toggle, line] = [field.locator(".explain"), field.locator(".help")];
  const description = await field.locator("[type=text]").evaluate((input) =>
    input
      .getAttribute("aria-describedby")
      .split(" ")
      .map((id) => input.getRootNode().getElementById(id).textContent)
      .join(""),
  );
  assert.match(description, /\w+ \w+ \w+.*\.$/);
  assert.ok(await line.isHidden());
  await toggle.tap();
  assert.deepEqual([await line.innerText(), await toggle.getAttribute("aria-expanded")], [description, "true"]);
  await toggle.press("Enter");
  assert.ok(await line.isHidden());
});
