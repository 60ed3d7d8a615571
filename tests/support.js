import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadEngine } from "../www/api/engine.ts";
import { readCourse } from "../www/site/course.ts";

// The same bytes that the site ships; a test in cli.test.js holds that.
await loadEngine(readFileSync("pkg/timestep_bg.wasm"));

export function ourLessons() {
  return readCourse("lessons", ".").lessons;
}

/** The presets of a built lesson page, each with its name and link. */
export function presetsOf(id) {
  const [, list] = /presets="(.*?)"/.exec(readFileSync(`dist/lessons/${id}.html`, "utf8"));
  return JSON.parse(list.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)));
}

export function timestep(args, input) {
  return spawnSync(process.execPath, ["lib/cli.js", ...args], { input, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** A folder with these files, which goes when the test ends. */
export function scratch(t, files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "timestep-test-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

export function assertNear(actual, expected, within) {
  if (!(Math.abs(actual - expected) <= within)) throw new Error(`${actual} is not ${expected} ± ${within}`);
}
