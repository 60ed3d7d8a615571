// Saves a figure of a lab as it is now.

import type { LabController } from "../../lab/controller.js";
import { compose, type Layout, paintStill } from "../form.js";
import { services, translate } from "../services.js";
import { withResolution } from "./png.js";
import { SvgSheet } from "./svg-sheet.js";

export const MILLIMETRES_PER_INCH = 25.4;

export interface FigurePlan {
  layout: Layout;
  format: "png" | "svg";
  /** The size on paper. */
  inches: { width: number; height: number };
  /** The size of a PNG file. */
  pixels: { width: number; height: number };
  dotsPerInch: number;
}

function svgOf(lab: LabController, { layout, inches }: FigurePlan): string {
  const sheet = new SvgSheet(layout.width, layout.height);
  services.inLightTheme(() => compose(lab, layout).paint(sheet));
  const inMillimetres = (length: number) => `${Number((length * MILLIMETRES_PER_INCH).toFixed(2))}mm`;
  return sheet.markup(inMillimetres(inches.width), inMillimetres(inches.height));
}

/** Starts the download, and returns what to tell the user. */
export async function saveFigure(lab: LabController, plan: FigurePlan): Promise<(Node | string)[]> {
  const { stages, plots } = plan.layout.contents;
  const lonePlot = stages.length === 0 && plots.length === 1 ? `-${plots[0]?.show}` : "";
  const name = `${lab.scene.id}${lonePlot}.${plan.format}`;
  if (plan.format === "svg") return services.downloadText(name, svgOf(lab, plan));

  const canvas = paintStill(lab, plan.layout, plan.pixels, true);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error(translate("figure.no_canvas"));
  return services.downloadBlob(name, await withResolution(png, plan.dotsPerInch), () => canvas);
}
