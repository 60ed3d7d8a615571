// The box of atoms as an instrument: its painters, its units, its table and its files.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear } from "../support.js";
import { openLesson } from "./support.js";
import { withoutWebGl } from "./webgl.js";

const LIQUID = { scene: "lennard-jones", params: { atoms: 400, thermostat: "langevin" }, view: { stages: ["speed"] } };

function watchWebGl() {
  const { drawArrays } = WebGL2RenderingContext.prototype;
  window.passes = [];
  WebGL2RenderingContext.prototype.drawArrays = function (mode, first, count) {
    window.passes.push({ gl: this, count });
    drawArrays.call(this, mode, first, count);
  };
}

/** The liquid, painted by the API on a white ground. */
function painted({ page }) {
  return page.evaluate((experiment) => {
    const context = Object.assign(document.createElement("canvas"), { width: 300, height: 300 }).getContext("2d");
    new Timestep.Lab(experiment).draw(context.canvas);
    Object.assign(context, { globalCompositeOperation: "destination-over", fillStyle: "white" }).fillRect(
      0,
      0,
      300,
      300,
    );
    return [...context.getImageData(0, 0, 300, 300).data];
  }, LIQUID);
}

const difference = (a, b) => a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;

test("WebGL2 paints the atoms, and they look the same without it or after it is lost", async (t) => {
  const lab = await openLesson(t, "springs", { before: watchWebGl, mayComplain: true });
  const picture = await painted(lab);
  assert.ok(
    difference(
      picture,
      picture.map(() => 255),
    ) > 20,
  );
  assert.ok(difference(picture, await painted(await openLesson(t, "springs", { before: withoutWebGl }))) < 3);

  await lab.page.evaluate(() => window.passes[0].gl.getExtension("WEBGL_lose_context").loseContext());
  assert.ok(difference(await painted(lab), picture) < 0.2);
  assert.deepEqual(await lab.page.evaluate(() => window.passes.map(({ count }) => count)), [400, 400]);
});

test("while 100,000 atoms play, typing, dragging and pausing all take effect", async (t) => {
  const lab = await openLesson(t, "phases");
  await lab.load({ ...LIQUID, params: { atoms: 100_000, thermostat: "langevin" } });
  await lab.press("Play");
  await lab.type("target_temperature", "0.5");
  const { x, y, width, height } = await lab.find(".stage canvas").boundingBox();
  await lab.page.mouse.move(x + width / 2, y + height / 2);
  await lab.page.mouse.down();
  await lab.page.mouse.move(x + width / 3, y + height / 3, { steps: 5 });
  await lab.page.mouse.up();
  await lab.press("Pause");
  const { events, view } = await lab.experiment();
  assert.deepEqual(events[0].set, { target_temperature: 0.5 });
  assert.ok(events.some((event) => event.hold) && events.at(-1).release && view.time > events[0].t);
});

test("argon's units change what is shown and typed, and no number", async (t) => {
  const lab = await openLesson(t, "phases");
  await lab.page.locator(".predict button").last().click();
  await lab.load({ ...LIQUID, view: { readouts: ["temperature"], controls: ["target_temperature", "units"] } });
  const before = await lab.call("results");
  await lab.field("units").selectOption("argon");
  await lab.settle();
  // 0.0104 eV over Boltzmann's 8.617333 × 10⁻⁵ eV/K.
  assert.equal(await lab.field("target_temperature").inputValue(), "120.7");
  assert.equal(await lab.find(".readouts").innerText(), "Temperature 120.7 K");
  assert.deepEqual(await lab.call("results"), before);
  await lab.type("target_temperature", "60");
  assertNear((await lab.experiment()).params.target_temperature, 60 / 120.687, 1e-5);
});

test("a measurement goes into the table, the link and a file, and can be struck out", async (t) => {
  const lab = await openLesson(t, "melting");
  await lab.load({
    ...LIQUID,
    params: { ...LIQUID.params, settle_time: 20, measure_time: 40 },
    view: { actions: ["measure"] },
  });
  await lab.press("Measure");
  assert.match(await lab.find("tbody tr").innerText(), /liquid.*±/s);
  const [{ values }] = (await lab.call("results")).measurements;
  // LAMMPS has 1.815 for this liquid.
  assertNear(values.pressure[0], 1.815, 0.15);

  const [name, table] = await lab.export("Measurements (CSV)");
  assert.ok(name.endsWith("-measurements.csv") && table.includes(values.pressure.join(",")));
  assert.match((await lab.export("Atoms (extended XYZ)")).join("\n"), /^lennard-jones\.xyz\n400\nLattice=/);
  assert.equal((await lab.experiment()).measurements.length, 1);
  await lab.press("Remove measurement 1");
  await lab.element.getByText("Press Measure.").waitFor();
});
