// Writes a course as plain files.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { paletteRule } from "../palette.js";
import { at, Refusal } from "../refusal.js";
import { readCourse } from "./course.js";
import { type Assets, frontPage, lessonPage } from "./pages.js";

/** The package's folder. This file runs from lib/. */
const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** Builds our course unless given another. Returns the number of lessons. */
export function buildSite(folder: string = join(ROOT, "lessons"), out: string): number {
  if (resolve(out, "lessons") === resolve(folder)) throw new Refusal("--out", "would write over the course itself.");
  const course = readCourse(folder, ROOT);
  const colours = paletteRule(":root");
  const palette = `palette-${createHash("sha256").update(colours).digest("hex").slice(0, 8)}.css`;
  const assets: Assets = { ...JSON.parse(readFileSync(join(ROOT, "lib/assets.json"), "utf8")), palette };

  // Everything is compiled before anything is written, so a mistake leaves the old site whole.
  const files = new Map([
    [`assets/${palette}`, colours],
    ["index.html", frontPage(course, assets)],
    ...course.lessons.map((lesson) => [`lessons/${lesson.id}.html`, lessonPage(course, lesson, assets)] as const),
  ]);
  at(out, () => {
    mkdirSync(join(out, "lessons"), { recursive: true });
    cpSync(join(ROOT, "lib/assets"), join(out, "assets"), { recursive: true });
    for (const name of course.otherFiles) {
      const content = readFileSync(join(folder, name));
      mkdirSync(join(out, "lessons", name, ".."), { recursive: true });
      // A hand-written page cannot know the script's hashed name.
      const page = () => content.toString().replaceAll("assets/timestep.js", `assets/${assets.script}`);
      writeFileSync(join(out, "lessons", name), name.endsWith(".html") ? page() : content);
    }
    for (const [path, content] of files) writeFileSync(join(out, path), content);
  });
  return course.lessons.length;
}
