// A student comes back: after a new upload, with an older file, or to a computer that someone else has used.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { csvParse } from "d3-dsv";
import { EXAM, scratch, siteOf, timestep } from "../support.js";
import { assertAccessible, download, fileOf, hosted, openLesson, ready } from "./support.js";

const LESSON = readFileSync("template/hidden-damping.md", "utf8");
const INDEX = "---\ntitle: Term\nid: term\n---\n";

const upload = (t, text) => siteOf(t, { "index.md": INDEX, "own.md": text, "find.md": EXAM["find.md"] });
const first = upload({ after }, LESSON);

async function visit(t, folder = first, options = {}) {
  const site = await hosted(t, folder);
  return [await openLesson(t, "own", { site: site.address, ...options }), site];
}

const resume = (page, [name, text]) => page.getByLabel("Resume from a file").setInputFiles(fileOf(name, text));

/** From the first peak after the start: c = 2m ln(x₀/x₁) / t. */
async function measureDamping(lab) {
  await lab.call("reset");
  await lab.call("step", 500);
  const [{ samples, params }] = (await lab.call("results")).runs;
  const peak = samples.x.findIndex((x, i) => x > samples.x[i - 1] && x > samples.x[i + 1]);
  return (2 * params.mass * Math.log(samples.x[0] / samples.x[peak])) / samples.t[peak];
}

