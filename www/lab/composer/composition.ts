// A lab's stages and plots with their captions, as one picture of any size. Figures, videos and printing all use it.

import type { LiveRun, PlotChoice, Stage } from "../../../pkg/timestep.js";
import { textOf } from "../../i18n.js";
import type { LabController } from "../controller.js";
import { formatClock } from "../playback-controls.js";
import { buildChart, plotTitle, tableOf } from "../plot/contents.js";
import { paintChart } from "../plot/paint.js";
import type { Box } from "../plot/renderers.js";
import { shownReadouts } from "../readouts.js";
import { stageName } from "../stage.js";
import { type Arrangement, arrange, type Cell } from "./arrangement.js";
import { type Caption, CaptionFlow, LINE_HEIGHT } from "./captions.js";
import type { Sheet } from "./sheet.js";
import { paintTable } from "./table.js";

/** These are in pixels. */
const MARGIN = 8;
/** The space under a heading. */
const HEADING_PADDING = 2;
/** The space above the last line. */
const FOOTER_GAP = 5;
/** The room that a heading allows for a run's name, and for each readout. */
const CAPTION_WIDTH = 135;
/** The width, and the height, that a plot's axes and legend take. */
const AXES_BORDER = 56;
/** The least width and height at which a picture can be read. */
const MIN_STAGE_SIZE = [60, 36] as const;
const MIN_PLOT_SIZE = [120, 76] as const;

/** The width over the height at which a plot is easiest to read. */
const PLOT_ASPECT = 1.5;
const MAX_HEADING_LINES = 3;

/** What a composition shows. */
export interface Contents {
  /** The ids of the stages. Each is shown for every run. */
  stages: string[];
  plots: PlotChoice[];
  showsReadouts: boolean;
  /** Whether there is a last line with the time, and with any reason not to trust a run. */
  showsClock: boolean;
}

export class Composition {
  #lab: LabController;
  #contents: Contents;
  #arrangement: Arrangement;
  #footer: Box;
  #flows = new Map<Box, CaptionFlow>();

  /** The size is in layout pixels. The arrangement is made once, so that it holds still through a video. */
  constructor(lab: LabController, contents: Contents, width: number, height: number) {
    this.#lab = lab;
    this.#contents = contents;

    const stages = lab.scene.stages.filter(({ id }) => contents.stages.includes(id));
    const readoutCount = contents.showsReadouts ? lab.view.readouts.length : 0;
    const headingLines = (cellWidth: number) => {
      const perLine = Math.max(Math.floor(cellWidth / CAPTION_WIDTH), 1);
      return Math.min(Math.ceil((1 + readoutCount) / perLine), MAX_HEADING_LINES);
    };
    const stageGroup = {
      count: stages.length * lab.live.runs.length,
      aspect: Math.max(...stages.map(({ aspect }) => aspect), 0) || 1,
      border: 0,
      headingHeight: (cellWidth: number) => headingLines(cellWidth) * LINE_HEIGHT + HEADING_PADDING,
    };
    const plotGroup = {
      count: contents.plots.length,
      aspect: PLOT_ASPECT,
      border: AXES_BORDER,
      headingHeight: () => LINE_HEIGHT + HEADING_PADDING,
    };

    const innerWidth = Math.floor(width) - 2 * MARGIN;
    const innerHeight = Math.floor(height) - 2 * MARGIN - (contents.showsClock ? FOOTER_GAP + LINE_HEIGHT : 0);
    this.#arrangement = arrange(stageGroup, plotGroup, [MARGIN, MARGIN, innerWidth, innerHeight]);
    this.#footer = [MARGIN, MARGIN + innerHeight + FOOTER_GAP, innerWidth, LINE_HEIGHT];
  }

  /** Whether every panel is large enough to be read. */
  get fits(): boolean {
    const areAtLeast = (cells: Cell[], [minWidth, minHeight]: readonly [number, number]) =>
      cells.every(({ picture: [, , width, height] }) => width >= minWidth && height >= minHeight);
    return areAtLeast(this.#arrangement.stages, MIN_STAGE_SIZE) && areAtLeast(this.#arrangement.plots, MIN_PLOT_SIZE);
  }

  /** Paints the lab as it is now. */
  paint(sheet: Sheet): void {
    const { stages, plots, showsClock } = this.#contents;
    sheet.clear();
    for (const [index, cell] of this.#arrangement.stages.entries())
      this.#paintStage(sheet, cell, Math.floor(index / stages.length), stages[index % stages.length] as string);
    for (const [index, cell] of this.#arrangement.plots.entries())
      this.#paintPlot(sheet, cell, plots[index] as PlotChoice);
    if (showsClock) this.#paintFooter(sheet);
  }

  #paintCaptions(sheet: Sheet, box: Box, captions: Caption[]): void {
    const [, , width, height] = box;
    const flow = this.#flows.get(box) ?? new CaptionFlow();
    this.#flows.set(box, flow);
    sheet.draw(box, (renderer) => flow.paint(renderer, captions, width, height - HEADING_PADDING));
  }

  #paintStage(sheet: Sheet, { heading, picture }: Cell, run: number, id: string): void {
    const { live, scene, prediction } = this.#lab;
    const { stages, showsReadouts } = this.#contents;
    const stage = scene.stages.find((stage) => stage.id === id) as Stage;
    const name = stageName(this.#lab, run, stage, stages.length);
    const readouts =
      showsReadouts && id === stages[0] ? shownReadouts(live.runs[run] as LiveRun, Boolean(prediction)) : [];
    this.#paintCaptions(sheet, heading, [
      { text: name, isBold: true, run: live.runs.length > 1 ? run : undefined },
      ...readouts.map((text) => ({ text })),
    ]);
    sheet.drawStage(picture, this.#lab, run, id);
  }

  #paintPlot(sheet: Sheet, { heading, picture }: Cell, choice: PlotChoice): void {
    const [, , width, height] = picture;
    this.#paintCaptions(sheet, heading, [{ text: plotTitle(this.#lab, choice), isBold: true }]);

    const table = tableOf(this.#lab, choice);
    if (table) {
      table.update();
      sheet.draw(picture, (renderer) => paintTable(renderer, table.element, width, height));
      return;
    }
    const chart = buildChart(this.#lab, choice, width, this.#contents.stages.length === 0);
    if (typeof chart === "string") this.#paintCaptions(sheet, picture, [{ text: chart }]);
    // A hint says what to press, which means nothing outside the page.
    else sheet.draw(picture, (renderer) => paintChart(renderer, { ...chart, hint: "" }, width, height));
  }

  #paintFooter(sheet: Sheet): void {
    const { runs } = this.#lab.live;
    const troubled = runs.findIndex((run) => run.message ?? run.warning);
    const trouble = runs[troubled]?.message ?? runs[troubled]?.warning;
    const captions: Caption[] = [{ text: formatClock(this.#lab), isBold: true }];
    if (trouble && !this.#lab.prediction)
      captions.push({ text: textOf(trouble), run: runs.length > 1 ? troubled : undefined, isProse: true });
    this.#paintCaptions(sheet, this.#footer, captions);
  }
}
