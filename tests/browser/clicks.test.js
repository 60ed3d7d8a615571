// Every click and key lands: on a phone too, and where a button takes no focus, as in Safari.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { siteOf } from "../support.js";
import { hosted, openLesson, PHONE, PROJECTOR } from "./support.js";

const course = siteOf({ after }, { "own.md": readFileSync("template/hidden-damping.md", "utf8") });
const { address: site } = await hosted({ after }, course);

/** A press that lasts some frames at one point of the screen, as a hand's does. */
async function pressSlowly(lab, control) {
  const { x, y, width, height } = await control.boundingBox();
  await lab.page.mouse.move(x + width / 2, y + height / 2);
  await lab.page.mouse.down();
  await lab.settle();
  await lab.page.mouse.up();
  await lab.settle();
}

/** On Apple's systems a clicked button takes no focus, which goes to the nearest ancestor that can have it. */
function focusAsSafariDoes() {
  const pass = (event) => {
    const path = event.composedPath().filter((node) => node instanceof Element);
    const button = path.findIndex((node) => node.matches("button"));
    if (button < 0 || event.defaultPrevented) return;
    event.preventDefault();
    const ancestor = path.slice(button + 1).find((node) => node.matches("[tabindex]"));
    if (ancestor) ancestor.focus({ preventScroll: true });
    else document.activeElement.blur();
  };
  addEventListener("mousedown", pass);
}

const steps = async (lab) => (await lab.call("results")).runs[0].steps;

test("the items of each menu answer where a button takes no focus", async (t) => {
  const lab = await openLesson(t, "springs", { before: focusAsSafariDoes });
  for (const [menu, item, outcome] of [
    [".tools", "Table of the steps", "table"],
    [".sharing .menu:not(.tools)", "Embed in another page", ".message textarea"],
    [".options:visible", "Show as a table", ".values"],
  ]) {
    await lab.find(`${menu} summary`).click();
    await pressSlowly(lab, lab.element.getByRole("button", { name: item }));
    assert.ok(await lab.find(`${outcome}:visible`).isVisible(), item);
  }
});

test("a menu closes at a click elsewhere, or when Tab leaves it", async (t) => {
  const lab = await openLesson(t, "springs");
  const open = lab.element.locator(".menu[open]");
  await lab.find(".tools summary").click();
  await lab.page.locator("h1").click();
  assert.equal(await open.count(), 0);
  await lab.find(".tools summary").press("Enter");
  assert.equal(await open.count(), 1);
  await lab.page.keyboard.press("Shift+Tab");
  assert.equal(await open.count(), 0);
});

for (const viewport of [PROJECTOR, PHONE]) {
  test(`the first click after typing a name lands, at a width of ${viewport.width}`, async (t) => {
    const lab = await openLesson(t, "own", { site, viewport });
    await lab.page.getByLabel("Name or number").first().fill("Ann");
    await pressSlowly(lab, lab.find(".play"));
    await lab.find(".play.playing").waitFor();

    const other = await openLesson(t, "own", { site, viewport });
    await other.answer(2).fill("0.7");
    const button = other.page.getByRole("button", { name: "Download my work" });
    await other.page.getByLabel("Name or number").last().fill("Bo");
    await button.scrollIntoViewIfNeeded();
    const [file] = await Promise.all([other.page.waitForEvent("download"), pressSlowly(other, button)]);
    assert.match(file.suggestedFilename(), /-bo\.json$/);
  });
}

test("the first click after typing a value or an answer lands, though a message then moves its button", async (t) => {
  const lab = await openLesson(t, "springs", { viewport: PHONE });
  await lab.field("mass").fill("heavy");
  await lab.find(".more summary").scrollIntoViewIfNeeded();
  await pressSlowly(lab, lab.find(".more summary"));
  assert.ok(await lab.field("dt").isVisible());
  await lab.answer(1).fill("3 s");
  const worked = lab.page.locator(".exercise details").first();
  await worked.scrollIntoViewIfNeeded();
  await pressSlowly(lab, worked.locator("summary"));
  assert.notEqual(await worked.getAttribute("open"), null);
});

test("in present mode, Space plays after a preset has been clicked", async (t) => {
  const lab = await openLesson(t, "springs", { fragment: "?present" });
  await lab.find("dialog").waitFor();
  await lab.press("Two masses");
  await lab.page.keyboard.press("Space");
  await lab.settle();
  await lab.find(".play.playing").waitFor();
});

test("in present mode, a lesson with variants still asks for the name", async (t) => {
  const [presented, plain] = await Promise.all(
    ["?present", ""].map((fragment) => openLesson(t, "own", { site, fragment })),
  );
  await presented.find("dialog").waitFor();
  const nameless = (await plain.experiment()).params.mass;
  await plain.giveName("Rupert 2");
  await presented.page.getByLabel("Name or number").first().click({ timeout: 5000 });
  // Its letters are also keys of present mode.
  await presented.page.keyboard.type("Rupert 2\n");
  assert.notEqual((await plain.experiment()).params.mass, nameless);
  assert.deepEqual(await presented.experiment(), await plain.experiment());
  await presented.page.keyboard.press("Escape");
  await presented.page.locator("main > .student").waitFor();
});

for (const width of [360, 430]) {
  test(`on a phone ${width} px wide, each menu is on the screen, and a tool opens in view`, async (t) => {
    const viewport = { width, height: 740 };
    const lab = await openLesson(t, "springs", { viewport, hasTouch: true, isMobile: true });
    const isInView = async (part) => {
      const box = await part.boundingBox();
      return box.x >= 0 && box.x + box.width <= width && box.y >= -1 && box.y + box.height <= viewport.height + 1;
    };
    for (const menu of await lab.element.locator(".menu").all()) {
      await menu.locator("summary").tap();
      assert.ok(await isInView(menu.locator("> div")));
      await menu.locator("summary").tap();
    }
    await lab.find(".tools summary").tap();
    await lab.element.getByRole("button", { name: "Sweep" }).tap();
    await lab.settle();
    assert.ok((await isInView(lab.field("param-0"))) && (await isInView(lab.find(".sweep .measure"))));
  });
}

test("a message covers no play control, and goes when the mistake is mended", async (t) => {
  const lab = await openLesson(t, "springs", { viewport: { width: 900, height: 700 } });
  const complaint = lab.element.getByText("Type a number.");
  await lab.find(".tools summary").click();
  await lab.press("Go");
  await complaint.waitFor();
  await lab.find(".tools input").fill("0.5");
  await lab.press("Go");
  assert.deepEqual([await complaint.count(), await steps(lab)], [0, 50]);

  for (const viewport of [{ width: 900, height: 700 }, PHONE]) {
    await lab.page.setViewportSize(viewport);
    await lab.settle();
    await lab.drop("bad.json", "{");
    await lab.find(".message").waitFor();
    await lab.find(".play").evaluate((play) => play.scrollIntoView());
    await pressSlowly(lab, lab.find(".play"));
    await lab.find(".play.playing").waitFor();
    assert.equal(await lab.element.locator(".message").count(), 0);
    await lab.press("Pause");
  }
});
