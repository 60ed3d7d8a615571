// What this script uses of the page's own, which hands it over when a form is opened.

import type { ExportServices } from "../lab/exporting.js";
import { EXPORT_ENGLISH } from "./i18n.js";

export let services: ExportServices;

export function useServices(given: ExportServices): void {
  services = given;
}

export function translate(key: keyof typeof EXPORT_ENGLISH, values?: Record<string, string | number>): string {
  return services.createTranslator(EXPORT_ENGLISH)(key, values);
}
