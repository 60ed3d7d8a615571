// Two renderers with one interface, so that the same code paints a plot on the screen and in a file.

import type { Point } from "../geometry.js";
import { FONT } from "../theme.js";

export type Box = [left: number, top: number, width: number, height: number];

export interface ShapeStyle {
  stroke?: string;
  fill?: string;
  width?: number;
  dashes?: number[];
  opacity?: number;
}

export interface TextStyle {
  fill: string;
  align?: "left" | "center" | "right";
  /** The colour of a halo, so that it reads over lines. */
  halo?: string;
  /** Whether the text is turned to run up the page. */
  isVertical?: boolean;
  isBold?: boolean;
}

export interface Renderer {
  /** Draws polylines. A NaN leaves a gap, and filled paths are closed. */
  drawPaths(paths: Point[][], style: ShapeStyle): void;
  drawCircles(centres: Point[], radius: number, style: ShapeStyle): void;
  drawText(text: string, at: Point, style: TextStyle): void;
  withClip(box: Box, draw: () => void): void;
  measureText(text: string): number;
}

export const FONT_SIZE = 11;
const BOLD_WEIGHT = 600;

/** Calls `visit` for each point, saying whether it is joined to the one before. */
function visitPoints(path: Point[], visit: (point: Point, isJoined: boolean) => void): void {
  let isJoined = false;
  for (const point of path) {
    const isGap = Number.isNaN(point[0] + point[1]);
    if (!isGap) visit(point, isJoined);
    isJoined = !isGap;
  }
}

export class CanvasRenderer implements Renderer {
  #context: CanvasRenderingContext2D;

  /** Clears the canvas. */
  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d") as CanvasRenderingContext2D;
    this.#context.reset();
    this.#context.scale(canvas.width / canvas.clientWidth, canvas.height / canvas.clientHeight);
    Object.assign(this.#context, { font: `${FONT_SIZE}px ${FONT}`, textBaseline: "middle", lineJoin: "round" });
  }

  drawPaths(paths: Point[][], style: ShapeStyle): void {
    const outline = new Path2D();
    for (const path of paths) {
      visitPoints(path, ([x, y], isJoined) => outline[isJoined ? "lineTo" : "moveTo"](x, y));
      if (style.fill) outline.closePath();
    }
    this.#paint(outline, style);
  }

  drawCircles(centres: Point[], radius: number, style: ShapeStyle): void {
    visitPoints(centres, ([x, y]) => {
      const outline = new Path2D();
      outline.arc(x, y, radius, 0, 2 * Math.PI);
      this.#paint(outline, style);
    });
  }

  drawText(text: string, [x, y]: Point, { fill, align = "left", halo, isVertical, isBold }: TextStyle): void {
    const context = this.#context;
    context.save();
    context.translate(x, y);
    if (isVertical) context.rotate(-Math.PI / 2);
    if (isBold) context.font = `${BOLD_WEIGHT} ${FONT_SIZE}px ${FONT}`;
    context.setLineDash([]);
    Object.assign(context, { textAlign: align, fillStyle: fill, strokeStyle: halo, lineWidth: 3, globalAlpha: 1 });
    if (halo) context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
    context.restore();
  }

  withClip(box: Box, draw: () => void): void {
    this.#context.save();
    this.#context.beginPath();
    this.#context.rect(...box);
    this.#context.clip();
    draw();
    this.#context.restore();
  }

  measureText(text: string): number {
    return this.#context.measureText(text).width;
  }

  #paint(outline: Path2D, { stroke, fill, width = 1, dashes = [], opacity = 1 }: ShapeStyle): void {
    const context = this.#context;
    context.setLineDash(dashes);
    Object.assign(context, { strokeStyle: stroke, fillStyle: fill, lineWidth: width, globalAlpha: opacity });
    if (stroke) context.stroke(outline);
    if (fill) context.fill(outline, "evenodd");
  }
}

/** Builds the SVG from elements, so that no label can become markup. */
export class SvgRenderer implements Renderer {
  #root: Element;
  #parent: Element | undefined;
  #measuringContext = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

  constructor(width: number, height: number, background: string) {
    const style = { "font-family": FONT, "font-size": FONT_SIZE, "stroke-linejoin": "round", "paint-order": "stroke" };
    this.#root = this.#add("svg", { width, height, viewBox: `0 0 ${width} ${height}`, ...style });
    this.#parent = this.#root;
    this.#add("rect", { width, height, fill: background });
    this.#measuringContext.font = `${FONT_SIZE}px ${FONT}`;
  }

  get markup(): string {
    return new XMLSerializer().serializeToString(this.#root);
  }

  drawPaths(paths: Point[][], style: ShapeStyle): void {
    let d = "";
    for (const path of paths) {
      visitPoints(path, ([x, y], isJoined) => {
        d += `${isJoined ? "L" : "M"}${x.toFixed(2)} ${y.toFixed(2)}`;
      });
      if (style.fill && d) d += "Z";
    }
    if (d) this.#add("path", { d, "fill-rule": "evenodd", ...attributesOf(style) });
  }

  drawCircles(centres: Point[], r: number, style: ShapeStyle): void {
    visitPoints(centres, ([x, y]) =>
      this.#add("circle", { cx: x.toFixed(2), cy: y.toFixed(2), r, ...attributesOf(style) }),
    );
  }

  drawText(text: string, [x, y]: Point, { fill, align = "left", halo, isVertical, isBold }: TextStyle): void {
    const transform = `translate(${x.toFixed(1)} ${y.toFixed(1)})${isVertical ? " rotate(-90)" : ""}`;
    const anchor = { left: "start", center: "middle", right: "end" }[align];
    const attributes = {
      ...attributesOf({ fill, stroke: halo, width: 3 }),
      ...(isBold && { "font-weight": BOLD_WEIGHT }),
    };
    this.#add("text", { transform, dy: "0.35em", "text-anchor": anchor, ...attributes }).textContent = text;
  }

  withClip([x, y, width, height]: Box, draw: () => void): void {
    this.#parent = this.#add("svg", { x, y, width, height, viewBox: `${x} ${y} ${width} ${height}` });
    draw();
    this.#parent = this.#root;
  }

  measureText(text: string): number {
    return this.#measuringContext.measureText(text).width;
  }

  #add(tag: string, attributes: Record<string, string | number>): Element {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
    this.#parent?.append(element);
    return element;
  }
}

function attributesOf({ stroke = "none", fill = "none", width = 1, dashes = [], opacity = 1 }: ShapeStyle) {
  return { stroke, fill, opacity, "stroke-width": width, "stroke-dasharray": dashes.join(" ") || "none" };
}
