// Shares a rectangle of a given size among stages and plots.

import { greatest, range } from "d3-array";
import { clamp } from "../geometry.js";
import type { Box } from "../plot/renderers.js";

/** The space between two panels, in pixels. */
const GAP = 10;
/** The least and the greatest share of the height, or of the width, that the stages take when there are plots. */
const MIN_STAGE_SHARE = 0.36;
const MAX_STAGE_SHARE = 0.6;

/** Panels of one kind. */
export interface Group {
  count: number;
  /** The width over the height of a panel's picture. */
  aspect: number;
  /** The width, and the height, of a picture that its contents cannot use. */
  border: number;
  /** The height of the heading above a picture of a given width. */
  headingHeight(width: number): number;
}

export interface Cell {
  heading: Box;
  picture: Box;
}

export interface Arrangement {
  stages: Cell[];
  plots: Cell[];
}

interface Grid {
  cells: Cell[];
  /** Grids are compared by this: the height of a picture of the group's aspect, less a penalty for empty cells. */
  score: number;
  /** The size that the grid would have with no room to spare around its pictures. */
  neededWidth: number;
  neededHeight: number;
}

function gridOf(group: Group, columns: number, [left, top, width, height]: Box): Grid {
  const rows = Math.max(Math.ceil(group.count / columns), 1);
  const cellWidth = Math.floor((width + GAP) / columns - GAP);
  const cellHeight = Math.floor((height + GAP) / rows - GAP);
  const heading = group.headingHeight(cellWidth);
  const pictureHeight = Math.min((cellWidth - group.border) / group.aspect, cellHeight - heading - group.border);
  const cells = range(group.count).map((index): Cell => {
    const x = left + (index % columns) * (cellWidth + GAP);
    const y = top + Math.floor(index / columns) * (cellHeight + GAP);
    return { heading: [x, y, cellWidth, heading], picture: [x, y + heading, cellWidth, cellHeight - heading] };
  });
  return {
    cells,
    score: pictureHeight > 0 ? (pictureHeight * group.count) / (rows * columns) : pictureHeight,
    neededWidth: columns * (pictureHeight * group.aspect + GAP),
    neededHeight: rows * (pictureHeight + heading + GAP),
  };
}

function bestGrid(group: Group, area: Box): Grid {
  const grids = range(Math.max(group.count, 1)).map((index) => gridOf(group, index + 1, area));
  return greatest(grids, (grid) => grid.score) as Grid;
}

/** Divides an area in two, after `share` of its height if it `isStacked`, and else of its width. */
function split([left, top, width, height]: Box, share: number, isStacked: boolean): [first: Box, second: Box] {
  const size = Math.round(share * (isStacked ? height : width));
  if (isStacked)
    return [
      [left, top, width, size - GAP],
      [left, top + size, width, height - size],
    ];
  return [
    [left, top, size - GAP, height],
    [left + size, top, width - size, height],
  ];
}

/** Puts the stages above the plots or beside them, whichever shows both larger. */
export function arrange(stages: Group, plots: Group, area: Box): Arrangement {
  if (stages.count === 0 || plots.count === 0)
    return { stages: bestGrid(stages, area).cells, plots: bestGrid(plots, area).cells };

  const [, , width, height] = area;
  const candidates = [true, false].map((isStacked) => {
    const largest = bestGrid(stages, split(area, MAX_STAGE_SHARE, isStacked)[0]);
    const needed = isStacked ? largest.neededHeight / height : largest.neededWidth / width;
    const [stageArea, plotArea] = split(area, clamp(needed, MIN_STAGE_SHARE, MAX_STAGE_SHARE), isStacked);
    return { stageGrid: bestGrid(stages, stageArea), plotGrid: bestGrid(plots, plotArea) };
  });
  // The stages count twice, since the apparatus is the main thing.
  const best = greatest(candidates, ({ stageGrid, plotGrid }) => Math.max(stageGrid.score, 0) ** 2 * plotGrid.score);
  return { stages: best?.stageGrid.cells ?? [], plots: best?.plotGrid.cells ?? [] };
}
