// Every parameter explains itself, in the form and in the reference.

import assert from "node:assert/strict";
import { test } from "node:test";
import { catalog } from "../../lib/index.js";

/** A line of help must say more than a label does, and still fit under its field. */
const MIN_WORDS = 5;
const MAX_LENGTH = 160;

function isSentence(help) {
  return /^[\p{Lu}\d].*\.$/u.test(help) && help.split(" ").length >= MIN_WORDS && help.length <= MAX_LENGTH;
}

test("every parameter of every scene has a line of help that is a sentence", () => {
  const params = catalog().scenes.flatMap((scene) => scene.params.map((param) => ({ scene, param })));
  assert.ok(params.length > 0);
  const faults = params
    .filter(({ param }) => !isSentence(param.help.text))
    .map(({ scene, param }) => `${scene.id}.${param.id}: "${param.help.text}"`);
  assert.deepEqual(faults, []);
});
