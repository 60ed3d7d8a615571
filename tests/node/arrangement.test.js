import assert from "node:assert/strict";
import { test } from "node:test";
import { cross, range } from "d3-array";
import { arrange } from "../../www/lab/composer/arrangement.ts";

const group = (count, aspect, border) => ({ count, aspect, border, headingHeight: () => 18 });

function overlap([left, top, width, height], [otherLeft, otherTop, otherWidth, otherHeight]) {
  const across = left < otherLeft + otherWidth && otherLeft < left + width;
  return across && top < otherTop + otherHeight && otherTop < top + height;
}

test("a figure has a cell of its own for every stage and plot, inside its edges", () => {
  const sizes = [
    [960, 540],
    [540, 960],
  ];
  for (const [stages, plots, aspect, [width, height]] of cross(range(13), range(5), [0.6, 1, 3], sizes)) {
    const cells = arrange(group(stages, aspect, 0), group(plots, 1.5, 56), [0, 0, width, height]);
    assert.deepEqual([cells.stages.length, cells.plots.length], [stages, plots]);
    const boxes = [...cells.stages, ...cells.plots].flatMap(({ heading, picture }) => [heading, picture]);
    for (const [index, box] of boxes.entries()) {
      const [left, top, boxWidth, boxHeight] = box;
      assert.ok(Math.min(left, top, boxWidth, boxHeight) >= 0 && left + boxWidth <= width && top + boxHeight <= height);
      assert.ok(!boxes.slice(0, index).some((other) => overlap(box, other)));
    }
  }
});
