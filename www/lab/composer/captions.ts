// The lines of text around the panels of a composition.

import type { Point } from "../geometry.js";
import { truncate } from "../plot/lettering.js";
import type { Renderer } from "../plot/renderers.js";
import { colour, DASHES } from "../theme.js";

/** These are in pixels. */
export const LINE_HEIGHT = 16;
export const CAPTION_GAP = 12;
const SWATCH_LENGTH = 18;
const SWATCH_THICKNESS = 2.5;
/** The room that a swatch takes in front of a text. */
export const SWATCH_WIDTH = SWATCH_LENGTH + 5;
/** Bold text is about this many times as wide as the renderer measures it. */
const BOLD_WIDENING = 1.06;

export interface Caption {
  text: string;
  isBold?: boolean;
  /** Whether the text may be cut short, as a sentence may and a number may not. */
  isProse?: boolean;
  /** The run whose swatch goes in front of the text. */
  run?: number | undefined;
}

export function paintSwatch(renderer: Renderer, run: number, [x, y]: Point): void {
  const line = [x, y, x + SWATCH_LENGTH, y];
  renderer.drawPaths([line], { stroke: colour("run", run), width: SWATCH_THICKNESS, dashes: DASHES[run] ?? [] });
}

/** Captions that follow each other, and wrap. */
export class CaptionFlow {
  /** Each caption keeps the room of its widest text so far, so that changing digits do not shake the next one. */
  #widths: number[] = [];

  paint(renderer: Renderer, captions: Caption[], width: number, height: number): void {
    let x = 0;
    let y = LINE_HEIGHT / 2;
    for (const [index, { text, isBold = false, isProse = false, run }] of captions.entries()) {
      const indent = run === undefined ? 0 : SWATCH_WIDTH;
      const widening = isBold ? BOLD_WIDENING : 1;
      const measured = indent + widening * renderer.measureText(text.replace(/\d/g, "0"));
      const room = Math.max(measured, this.#widths[index] ?? 0);
      this.#widths[index] = room;

      if (x > 0 && x + room > width && y + LINE_HEIGHT < height) {
        x = 0;
        y += LINE_HEIGHT;
      }
      // A number that was cut short would mislead, so it is left out.
      if (index > 0 && x + measured > width && !isProse) return;

      if (run !== undefined) paintSwatch(renderer, run, [x, y]);
      const shown = truncate(text, (width - x - indent) / widening, (part) => renderer.measureText(part));
      renderer.drawText(shown, [x + indent, y], { fill: colour(isBold ? "ink" : "quiet"), isBold });
      x += room + CAPTION_GAP;
    }
  }
}
