// The script of the forms for figures and videos. A page loads it when one of them is first opened.

import type { ExportRequest, ExportServices } from "../lab/exporting.js";
import { openFigureForm } from "./figure/form.js";
import { useServices } from "./services.js";
import { openVideoForm } from "./video/form.js";

export function open(services: ExportServices, request: ExportRequest): void {
  useServices(services);
  if (request.kind === "figure") openFigureForm(request);
  else openVideoForm(request);
}
