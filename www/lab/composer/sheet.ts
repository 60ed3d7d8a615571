// What a composition is painted on. Its boxes are in layout pixels, in which the lettering has its size in the page.

import type { LabController } from "../controller.js";
import { el } from "../dom.js";
import { type Box, CanvasRenderer, type Renderer } from "../plot/renderers.js";
import { paintStage } from "../stage.js";
import { colour } from "../theme.js";

export interface Sheet {
  /** Fills the sheet with the colour of the ground. */
  clear(): void;
  /** Calls `paint` with a renderer whose origin is the top left corner of `box`. */
  draw(box: Box, paint: (renderer: Renderer) => void): void;
  drawStage(box: Box, lab: LabController, run: number, stage: string): void;
}

export interface CanvasSheetOptions {
  /** The size of the canvas, in its own pixels. */
  width: number;
  height: number;
  /** The canvas's pixels for each layout pixel. */
  scale: number;
  /** Whether the stages' tinted ground is made white. It is for the light theme only. */
  isForPaper: boolean;
}

export class CanvasSheet implements Sheet {
  readonly canvas: HTMLCanvasElement;
  #context: CanvasRenderingContext2D;
  #options: CanvasSheetOptions;
  /** A canvas for each size of box. They are in the page, unseen, since the painters ask for a size in CSS pixels. */
  #scratches = new Map<string, HTMLCanvasElement>();

  constructor(options: CanvasSheetOptions) {
    this.#options = options;
    this.canvas = el("canvas", { width: options.width, height: options.height });
    this.#context = this.canvas.getContext("2d") as CanvasRenderingContext2D;
  }

  clear(): void {
    this.#context.fillStyle = colour("card");
    this.#context.fillRect(0, 0, this.canvas.width, this.canvas.height);
  }

  draw(box: Box, paint: (renderer: Renderer) => void): void {
    this.#paintIn(box, (canvas) => paint(new CanvasRenderer(canvas)));
  }

  drawStage(box: Box, lab: LabController, run: number, stage: string): void {
    this.#paintIn(box, (canvas) => {
      paintStage(lab, canvas, run, stage);
      if (this.#options.isForPaper) whitenGround(canvas);
    });
  }

  /** Takes the scratch canvases out of the page. The sheet's own canvas keeps its picture. */
  free(): void {
    for (const scratch of this.#scratches.values()) scratch.remove();
    this.#scratches.clear();
  }

  #paintIn(box: Box, paint: (canvas: HTMLCanvasElement) => void): void {
    const [left, top, width, height] = box;
    if (width <= 0 || height <= 0) return;
    const toPixels = (length: number) => Math.round(length * this.#options.scale);
    const style = `all:initial;position:fixed;top:0;right:100%;visibility:hidden;width:${width}px;height:${height}px`;
    let scratch = this.#scratches.get(style);
    if (!scratch) {
      scratch = el("canvas", { width: toPixels(width), height: toPixels(height), "data-export": true });
      scratch.style.cssText = style;
      document.documentElement.append(scratch);
      this.#scratches.set(style, scratch);
    }
    paint(scratch);
    this.#context.drawImage(scratch, toPixels(left), toPixels(top));
  }
}

/** Sets a stage's white point to the colour of its ground: a colour dodge divides by the inverse of its source. */
function whitenGround(canvas: HTMLCanvasElement): void {
  const inverse = 0xffffff - Number.parseInt(colour("stage").slice(1), 16);
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.save();
  context.resetTransform();
  context.globalCompositeOperation = "color-dodge";
  context.fillStyle = `#${inverse.toString(16).padStart(6, "0")}`;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.restore();
}
