// Where the stages go: in rows above the plots, or beside them, whichever shows the apparatus larger.

import { greatest } from "d3-array";
import { clamp } from "../geometry.js";

// Lengths are in pixels.
const HEADING_HEIGHT = 30;
/** In a stage narrower than this, the readouts take a second line of the heading. */
const ONE_LINE_WIDTH = 380;
const TWO_LINE_HEADING_HEIGHT = 46;
/** The least width of a stage that leaves room for its heading. */
const MIN_STAGE_WIDTH = 110;
/** The least size of a plot that can be read. A table needs more width. */
const MIN_PLOT_WIDTH = 250;
const MIN_TABLE_WIDTH = 400;
const MIN_PLOT_HEIGHT = 155;

/** The least and the largest fraction of the height, or of the width, that the plots get. */
const PLOT_SHARE_BELOW = [0.36, 0.48] as const;
const PLOT_SHARE_BESIDE = [0.31, 0.42] as const;
/** How many times larger the stages must become for a layout to be worth hiding a plot. */
const GAIN_PER_HIDDEN_PLOT = { wide: 4, docked: 1.15 };
/** A long stage would be a sliver on a phone, so it gets the height of one with this aspect ratio. */
const MAX_STACKED_ASPECT = 2.4;

export interface Size {
  width: number;
  height: number;
}

export interface Contents {
  stages: number;
  /** Width over height of a stage's picture. */
  aspect: number;
  plots: number;
  hasTable: boolean;
}

export interface Layout {
  /** Where the stages are, relative to the plots. */
  position: "alone" | "above" | "beside";
  /** The number of columns of stages. */
  columns: number;
  /** The height of the stages if they are above the plots, or their width if they are beside them. */
  size: number;
  /** The number of plots that show at once. */
  visiblePlots: number;
}

interface Grid extends Size {
  columns: number;
  /** Grids are compared by this, which is about the height of a picture. */
  merit: number;
}

type Candidate = Layout & Pick<Grid, "merit">;

function headingHeight(stageWidth: number): number {
  return stageWidth < ONE_LINE_WIDTH ? TWO_LINE_HEADING_HEIGHT : HEADING_HEIGHT;
}

/** The grid that shows the stages largest in the given space. */
function bestGrid({ stages, aspect }: Contents, { width, height }: Size): Grid {
  const maxColumns = clamp(Math.floor(width / MIN_STAGE_WIDTH), 1, Math.max(stages, 1));
  const grids = Array.from({ length: maxColumns }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(stages / columns);
    const heading = headingHeight(width / columns);
    const pictureHeight = Math.min(width / columns / aspect, height / rows - heading);
    return {
      columns,
      // An empty cell is untidy, and so counts against a grid.
      merit: (pictureHeight * stages) / (columns * rows),
      width: columns * pictureHeight * aspect,
      height: rows * (pictureHeight + heading),
    };
  });
  return grids.reduce((best, grid) => (grid.merit > best.merit ? grid : best));
}

/** How many of the plots fit along a length, if each needs `each`. One always shows. */
function plotsThatFit({ plots }: Contents, length: number, each: number): number {
  return Math.min(Math.max(Math.floor(length / each), 1), plots);
}

function stagesAbove(contents: Contents, { width, height }: Size): Candidate {
  const [least, most] = PLOT_SHARE_BELOW;
  const available = height - Math.max(least * height, MIN_PLOT_HEIGHT);
  const { columns, merit, height: needed } = bestGrid(contents, { width, height: available });
  const size = Math.min(Math.max(needed, (1 - most) * height), available);
  const visiblePlots = plotsThatFit(contents, width, MIN_PLOT_WIDTH);
  return { position: "above", columns, size, visiblePlots, merit };
}

function stagesBeside(contents: Contents, { width, height }: Size): Candidate {
  const [least, most] = PLOT_SHARE_BESIDE;
  const available = width - Math.max(least * width, contents.hasTable ? MIN_TABLE_WIDTH : MIN_PLOT_WIDTH);
  const { columns, merit, width: needed } = bestGrid(contents, { width: available, height });
  const size = Math.min(Math.max(needed, (1 - most) * width), available);
  const visiblePlots = plotsThatFit(contents, height, MIN_PLOT_HEIGHT);
  // The apparatus must be the largest thing.
  return { position: "beside", columns, size, visiblePlots, merit: size > width / 2 ? merit : 0 };
}

/** The layout for a fixed area, which the stages and plots fill. */
export function fittedLayout(contents: Contents, area: Size, isDocked: boolean): Layout {
  const { stages, plots } = contents;
  if (stages === 0 || plots === 0) {
    const visiblePlots = plotsThatFit(contents, area.width, MIN_PLOT_WIDTH);
    return { position: "alone", columns: stages && bestGrid(contents, area).columns, size: 0, visiblePlots };
  }
  const gain = GAIN_PER_HIDDEN_PLOT[isDocked ? "docked" : "wide"];
  const score = ({ merit, visiblePlots }: Candidate) => merit / gain ** (plots - visiblePlots);
  return greatest([stagesAbove(contents, area), stagesBeside(contents, area)], score) as Layout;
}

/** The layout for a column that is as long as its contents. The stages stay within `limit`. */
export function stackedLayout(contents: Contents, limit: Size, visiblePlots: number): Layout {
  if (contents.stages === 0) return { position: "alone", columns: 1, size: 0, visiblePlots };
  const { columns } = bestGrid(contents, limit);
  const rows = Math.ceil(contents.stages / columns);
  const pictureHeight = limit.width / columns / Math.min(contents.aspect, MAX_STACKED_ASPECT);
  const size = Math.min(rows * (pictureHeight + headingHeight(limit.width / columns)), limit.height);
  return { position: "above", columns, size, visiblePlots };
}
