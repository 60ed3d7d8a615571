// What a student meets in an instructor's course.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import { EXAM, scratch, siteOf, timestep } from "../support.js";
import { assertAccessible, download, fileOf, hosted, openLesson, PHONE, ready } from "./support.js";

const { address: site } = await hosted({ after }, siteOf({ after }, EXAM));

async function work(t, options) {
  const lab = await openLesson(t, "find", { site, ...options });
  const { page } = lab;
  await page.getByLabel("Name or number").first().fill("Ann");
  await page.getByRole("button", { name: "soon" }).click();
  await lab.call("step", 300);
  await lab.find(".options summary").click();
  await lab.press("Add to my work");
  await page.getByLabel("Your answer").nth(1).fill("0,73");
  await page.getByLabel("Your answer").nth(3).fill("Two peaks.\n<b>Really</b>");
  return lab;
}

async function shown({ page }) {
  return [
    await page.locator("[name=student], [name=answer]").evaluateAll((all) => all.map(({ value }) => value)),
    await page.locator(".predict [aria-pressed=true]").allTextContents(),
    await page.locator(".captures img").count(),
  ];
}

const DONE = [["Ann", "", "0,73", "", "Two peaks.\n<b>Really</b>", "Ann"], ["soon"], 1];

test("answers, the prediction and plots survive a reload, until they are forgotten", async (t) => {
  const lab = await work(t, { viewport: PHONE, colorScheme: "dark" });
  const { mass } = (await lab.experiment()).params;
  await lab.page.goto(`${site}lessons/find.html`);
  await ready(lab.page);
  assert.deepEqual([await shown(lab), (await lab.experiment()).params.mass], [DONE, mass]);
  assert.equal(await lab.page.locator(".notice:visible").count(), 0);
  assert.equal(await lab.page.evaluate(() => document.documentElement.scrollWidth), PHONE.width);
  await assertAccessible(lab.page);
  for (const name of ["Forget my work", "Press again"]) await lab.page.getByRole("button", { name }).click();
  assert.deepEqual(await shown(lab), [Array(6).fill(""), [], 0]);
});

test("without storage it says so first, and the work is saved and resumed by file", async (t) => {
  const before = () => Object.defineProperty(window, "localStorage", { get: () => JSON.parse("refused") });
  const lab = await work(t, { before });
  const [name, text] = await download(lab.page, "Download my work");
  await lab.page.goto(`${site}lessons/find.html`);
  await ready(lab.page);
  const [notice, prediction] = await Promise.all(
    [".notice", ".predict"].map((part) => lab.page.locator(part).first().boundingBox()),
  );
  assert.ok(notice.y < prediction.y);
  assert.equal((await shown(lab))[2], 0);
  const resume = (text) => lab.page.getByLabel("Resume from a file").setInputFiles(fileOf(name, text));
  await resume(text.slice(0, -40));
  await lab.page.getByText("mechanics-1-ann.json: it was cut short").waitFor();
  await resume(text);
  await lab.page.getByText("Resumed the work").waitFor();
  assert.deepEqual(await shown(lab), DONE);
});

test("when storage fills up, it says so and loses nothing", async (t) => {
  const lab = await work(t);
  await lab.page.evaluate(() => Object.assign(Storage.prototype, { setItem: () => JSON.parse("full") }) && 0);
  await lab.page.getByLabel("Your answer").nth(2).fill("0.09");
  await lab.page.locator(".work .notice").waitFor();
  assert.match((await download(lab.page, "Download my work"))[1], /"0,73"[\s\S]*"0\.09"/);
});

