// A composition as one SVG file, which needs nothing of the page.

import type { Sheet } from "../../lab/composer/sheet.js";
import type { LabController } from "../../lab/controller.js";
import { el } from "../../lab/dom.js";
import type { Box, Renderer } from "../../lab/plot/renderers.js";
import { services } from "../services.js";

const PAPER = "#ffffff";
const PAINTS = ["fill", "stroke"];

function parseSvg(markup: string): SVGSVGElement {
  // The HTML parser supplies the namespace that a stage's markup leaves out.
  return new DOMParser().parseFromString(markup, "text/html").querySelector("svg") as SVGSVGElement;
}

/** A mesh's paths give their fill and their stroke as one `color`, which not every drawing program reads. */
function expandCurrentColour(svg: Element): void {
  for (const shape of svg.querySelectorAll("[color]")) {
    for (const attribute of PAINTS) {
      if (!shape.hasAttribute(attribute)) shape.setAttribute(attribute, shape.getAttribute("color") as string);
    }
    shape.removeAttribute("color");
  }
}

/** A stage's colours mix the page's CSS variables. Drawing programs read only plain colours, with opacity apart. */
function resolveColours(svg: Element): void {
  const probe = el("span", { hidden: true });
  const resolved = new Map<string, number[]>();
  const channelsOf = (css: string) => {
    const mixture = css.replace(/var\(--([\w-]+)\)/g, (_, role) => (role === "stage" ? PAPER : services.colour(role)));
    probe.style.color = mixture;
    // A mixture is computed as `color(srgb red green blue / alpha)`.
    return (getComputedStyle(probe).color.match(/\d[\d.e-]*/g) ?? []).map(Number);
  };

  document.documentElement.append(probe);
  for (const attribute of PAINTS) {
    for (const shape of svg.querySelectorAll(`[${attribute}^="color-mix"]`)) {
      const css = shape.getAttribute(attribute) as string;
      if (!resolved.has(css)) resolved.set(css, channelsOf(css));
      const [red = 0, green = 0, blue = 0, alpha = 1] = resolved.get(css) as number[];
      shape.setAttribute(attribute, `rgb(${[red, green, blue].map((channel) => Math.round(255 * channel))})`);
      if (alpha < 1) shape.setAttribute(`${attribute}-opacity`, String(alpha));
    }
  }
  probe.remove();
}

/** It must be painted in the light theme. */
export class SvgSheet implements Sheet {
  #root: SVGSVGElement;

  /** The size is in layout pixels. */
  constructor(width: number, height: number) {
    this.#root = parseSvg(new services.SvgRenderer(width, height, PAPER).markup);
  }

  /** The file's text. The size has its unit, as in "85mm". */
  markup(width: string, height: string): string {
    this.#root.setAttribute("width", width);
    this.#root.setAttribute("height", height);
    return new XMLSerializer().serializeToString(this.#root);
  }

  clear(): void {
    for (const panel of this.#root.querySelectorAll(":scope > svg")) panel.remove();
  }

  draw(box: Box, paint: (renderer: Renderer) => void): void {
    const [, , width, height] = box;
    const renderer = new services.SvgRenderer(width, height, "none");
    paint(renderer);
    this.#place(parseSvg(renderer.markup), box);
  }

  drawStage(box: Box, lab: LabController, run: number, stage: string): void {
    const [, , width, height] = box;
    const picture = parseSvg(lab.use((core) => core.svg(run, stage, width, height)));
    expandCurrentColour(picture);
    resolveColours(picture);
    this.#place(picture, box);
  }

  #place(panel: Element, [x, y, width, height]: Box): void {
    for (const [name, value] of Object.entries({ x, y, width, height })) panel.setAttribute(name, String(value));
    this.#root.append(panel);
  }
}
