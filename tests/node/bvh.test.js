// Motion files, against three.js's reader.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Vector3 } from "three";
import { BVHLoader } from "three/addons/loaders/BVHLoader.js";
import { Lab } from "../../www/api/lab.ts";
import { assertNear, timestep } from "../support.js";

/** Its joints have all six orders of turns, and two have position channels. */
const SAMPLE = readFileSync("tests/frozen/v1-reach.bvh", "utf8");

function theirs(text, frame) {
  const { skeleton, clip } = new BVHLoader().parse(text);
  for (const { name, values } of clip.tracks) {
    const [bone, part] = name.split(".");
    skeleton.getBoneByName(bone)[part].fromArray(values, frame * (part === "position" ? 3 : 4));
  }
  return skeleton.bones.map((bone) => bone.getWorldPosition(new Vector3()).toArray());
}

function ours(text, frame) {
  const lab = new Lab(text);
  if (frame) lab.step(frame);
  const { x, y, z } = lab.results().runs[0].state;
  return x.map((_, joint) => [x[joint], y[joint], z[joint]]);
}

function assertAgree(text, frames) {
  for (const frame of frames) {
    const [a, b] = [ours(text, frame).flat(), theirs(text, frame).flat()];
    assert.equal(a.length, b.length);
    // three.js keeps its tracks in single precision.
    for (const [i, value] of a.entries()) assertNear(value, b[i], 1e-4);
  }
}

test("joints are where three.js puts them, in every order of channels", () => assertAgree(SAMPLE, [0, 1, 2, 3]));

test("the walk that we write is read alike by both, and is the walk", () => {
  const { stdout } = timestep(["run", "-", "--steps", "0", "--format", "bvh"], '{ "scene": "walker" }');
  assertAgree(stdout, [0, 17, 60]);
  assertNear(theirs(stdout, 60)[0][2], 1.3, 1e-5);
});

test("white space, line ends, letter case and number spelling change nothing", () => {
  for (const text of [
    SAMPLE.replaceAll("\n", "\r\n"),
    SAMPLE.replaceAll("\n", "\r"),
    SAMPLE.replaceAll(" ", "\t ").replaceAll("\n", " \n\n"),
    SAMPLE.replace(/\n\s*\{/g, " {").trimEnd(),
    SAMPLE.toLowerCase(),
    SAMPLE.toUpperCase(),
    SAMPLE.replaceAll(".", ","),
    SAMPLE.replaceAll("0.5", "+5E-1").replace("Frames: ", "Frames :"),
    `\ufeffTake 3\n${SAMPLE}`,
  ]) {
    assert.deepEqual(ours(text, 2), ours(SAMPLE, 2));
  }
});

test("a bad file is refused with its line and the cause", () => {
  const lineOf = (words) => SAMPLE.slice(0, SAMPLE.indexOf(words)).split("\n").length;
  const deep = `HIERARCHY\nROOT a { OFFSET 0 0 0\n${"JOINT a { OFFSET 0 0 0\n".repeat(600)}`;
  for (const [text, line, cause] of [
    [SAMPLE.replace("Yrotation", "Wrotation"), lineOf("Yrotation"), /a channel.*Wrotation/],
    [SAMPLE.replace("OFFSET", "OFSET"), lineOf("OFFSET"), /OFFSET should stand here/],
    [SAMPLE.replace("\n11 ", "\n"), lineOf("\n11 ") + 1, /needs 24 numbers.*has 23/],
    [SAMPLE.replace("\n11 ", "\nNaN "), lineOf("\n11 ") + 1, /number/],
    [SAMPLE.replace("Frames: 4", "Frames: 5"), lineOf("Frames") + 5, /after 4 of its 5/],
    [SAMPLE.replace("Frames: 4", "Frames: 3"), lineOf("Frames") + 5, /one frame more/],
    [SAMPLE.replace("Frames: 4", "Frames: 4000000000"), lineOf("Frames"), /41.?666/],
    [SAMPLE.replace("Time: 0.5", "Time: 0"), lineOf("Time"), /0\.0001|10/],
    [deep, 502, /limit of 500 joints/],
  ]) {
    const { status, stderr } = timestep(["run", "-", "--steps", "1"], text);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`line ${line}\\b`));
    assert.match(stderr, cause);
  }
});
