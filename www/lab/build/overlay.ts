// A transparent canvas over a stage, which takes the pointer and the keys while something is being built.

import { translate } from "../../i18n.js";
import type { LabController } from "../controller.js";
import { el, resizeToDisplay } from "../dom.js";
import { ARROW_DIRECTIONS, clamp, distance, type Point } from "../geometry.js";
import { CanvasRenderer } from "../plot/renderers.js";
import { colour } from "../theme.js";
import { TOOLS } from "./builder.js";

/** How far the pointer may miss a part, in pixels. */
const HIT_TOLERANCE = 13;
/** How far an arrow key moves the cursor where there is no grid, in the world's units. */
const KEY_STEP = 10;
/** How many times as far an arrow key moves with Shift. */
const SHIFT_FACTOR = 4;
/** Sizes of the cursor and of the highlights, in pixels. */
const CROSSHAIR_RADIUS = 7;
const NODE_HIGHLIGHT_RADIUS = 11;

export class BuildOverlay {
  readonly element = el("canvas", { class: "overlay", tabindex: 0, role: "application", hidden: true });
  #controller: LabController;
  #stage: HTMLCanvasElement;
  #camera: () => DOMMatrix;
  /** The cursor's position, in the world's coordinates. */
  #cursor: Point | undefined;
  #pressedAt: Point | undefined;

  constructor(controller: LabController, stage: HTMLCanvasElement, run: number, id: string) {
    this.#controller = controller;
    this.#stage = stage;
    this.#camera = () => {
      const [x = 0, y = 0, xx = 0, xy = 0, yx = 0, yy = 0] = controller.use((lab) => lab.camera(stage, run, id));
      return new DOMMatrix([xx - x, xy - y, yx - x, yy - y, x, y]);
    };
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      action: (event: HTMLElementEventMap[Name]) => void,
    ) =>
      this.element.addEventListener(name, (event) => {
        controller.tryAction(() => action(event));
        this.update();
      });
    on("pointermove", (event) => this.#moveCursor(event));
    on("pointerdown", (event) => {
      if (event.button !== 0) return;
      if (event.isTrusted) this.element.setPointerCapture(event.pointerId);
      this.#pressedAt = this.#moveCursor(event);
      controller.tools.builder.press(this.#pressedAt, this.#hitTolerance());
    });
    on("pointerup", (event) => {
      const from = this.#pressedAt;
      const to = this.#moveCursor(event);
      this.#pressedAt = undefined;
      if (from && distance(to, from) > this.#hitTolerance()) controller.tools.builder.endDrag(to, this.#hitTolerance());
    });
    on("pointercancel", () => {
      this.#pressedAt = undefined;
    });
    on("keydown", (event) => this.#onKeyDown(event) && event.preventDefault());
  }

  update(): void {
    const { builder } = this.#controller.tools;
    this.element.hidden = !builder.isActive;
    this.#stage.inert = builder.isActive;
    if (this.element.hidden) return;
    this.element.style.height = `${this.#stage.clientHeight}px`;
    this.element.ariaLabel = translate("build.keys");
    if (!resizeToDisplay(this.element)) return;
    const renderer = new CanvasRenderer(this.element);
    const camera = this.#camera();
    const { design, selected, tool } = builder;
    const toScreen = ([x, y]: Point): Point => {
      const pixel = camera.transformPoint({ x, y });
      return [pixel.x, pixel.y];
    };
    const highlight = (positions: Point[], opacity: number) => {
      const style = { stroke: colour("run", 1), opacity };
      if (positions.length === 1)
        renderer.drawCircles(positions.flatMap(toScreen), NODE_HIGHLIGHT_RADIUS, { ...style, width: 2.5 });
      else renderer.drawPaths([positions.flatMap(toScreen)], { ...style, width: 7, opacity: opacity / 2 });
    };
    if (selected) highlight(design.positionsOf(selected), 1);
    if (!this.#cursor) return;
    const hovered = design.partAt(this.#cursor, this.#hitTolerance());
    const [x, y] = toScreen(design.snapToGrid(this.#cursor));
    if (hovered) highlight(design.positionsOf(hovered), 0.45);
    const showsRubberBand = selected?.kind === "nodes" && (tool === "join" || this.#pressedAt);
    const rubberBand = showsRubberBand ? [...design.positionsOf(selected).flatMap(toScreen), x, y] : [];
    renderer.drawPaths([rubberBand], { stroke: colour("run", 1), width: 1.5, dashes: [4, 4] });
    const crosshair = [
      [x - CROSSHAIR_RADIUS, y, x + CROSSHAIR_RADIUS, y],
      [x, y - CROSSHAIR_RADIUS, x, y + CROSSHAIR_RADIUS],
    ];
    renderer.drawPaths(crosshair, { stroke: colour("ink"), width: 1.25 });
  }

  #hitTolerance(): number {
    return HIT_TOLERANCE / Math.abs(this.#camera().a);
  }

  #toWorld(x: number, y: number): Point {
    const pixel = { x: clamp(x, 0, this.element.clientWidth), y: clamp(y, 0, this.element.clientHeight) };
    const point = this.#camera().inverse().transformPoint(pixel);
    return [point.x, point.y];
  }

  #moveCursor({ offsetX, offsetY }: PointerEvent): Point {
    this.#cursor = this.#toWorld(offsetX, offsetY);
    return this.#cursor;
  }

  /** Handles a key, and returns whether it was one of the builder's. */
  #onKeyDown({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
    const { builder } = this.#controller.tools;
    const { design, selected } = builder;
    const [x, y] =
      this.#cursor ?? design.snapToGrid(this.#toWorld(this.element.clientWidth / 2, this.element.clientHeight / 2));
    const arrow = ARROW_DIRECTIONS[key];
    const letter = key.toLowerCase();
    const step = (design.kit.grid || KEY_STEP) * (shiftKey ? SHIFT_FACTOR : 1);
    const tool = TOOLS[Number(key) - 1];
    if (ctrlKey || metaKey) return false;
    if (arrow) this.#cursor = [x + step * arrow[0], y - step * arrow[1]];
    else if (key === "Enter") builder.press([x, y], this.#hitTolerance());
    else if (letter === "n") this.#cursor = this.#nextNode([x, y], shiftKey ? -1 : 1) ?? [x, y];
    else if (letter === "m") builder.moveSelected([x, y]);
    else if (tool) builder.selectTool(tool);
    else if (key === "Escape" && selected) builder.select(undefined);
    else if ((key === "Delete" || key === "Backspace") && selected) builder.change((design) => design.remove(selected));
    else return false;
    return true;
  }

  #nextNode(at: Point, offset: number): Point | undefined {
    const { positions } = this.#controller.tools.builder.design;
    const here = positions.findIndex((position) => String(position) === String(at));
    return positions.at((here + offset) % positions.length);
  }
}
