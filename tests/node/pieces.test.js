// A scene's piece of the module must hold all that the scene can come to call or read.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { createGlue } from "../../pkg/factory.js";
import { joinPieces } from "../../www/pieces.ts";

function instanceOf(module) {
  const glue = createGlue();
  glue.initSync({ module });
  return glue;
}

const whole = instanceOf(readFileSync("pkg/timestep_bg.wasm"));
const pieces = (...names) => joinPieces(names.map((name) => gunzipSync(readFileSync(`lib/pieces/${name}`))));

function outcome(glue, scene, params) {
  try {
    const lab = new glue.Lab({ scene, params });
    lab.step(1);
    const seen = [lab.scene(), lab.results(), lab.link(), lab.svg(0, lab.view().stages[0], 60, 40)];
    lab.free();
    return JSON.stringify(seen);
  } catch (error) {
    if (error.name !== "InputError") throw error;
    return error.message;
  }
}

test("each scene alone gives the whole module's results, pictures and messages", () => {
  for (const { id, params } of whole.catalog().scenes) {
    const alone = instanceOf(pieces("shared", id));
    assert.deepEqual(
      alone.catalog().scenes.map((scene) => scene.id),
      [id],
    );
    const lastChoices = params.flatMap(({ id, takes: { options } }) => (options ? [{ [id]: options.at(-1).id }] : []));
    for (const changes of [{}, { nonsense: 1 }, ...lastChoices.slice(0, 2)])
      assert.equal(outcome(alone, id, changes), outcome(whole, id, changes), id);
  }
});

test("all the pieces together are the whole module", () => {
  const all = pieces("shared", ...whole.catalog().scenes.map(({ id }) => id));
  assert.ok(all.equals(readFileSync("pkg/timestep_bg.wasm")));
});
