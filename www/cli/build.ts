// `timestep build`: a course as plain files.

import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { digest } from "../digest.js";
import { joinPieces } from "../pieces.js";
import { at, Refusal } from "../refusal.js";
import type { Course } from "../site/course.js";
import { type Assets, alone, besideAssets, type Kit, wholeScript } from "../site/delivery.js";
import { FILE_MIB } from "../site/folder.js";
import { frontPage } from "../site/front.js";
import { type Delivery, freeLabPage, GENERATOR, lessonPage, toolPage } from "../site/pages.js";
import { textOf } from "../text.js";
import { ROOT } from "./disk.js";

/** By path, in the order in which they are best written: what a page needs comes before the page. */
export type Site = Map<string, string | Uint8Array>;

const packed = (path: string) => readFileSync(join(ROOT, "lib", path));

function readKit(assets: Assets): Kit {
  const [script, styles] = [packed(`assets/${assets.script}`), packed("inline.css")].map(String) as [string, string];
  return { script, styles, wasm: packed(`assets/${assets.core}.wasm`).toString("base64") };
}

/** Scenes have much in common, so they weigh less as one piece. */
function pieceFor(scenes: string[]): Uint8Array {
  const pieces = scenes.map((scene) => packed(`pieces/${scene}`));
  return pieces.length === 1
    ? (pieces[0] as Buffer)
    : gzipSync(joinPieces(pieces.map((piece) => gunzipSync(piece))), { level: 9 });
}

function pagesOf(course: Course, delivery: Delivery): Site {
  const lessons = course.lessons.map(
    (lesson) => [`lessons/${lesson.page}.html`, lessonPage(course, lesson, delivery)] as const,
  );
  return new Map([...lessons, ["index.html", frontPage(course, delivery)]]);
}

export function compileSite(course: Course, { singleFile = false } = {}): Site {
  const assets: Assets = JSON.parse(String(packed("assets.json")));
  if (singleFile) return pagesOf(course, alone(course, readKit(assets)));

  const site: Site = new Map(
    readdirSync(join(ROOT, "lib/assets")).map((name) => [`assets/${name}`, packed(`assets/${name}`)]),
  );
  const delivery = besideAssets(course, assets, site);
  const pages = pagesOf(course, delivery);
  for (const scenes of [["shared"], ...course.lessons.map(({ experiments }) => [...experiments.scenes].sort())])
    site.set(`assets/${assets.core}.${scenes.join(".")}.bin`, pieceFor(scenes));
  for (const [path, bytes] of delivery.addresses.files) site.set(`lessons/${path}`, bytes);
  for (const name of course.folder.names().filter((name) => name.endsWith(".html"))) {
    const page = textOf(course.folder.read(name, FILE_MIB) as Uint8Array, course.folder.placeOf(name));
    // One that an earlier build or the editor wrote is no hand-written page, and may be a draft.
    if (!page.includes(GENERATOR))
      site.set(`lessons/${name}`, page.replaceAll("assets/timestep.js", `assets/${assets.script}`));
  }
  for (const tool of ["editor", "marks"] as const) site.set(`${tool}.html`, toolPage(course, tool, delivery));
  site.set("lab.html", freeLabPage(course, delivery));
  for (const [path, page] of pages) site.set(path, page);
  site.set("offline.js", offlineWorker(site));
  // For other people's pages, and so under a name that lasts.
  return site.set("assets/timestep.js", wholeScript(course, readKit(assets)));
}

function offlineWorker(site: Site): string {
  const integrity = (content: string | Uint8Array) => `sha256-${createHash("sha256").update(content).digest("base64")}`;
  // The copy has the whole module, and no use for its pieces.
  const copied = [...site].filter(([path]) => !/^assets\/.*\.bin$/.test(path));
  const files = Object.fromEntries(
    copied.map(([path, content]) => [path.split("/").map(encodeURIComponent).join("/"), integrity(content)]),
  );
  return `const SITE=${JSON.stringify({ version: digest(JSON.stringify(files), 12), files })};\n${packed("worker.js")}`;
}

/** Older assets stay, for pages that browsers have cached. Our own pages of lessons that have gone are removed. */
export function writeSite(site: Site, course: Course, out: string): void {
  const home = resolve(course.folder.placeOf("."));
  if ([resolve(out), resolve(out, "lessons")].includes(home))
    throw new Refusal("--out", "would write over the course itself.");
  at(out, () => {
    const earlier = existsSync(join(out, "lessons")) ? readdirSync(join(out, "lessons")) : [];
    for (const [path, content] of site) {
      mkdirSync(dirname(join(out, path)), { recursive: true });
      writeFileSync(join(out, path), content);
    }
    const gone = earlier
      .filter((name) => name.endsWith(".html") && !site.has(`lessons/${name}`))
      .map((name) => join(out, "lessons", name));
    for (const path of gone) if (readFileSync(path, "utf8").includes(GENERATOR)) rmSync(path);
  });
}
