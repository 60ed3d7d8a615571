// The lesson as one file, just as `timestep build --single-file` writes it.

import { fetchCore, loadScriptData } from "../../page/load-core.js";
import { moduleScripts } from "../../page/on-demand.js";
import type { Course } from "../../site/course.js";
import { singleFileDelivery } from "../../site/delivery.js";
import type { Lesson } from "../../site/lesson.js";
import { base64Of } from "../../site/link-resolver.js";
import { renderLessonPage } from "../../site/pages.js";

export async function renderHandout(course: Course, lesson: Lesson, ownScript: HTMLScriptElement): Promise<string> {
  const { script = "", styles = "" } = await loadScriptData(new URL(String(ownScript.dataset.kit), ownScript.src).href);
  const wasm = base64Of(await fetchCore(ownScript));
  return renderLessonPage(course, lesson, singleFileDelivery(course, { script, styles, wasm }, await moduleScripts()));
}
