import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { measure } from "../../www/site/claims.ts";
import { assertNear, ourLessons } from "../support.js";

for (const lesson of ourLessons()) {
  describe(lesson.name, () => {
    test("has all the parts of a lesson", () => {
      const count = (part) => lesson.body.markup.split(part).length - 1;
      assert.ok(lesson.title.endsWith("?") && lesson.predict && lesson.minutes);
      assert.ok(count('class="exercise"') >= 3 && count('class="source"') && count("leaves out</h2>"));
    });
    for (const claim of lesson.claims.filter(({ long }) => !long)) {
      test(claim.id, () => assertNear(measure(claim), claim.expect, claim.within));
    }
  });
}