test("after a new upload, the lab has the new locked, hidden and varied values, and keeps the student's edits", async (t) => {
  const [lab, site] = await visit(t);
  await lab.giveName("Ann");
  await lab.type("x0", "0.5");
  await lab.answer(1).fill("1.9");
  await lab.page.waitForURL(/#x=/);
  await lab.page.waitForTimeout(400);
  const bookmark = lab.page.url();
  site.folder = upload(
    t,
    LESSON.replace("stiffness: 16", "stiffness: 25, gravity: 0, dt: 0.005")
      .replace("[1, 1.25, 1.5, 1.75, 2]", "[3]")
      .replace("{ from: 0.3, to: 1.2, step: 0.01 }", "[2]"),
  );
  await lab.reload();
  const { params } = await lab.experiment();
  assert.deepEqual([params.stiffness, params.mass, params.dt, params.x0], [25, 3, 0.005, 0.5]);
  assert.match(await lab.find(".message").innerText(), /values have changed.*Stiffness.*Damping.*edits are kept/);
  await lab.page.locator(".exercise output").getByText("values have changed").waitFor();
  assert.ok(Math.abs((await measureDamping(lab)) - 2) < 0.02);

  // What was there before the upload is brought up to date too.
  await lab.press("Undo");
  await lab.settle();
  assert.deepEqual([(await lab.experiment()).params.stiffness, await lab.field("x0").inputValue()], [25, "1"]);

  // Another browser has only the address.
  const elsewhere = await openLesson(t, "own", { site: site.address, fragment: new URL(bookmark).hash });
  const opened = (await elsewhere.experiment()).params;
  assert.deepEqual([opened.stiffness, opened.x0], [25, 0.5]);
  assert.match(await elsewhere.find(".message").innerText(), /values have changed.*Stiffness/);
});

test("a parameter that a new upload locks, hides or narrows loses the student's value, in runs and events too", async (t) => {
  const lesson = (terms) => `---\ntitle: Why?\n---\n\`\`\`lab\nscene: oscillator\n${terms}\n\`\`\`\n`;
  const [lab, site] = await visit(t, upload(t, lesson("")));
  await lab.type("x0", "1.4");
  await lab.press("+ Add a run");
  await lab.call("step", 20);
  await lab.type("stiffness", "30");
  site.folder = upload(
    t,
    lesson("params: { stiffness: 9, mass: 2 }\nlock: [mass]\nhide: [stiffness]\nnarrow: { x0: [0, 1.2] }"),
  );
  await lab.reload();
  const { params, runs, events, sealed } = await lab.experiment();
  assert.deepEqual([params.mass, params.x0, runs, events, sealed], [2, 1.2, [{}, {}], [], ["stiffness"]]);
});

test("answers follow their ids through an upload, and one whose question has gone is still shown", async (t) => {
  const [lab, site] = await visit(t);
  await lab.giveName("Ann");
  for (const [index, text] of ["1.9", "0.7", "The first two."].entries()) await lab.answer(index + 1).fill(text);
  site.folder = upload(
    t,
    LESSON.replace("```exercise", "```exercise\nid: new\nquestion: What is new?\n```\n\n```exercise")
      .replace("What is its damping $c$?", "Find the damping.")
      .replace("id: chosen-peaks\nquestion: Which two", "id: other\nquestion: Which three"),
  );
  await lab.reload();
  assert.deepEqual(await lab.answers(), ["", "1.9", "0.7", ""]);
  await lab.page.locator(".exercise").nth(2).getByText("reworded").waitFor();
  await lab.page.locator(".orphans").getByText("The first two.").waitFor();
  await assertAccessible(lab.page);
  assert.match((await download(lab.page, "Download my work"))[1], /The first two/);
});

test("work that the first release left in the browser opens whole, and takes the exercises' ids", async (t) => {
  const stored = readFileSync("tests/frozen/v1-stored-work.json", "utf8");
  let count = 0;
  const withIds = EXAM["find.md"].replaceAll("```exercise\n", () => `\`\`\`exercise\nid: q${++count}\n`);
  const site = await hosted(t, siteOf(t, { ...EXAM, "find.md": withIds.replace("How did you find it?", "How?") }));
  const lab = await openLesson(t, "springs", { site: site.address });
  await lab.page.evaluate((entries) => Object.assign(localStorage, JSON.parse(entries)) && 0, stored);
  await lab.page.goto(`${site.address}lessons/find.html`);
  await ready(lab.page);
  assert.deepEqual(await lab.answers(), ["2,61 s", "0.73", "", "From two peaks."]);
  assert.equal(await lab.page.locator(".predict [aria-pressed=true]").innerText(), "soon");
  assert.equal(await lab.page.locator(".captures img").count(), 1);
  await lab.page.getByText("may have been for another question").waitFor();
  const file = JSON.parse((await download(lab.page, "Download my work"))[1]);
  const { answers } = file.lessons.find(({ id }) => id === "find");
  assert.deepEqual([file.student, answers.map(({ id }) => id)], ["Zoë 0042", ["q1", "q2", undefined]]);
});

test("an answer or a plot that was withdrawn, or an older prediction, does not come back", async (t) => {
  const [lab] = await visit(t);
  const { page } = lab;
  await lab.giveName("Ann");
  await page.getByRole("button", { name: "half as fast" }).click();
  await lab.answer(1).fill("1.9");
  await lab.answer(2).fill("0.7");
  await lab.find(".options summary").click();
  await lab.press("Add to my work");
  const older = await download(page, "Download my work");
  await lab.answer(2).fill("");
  await page.getByRole("button", { name: "twice as fast" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  const newer = await download(page, "Download my work");

  await resume(page, older);
  await page.getByText("Resumed the work").waitFor();
  assert.deepEqual(await lab.answers(), ["1.9", "", ""]);
  assert.equal(await page.locator(".predict [aria-pressed=true]").innerText(), "twice as fast");
  assert.equal(await page.locator(".captures img").count(), 0);

  const course = scratch(t, { "index.md": INDEX, "own.md": LESSON });
  const [row] = csvParse(timestep(["mark", course, scratch(t, { "a.json": older[1], "b.json": newer[1] })]).stdout);
  assert.deepEqual([row["own 1 answer"], row["own 2 answer"], row["own prediction"]], ["1.9", "", "twice as fast"]);
});

test("a second student on a shared computer gets their own work, and the first one's is kept", async (t) => {
  const [lab] = await visit(t);
  const { page } = lab;
  await lab.answer(1).fill("1.9");
  await lab.type("x0", "0.5");
  await lab.giveName("Ann");
  await lab.giveName("Bo");
  assert.deepEqual([await lab.answers(), await lab.field("x0").inputValue()], [["", "", ""], "1"]);
  assert.equal(await lab.find(".undo").getAttribute("aria-disabled"), "true");
  await page.getByRole("button", { name: "No", exact: true }).first().click();
  await lab.answer(2).fill("0.4");
  const [, bosFile] = await download(page, "Download my work");
  assert.doesNotMatch(bosFile, /"1\.9"/);

  await page.getByRole("button", { name: "No download? Show it here" }).click();
  for (const name of ["Forget my work", "Press again"]) await page.getByRole("button", { name }).click();
  assert.equal(await page.locator(".work textarea").count(), 0);
  await lab.reload();
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /Bo|"0\.4/);
  await lab.giveName(" ann");
  assert.deepEqual(await lab.answers(), ["1.9", "", ""]);
  await lab.press("Bring it back");
  assert.equal((await lab.experiment()).params.x0, 0.5);
});

test("a name that is only spelt better keeps its work, and no empty file is handed in by mistake", async (t) => {
  const [lab] = await visit(t);
  await lab.giveName("Ann");
  await lab.answer(3).fill("The first two.");
  await lab.page.getByLabel("Name or number").last().fill("Ann Smith");
  await lab.page.getByRole("button", { name: "Download my work" }).click();
  await lab.page.getByText("no work under this name yet").waitFor();
  await assertAccessible(lab.page);
  await lab.page.getByRole("button", { name: "Yes, add it to mine" }).last().click();
  assert.match((await download(lab.page, "Download my work"))[1], /Ann Smith[\s\S]*The first two/);
});

test("resuming from a file takes in nothing that a stranger has left", async (t) => {
  const [home] = await visit(t);
  await home.giveName("Ann");
  await home.answer(1).fill("1.9");
  const file = await download(home.page, "Download my work");
  for (const stranger of ["", "Bo"]) {
    const [lab] = await visit(t);
    await lab.giveName(stranger);
    await lab.answer(2).fill("99");
    await resume(lab.page, file);
    await lab.page.getByText("Resumed the work").waitFor();
    assert.deepEqual(await lab.answers(), ["1.9", "", ""]);
    await lab.giveName(stranger);
    assert.deepEqual(await lab.answers(), ["", "99", ""]);
  }
});

test("a download from another lesson warns of an unreadable answer in this one", async (t) => {
  const [lab, site] = await visit(t);
  await lab.giveName("Ann");
  await lab.answer(2).fill("0.7 kg");
  await lab.page.goto(`${site.address}lessons/find.html`);
  await ready(lab.page);
  await download(lab.page, "Download my work");
  await lab.page.getByText("Look again at exercise 2 of the lesson “Hidden damping”").waitFor();
});
