// Reads a course: a folder of lessons, with an optional index.md for its front page.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, resolve, sep } from "node:path";
import { at, Refusal } from "../refusal.js";
import { type Html, html } from "./html.js";
import { compileLesson, type Files, type Lesson, splitHead } from "./lesson.js";
import { renderProse } from "./prose.js";
import { CourseHead, readBlock } from "./schema.js";

const MOST_MIB = 1;

export interface Course {
  title: string;
  summary: string;
  introduction: Html;
  lessons: Lesson[];
  /** The files beside the lessons, and the pictures that they show, by their paths in the folder. */
  otherFiles: string[];
}

function readText(path: string): string {
  if (statSync(path).size > MOST_MIB * 2 ** 20) throw new Refusal(path, `is larger than the limit of ${MOST_MIB} MiB.`);
  return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path));
}

function isWithin(folder: string, path: string): boolean {
  return resolve(folder, path).startsWith(resolve(folder) + sep);
}

/** `root` is the package's own folder, whose `src/` lessons may quote. */
export function readCourse(folder: string, root: string): Course {
  const readSource = (file: string, place: string) => {
    if (!isWithin(join(root, "src"), resolve(root, file)))
      throw new Refusal(place, `${file} is not in Timestep's src/.`);
    return at(place, () => readText(resolve(root, file)));
  };
  const entries = at(folder, () => readdirSync(folder, { withFileTypes: true }));
  const names = entries.filter((entry) => entry.isFile() && !entry.name.startsWith(".")).map((entry) => entry.name);
  const pictures = new Set<string>();
  const files: Files = {
    readSource,
    needPicture(path, place) {
      if (!isWithin(folder, path)) throw new Refusal(place, `the picture ${path} is not in the course's folder.`);
      at(place, () => statSync(join(folder, path)));
      pictures.add(path);
    },
  };
  const isMarkdown = (name: string) => /\.md$/i.test(name);
  const read = (name: string) => at(join(folder, name), () => readText(join(folder, name)));

  const lessons = names
    .filter((name) => isMarkdown(name) && !/^(index|readme|licen[cs]e)\.md$/i.test(name))
    .map((name) => compileLesson(name.slice(0, -3), join(folder, name), read(name), files))
    .sort((a, b) => a.order - b.order || a.id.localeCompare(b.id, "en"));
  if (lessons.length === 0) throw new Refusal(folder, "holds no lesson. A lesson is a file that ends in .md.");
  for (const { id, builds_on } of lessons) {
    const missing = builds_on.find((earlier) => !lessons.some((lesson) => lesson.id === earlier));
    if (missing) throw new Refusal(join(folder, `${id}.md`), `builds_on: there is no lesson “${missing}”.`);
  }

  const course = { lessons, otherFiles: [...names.filter((name) => !isMarkdown(name)), ...pictures] };
  if (!names.includes("index.md"))
    return { ...course, title: basename(resolve(folder)), summary: "", introduction: html`` };
  const [head, body] = splitHead(join(folder, "index.md"), read("index.md"));
  const introduction = renderProse(body, { fence: () => undefined, link: (href) => href, picture: () => {} });
  return { ...course, ...readBlock(head, CourseHead), introduction };
}
