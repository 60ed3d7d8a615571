// Where the stages go: in rows above the plots, or beside them, whichever shows them larger.

/** Pixels of a stage's heading. */
const HEADING = 30;
/** Under this width of the whole lab, everything stacks. lab.css has the same figure. */
const NARROW = 720;

interface Contents {
  stages: number;
  /** Width over height of a stage's picture. */
  aspect: number;
  plots: number;
}

interface Grid {
  columns: number;
  /** The height of a picture, by which grids are compared. */
  picture: number;
  width: number;
  height: number;
}

function bestGrid({ stages, aspect }: Contents, width: number, height: number): Grid {
  const grids = Array.from({ length: stages }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(stages / columns);
    const picture = Math.min(width / columns / aspect, height / rows - HEADING);
    const tileWidth = Math.max(picture * aspect, 230);
    return { columns, picture, width: Math.min(columns * tileWidth, width), height: rows * (picture + HEADING) };
  });
  return grids.reduce((best, grid) => (grid.picture > best.picture ? grid : best));
}

/** How much of the height the stages may take from the plots. */
function shareAbove({ stages, aspect, plots }: Contents): number {
  if (aspect > 2.5 && stages < 4) return 0.44;
  // A lone stage is the main thing, and a lone plot makes up in width what it loses in height.
  return plots === 1 && stages === 1 && aspect > 1.3 ? 0.66 : 0.57;
}

export function arrange(pictures: HTMLElement, contents: Contents): void {
  const labWidth = pictures.parentElement?.clientWidth ?? 0;
  const isNarrow = labWidth < NARROW;
  const [width, height] = isNarrow ? [labWidth - 20, 440] : [pictures.clientWidth, pictures.clientHeight];
  let [layout, columns, size] = ["alone", 1, 0];
  if (contents.stages > 0 && isNarrow) {
    // A long stage would be a sliver on a phone, so it gets more height than it asks for.
    const grid = bestGrid(
      { ...contents, aspect: Math.min(contents.aspect, contents.plots > 0 ? 2.4 : 1.1) },
      width,
      height,
    );
    [layout, columns, size] = ["above", grid.columns, grid.height];
  } else if (contents.stages > 0 && contents.plots > 0) {
    const above = bestGrid(contents, width, height * shareAbove(contents));
    const beside = bestGrid(contents, width * 0.56, height);
    // A lone plot under a lone stage is a sliver, so it goes beside it if that costs the stage nothing.
    const isPair = contents.stages === 1 && contents.plots === 1 && contents.aspect > 1.3;
    [layout, columns, size] = (
      isPair
        ? beside.picture > above.picture
        : beside.picture > 1.3 * above.picture && contents.aspect < 1.3
    )
      ? ["beside", beside.columns, beside.width]
      : ["above", above.columns, Math.max(above.height, 0.34 * height)];
  } else if (contents.stages > 0) {
    columns = bestGrid(contents, width, height).columns;
  }
  pictures.dataset.layout = layout;
  pictures.dataset.plots = String(contents.plots);
  pictures.style.setProperty("--columns", String(columns));
  pictures.style.setProperty("--stages", `${Math.round(size)}px`);
}
