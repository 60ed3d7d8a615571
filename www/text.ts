// Users' files as text.

import { Refusal } from "./refusal.js";

/** The core's own limits, checked before reading as well, so that a huge file is not read first. */
export const [EXPERIMENT_MIB, TABLE_MIB] = [32, 128];

export function textOf(bytes: ArrayBuffer | Uint8Array, place: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Refusal(place, "it is not valid for encoding utf-8. Save it as UTF-8 text, such as “CSV UTF-8”.");
  }
}
