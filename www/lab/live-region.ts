// An ARIA live region that summarises the lab for a screen reader. It is silent while the numbers are changing.

import { textOf, translate } from "../i18n.js";
import type { LabController } from "./controller.js";
import { el, setText } from "./dom.js";
import { formatClock } from "./playback-controls.js";
import { speakReadouts } from "./readouts.js";

/** How long the summary must stay the same before it is spoken, in milliseconds, so that a moving slider is silent. */
const DEBOUNCE_MS = 700;

export class LiveRegion {
  readonly element = el("div", { class: "unseen summary", role: "status", "aria-live": "off" });
  #controller: LabController;
  #pendingText = "";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(controller: LabController) {
    this.#controller = controller;
  }

  update(quiet: boolean): void {
    if (this.#controller.player.seekTarget !== undefined) return;
    const summary = this.#summary(quiet);
    if (summary === this.#pendingText) return;
    this.#pendingText = summary;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      // Of several labs on a page, only the one in use speaks. The others can still be read.
      this.element.ariaLive = this.element.parentElement?.matches(":focus-within") ? "polite" : "off";
      setText(this.element, summary);
    }, DEBOUNCE_MS);
  }

  #summary(quiet: boolean): string {
    const { live, player } = this.#controller;
    const runs = live.runs.map((run) => {
      const atRest = player.isPlaying || quiet ? [] : [`${speakReadouts(run)}.`, ...run.notes.map(textOf)];
      const parts = run.warning && !quiet ? [textOf(run.warning), ...atRest] : atRest;
      const message = run.message ? textOf(run.message) : parts.filter((part) => part.length > 1).join(" ");
      return message && live.runs.length > 1 ? translate("lab.stopped", { name: textOf(run.name), message }) : message;
    });
    const state = player.isPlaying
      ? translate("lab.playing")
      : translate("lab.paused", { clock: formatClock(this.#controller) });
    return [state, ...runs].filter(Boolean).join(" ");
  }
}
