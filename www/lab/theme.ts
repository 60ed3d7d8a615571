import { withEngine } from "../api/engine.js";
import { palette, type ThemedColour } from "../palette.js";
import { el } from "./dom.js";

export const FONT = "'Inter Variable', system-ui, sans-serif";

/** Each run's dash pattern: a second cue beside its colour. */
export const DASHES = [[], [7, 5], [2, 4], [11, 4, 2, 4], [13, 6], [4, 3, 4, 8]];

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let isLightForced = false;

export function isDark(): boolean {
  return darkScheme.matches && !isLightForced;
}

/** Paints in the light theme, whatever the screen's is. */
export function inLightTheme<T>(paint: () => T): T {
  isLightForced = true;
  try {
    return paint();
  } finally {
    isLightForced = false;
  }
}

let colours: Map<string, ThemedColour> | undefined;

/** A colour of the palette in the present theme. The role `run` means the colour of run `run`. */
export function colour(role: string, run = 0): string {
  colours ??= new Map(palette().map((entry) => [entry.name, entry]));
  const entry = colours.get(role === "run" ? `run${run + 1}` : role) as ThemedColour;
  return isDark() ? entry.dark : entry.light;
}

let ramp: Uint8Array | undefined;

/** The colour of a heat map, for a fraction from 0 to 1. */
export function mapColour(fraction: number): string {
  ramp ??= withEngine((glue) => glue.mapColours());
  const first = 3 * Math.round(fraction * (ramp.length / 3 - 1));
  return `rgb(${ramp.subarray(first, first + 3).join(",")})`;
}

/** A short line in a run's colour and dash. */
export function swatch(run: number): HTMLElement {
  const paint = `var(--run${run + 1})`;
  let offset = 0;
  const stops = (DASHES[run] ?? []).map((length, index) => {
    offset += length;
    return `${index % 2 ? "transparent" : paint} ${offset - length}px ${offset}px`;
  });
  const line = el("span", { class: "swatch", "data-run": run });
  line.style.background = stops.length ? `repeating-linear-gradient(to right, ${stops.join()})` : paint;
  return line;
}