test("a hidden value is in no form, link, export or result, and a link still opens on its page", async (t) => {
  const lab = await work(t);
  await lab.press("Beside yours");
  await lab.type("damping", "3");
  await lab.press("+ Add a run");
  await lab.call("step", 50);
  await lab.element.getByText("More", { exact: true }).click();
  assert.ok(await lab.field("mass").isDisabled());
  await lab.type("stiffness", "100");
  await lab.element.getByText("outside the limits, 4 to 64 N/m").waitFor();

  await lab.page.waitForURL(/#x=/);
  await lab.press("Copy link");
  await lab.page.waitForTimeout(400);
  const link = await lab.page.evaluate(() => location.hash);
  const results = await lab.call("results");
  const texts = [
    inflateSync(Buffer.from(link.slice(3), "base64url")),
    await lab.element.evaluate(({ shadowRoot }) =>
      [shadowRoot.innerHTML, ...[...shadowRoot.querySelectorAll("input")].map(({ value }) => value)].join(),
    ),
    JSON.stringify([await lab.experiment(), results]),
    (await lab.export("Experiment (JSON)"))[1],
    (await lab.export("Table (CSV)"))[1],
    (await download(lab.page, "Download my work"))[1],
  ];
  for (const text of texts) assert.doesNotMatch(String(text), /0\.7319(?!\d)|ζ|"damping_ratio":|,damping_ratio/);
  assert.deepEqual(
    results.runs.map(({ params }) => params.damping),
    [undefined, 3, 3],
  );
  await lab.page.reload();
  await ready(lab.page);
  assert.deepEqual(await lab.call("results"), results);
  await lab.press("Known");
  assert.equal((await lab.experiment()).params.damping, 1);
});

test("a practice answer is checked against the student's own values", async (t) => {
  const lab = await openLesson(t, "find", { site });
  const exercise = lab.page.locator(".exercise").first();
  const reply = async (mass) => {
    await exercise.getByRole("textbox").fill(String((2 * Math.PI) / Math.sqrt(16 / mass - (0.7319 / 2 / mass) ** 2)));
    await exercise.getByRole("button").click();
    return exercise.locator("output").innerText();
  };
  assert.match(await reply(1), /name or number first/);
  const masses = [];
  for (const student of ["Ann", "Bo"]) {
    await lab.page.getByLabel("Name or number").first().fill(student);
    await lab.page.keyboard.press("Enter");
    masses.push(Number(await lab.field("mass").inputValue()));
    assert.match(await reply(masses.at(-1)), /^Right/);
  }
  assert.match(await reply(masses[0]), /^Not yet/);
});

test("a report prints the answers and plots alone", async (t) => {
  const { page } = await work(t, {
    before: () => Object.assign(window, { print: () => dispatchEvent(new Event("beforeprint")) }),
  });
  await page.getByRole("button", { name: "Print a report" }).click();
  await page.emulateMedia({ media: "print" });
  const printed = await page.locator("body").innerText();
  assert.match(printed, /^How strong is the drag\?\s+Ann[\s\S]*soon[\s\S]*0,73 N·s\/m[\s\S]*<b>Really<\/b>/);
  assert.doesNotMatch(printed, /See also|Download/);
  assert.ok(await page.locator(".report img").isVisible());
});

test("a translation reaches the page, the lab and the core", async (t) => {
  const words = {
    "site.predict": "Vorhersage:",
    "lab.play": "</script>Start",
    "oscillator.stiffness": "Federkonstante",
    "oscillator.probe.x": "Auslenkung",
    "input.out_of_range": "{given} liegt nicht zwischen {low} und {high}.",
  };
  const files = { ...EXAM, "translation.yaml": JSON.stringify({ language: "de", words }) };
  for (const flags of [[], ["--single-file"]]) {
    const lab = await openLesson(t, "find", { site: (await hosted(t, siteOf(t, files, ...flags))).address });
    await lab.type("stiffness", "100");
    const text = (await lab.find(".lab").textContent()) + (await lab.page.locator(".predict").textContent());
    for (const part of [...Object.values(words).slice(0, 4), "100 liegt nicht zwischen 4 und 64 N/m.", "Reset"])
      assert.ok(text.includes(part), part);
    assert.equal(await lab.page.locator("html").getAttribute("lang"), "de");
  }
});

test("a student is warned of an answer that is no number, or that was found with other values", async (t) => {
  const lab = await work(t);
  const { page } = lab;
  const [, annsFile] = await download(page, "Download my work");
  await page.getByLabel("Your answer").nth(1).fill("0.8");
  await page.getByLabel("Your answer").nth(2).fill("small");
  await page.getByLabel("Resume from a file").setInputFiles(fileOf("old.json", annsFile));
  await page.getByText("Resumed the work").waitFor();
  assert.equal(await page.getByLabel("Your answer").nth(1).inputValue(), "0.8");
  await page.getByText("“small” is not a number").waitFor();

  const annsLink = await page.locator(".captures a").getAttribute("href");
  await page.getByLabel("Name or number").last().fill("Bo");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Yes, add it to mine" }).last().click();
  const [, text] = await download(page, "Download my work");
  await page.getByText("Look again at exercise 2, 3").waitFor();
  await page.getByText("with another name").first().waitFor();
  const { stdout } = timestep(["mark", "tests/frozen/v1-course", scratch(t, { "bo.json": text })]);
  assert.match(stdout, /find 3: it was answered with other values/);
  await page.goto(`${site}lessons/find.html${annsLink}`);
  await lab.element.getByText("not your own: Mass").waitFor();
  await lab.reload();
  await lab.element.getByText("not your own: Mass").waitFor();
});
