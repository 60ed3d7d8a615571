// How the cost of marking grows with the class.

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openCourse } from "../www/cli/disk.js";
import { markFiles } from "../www/cli/mark.js";
import { gradebook } from "../www/instructor/gradebook.js";
import type { Course } from "../www/site/course.js";
import { serialiseWork } from "../www/work/file.js";
import { inRounds, report } from "./report.js";

/** About the size of a captured plot. */
const PLOT = `<svg>${"123.4 56.7L".repeat(1500)}</svg>`;

/** Each student has answered every exercise, and added a plot to each lesson. */
function handIn(course: Course, count: number, folder: string): string {
  mkdirSync(folder);
  for (let student = 0; student < count; student++) {
    const lessons = course.lessons.map(({ id, name, exercises }) => ({
      id,
      name,
      answers: exercises.map(({ number, asked }) => ({ number, asked, text: String((student % 97) / 50) })),
      captures: [{ title: "Position", svg: PLOT, link: "" }],
    }));
    writeFileSync(
      join(folder, `${student}.json`),
      serialiseWork({ course: course.id, student: `S${student}`, lessons }, new Date()),
    );
  }
  return folder;
}

export function marking(): void {
  const course = openCourse("template");
  const scratch = mkdtempSync(join(tmpdir(), "timestep-"));
  const [small = "", large = ""] = [100, 1000].map((count) => handIn(course, count, join(scratch, String(count))));
  const cost = (folder: string) => {
    const started = performance.now();
    gradebook(course, markFiles(course, [folder]).students);
    return performance.now() - started;
  };
  const { ratio, figure } = inRounds(() => [cost(small), cost(large)], "ms");
  rmSync(scratch, { recursive: true });
  report("Marking 1,000 submissions over 100", figure, "about 10×, and no more than 13×", ratio <= 13);
}
