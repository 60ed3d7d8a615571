// Every other browser test already runs under "/~prof/cs 417/", with the wasm as octet-stream.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { newPage, openLesson, ready, SITE } from "./support.js";

const stepsAfterThree = (page) => {
  return page.evaluate(() => {
    const lab = document.querySelector("timestep-lab");
    lab.step(3);
    return lab.results().runs[0].steps;
  });
};

test("it runs from the disk", async (t) => {
  const page = await newPage(t);
  await page.goto(pathToFileURL("dist/lessons/gears.html").href);
  await ready(page);
  assert.equal(await stepsAfterThree(page), 3);
});

test("it runs on a host that refuses .wasm files", async (t) => {
  const page = await newPage(t, { mayComplain: true });
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 403 }));
  await page.goto(`${SITE}lessons/gears.html`);
  await ready(page);
  assert.equal(await stepsAfterThree(page), 3);
});

test("without its module, or in a browser that cannot compile it, the page says why", async (t) => {
  for (const [reply, cause] of [
    [{ status: 404 }, /core-\w+\.wasm could not be loaded/],
    [{ body: "unknown instructions" }, /WebAssembly SIMD/],
  ]) {
    const page = await newPage(t, { mayComplain: true });
    await page.route("**/core-*", (route) => route.fulfill(reply));
    await page.goto(`${SITE}lessons/springs.html`);
    assert.match(await page.getByRole("alert").first().innerText(), cause);
    assert.ok(await page.locator("timestep-lab svg").first().isVisible());
  }
});

test("without storage, clipboard or downloads, links and tables can be taken by hand", async (t) => {
  const before = () => {
    Object.defineProperty(navigator, "clipboard", { value: undefined });
    Object.defineProperty(window, "localStorage", { value: undefined });
    HTMLAnchorElement.prototype.click = () => {};
  };
  const lab = await openLesson(t, "springs", { before });
  await lab.press("Copy link");
  assert.match(await lab.find(".message input").inputValue(), /springs\.html#x=/);
  await lab.element.getByText("Export", { exact: true }).click();
  await lab.press("Table (CSV)");
  await lab.press("No download? Show it here");
  assert.match(await lab.find(".message textarea").inputValue(), /^run,step/);
});

test("a lab made by a script, in a frame of no size, runs and paints once it has room", async (t) => {
  const { page } = await openLesson(t, "springs");
  const [steps, width] = await page.evaluate(async () => {
    const lab = document.createElement("timestep-lab");
    lab.experiment = { scene: "lennard-jones", params: { atoms: 16, density: 0.2 } };
    lab.style.display = "none";
    document.body.append(lab);
    await lab.ready;
    lab.step(4);
    lab.style.display = "";
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return [lab.results().runs[0].steps, lab.shadowRoot.querySelector("canvas").width];
  });
  assert.ok(steps === 4 && width > 300);
});

test("growing from 16 atoms to the most, all are still drawn", async (t) => {
  const lab = await openLesson(t, "phases");
  for (const atoms of [16, 250_000, 16]) {
    await lab.load({ scene: "lennard-jones", params: { atoms, density: 0.3 } });
    await lab.call("step", 2);
    const inked = await lab.find(".stage canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((blue, i) => i % 4 === 2 && blue < 215).length / (data.length / 4);
    });
    // Discs of unit diameter at this density cover a quarter of the box.
    assert.ok(inked > 0.15, `${atoms}: ${inked}`);
  }
});

test("a lab that began with a bad experiment takes a good one", async (t) => {
  const { page } = await openLesson(t, "springs");
  const outcome = await page.evaluate(async () => {
    const lab = document.createElement("timestep-lab");
    lab.setAttribute("experiment", '{ "scene": "cogs" }');
    document.body.append(lab);
    const cause = await lab.ready.catch((error) => error.place);
    lab.experiment = { scene: "gears" };
    await lab.ready;
    return [cause, lab.experiment.scene];
  });
  assert.deepEqual(outcome, ["scene", "gears"]);
});
