// Opens the forms for figures and videos, which are in a script of their own: www/export.

import { withEngine } from "../api/engine.js";
import { createTranslator, translate } from "../i18n.js";
import { loadModule } from "../page/on-demand.js";
import { Composition } from "./composer/composition.js";
import { CanvasSheet } from "./composer/sheet.js";
import type { LabController } from "./controller.js";
import { downloadBlob, downloadText } from "./download.js";
import { plotTitle } from "./plot/contents.js";
import { FONT_SIZE, SvgRenderer } from "./plot/renderers.js";
import { colour, inLightTheme } from "./theme.js";
import type { Toast } from "./toast.js";

/** What that script uses of this one. It cannot import these, since they depend on the page's one engine. */
const SERVICES = {
  Composition,
  CanvasSheet,
  SvgRenderer,
  /** The size of the lettering, in layout pixels. */
  fontSize: FONT_SIZE,
  colour,
  inLightTheme,
  plotTitle,
  downloadBlob,
  downloadText,
  createTranslator,
  loadModule,
  withEngine,
};

export type ExportServices = typeof SERVICES;

export interface ExportRequest {
  kind: "figure" | "video";
  lab: LabController;
  toast: Toast;
  /** The menu from which the form was chosen. The focus goes back to it. */
  menu: HTMLElement;
  /** The index of the one plot to choose at first, in place of all the panels. */
  plot?: number;
}

export async function openExportForm(request: ExportRequest): Promise<void> {
  const exporter = await loadModule("exporter").catch(() => request.toast.showError(translate("share.not_loaded")));
  if (exporter) request.lab.tryAction(() => exporter.open(SERVICES, request));
}
