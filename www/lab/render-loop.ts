// A lab's animation loop. Each frame advances the physics, and then paints if that is worth its cost.

import type { LabController } from "./controller.js";
import { PaintThrottle } from "./paint-throttle.js";

/** Milliseconds between paints while no run takes a step, so that only the clock changes. */
const CLOCK_INTERVAL_MS = 100;

export class RenderLoop {
  /** Unset until the lab is running. */
  controller: LabController | undefined;
  #element: HTMLElement;
  #draw: (hasOnlyAdvanced: boolean) => void;
  #frameRequest = 0;
  /** The time until which the last picture is good enough, unless a run takes a step. */
  #validUntil = 0;
  #isInvalid = true;
  #throttle = new PaintThrottle();
  #isInViewport = true;
  #resizeObserver = new ResizeObserver(() => this.invalidate());
  #intersectionObserver = new IntersectionObserver((entries) => {
    this.#isInViewport = entries.at(-1)?.isIntersecting ?? true;
    if (this.#isInViewport) this.invalidate();
  });

  /** `draw` is told whether nothing but the runs' progress has changed since the last frame that it drew. */
  constructor(element: HTMLElement, draw: (hasOnlyAdvanced: boolean) => void) {
    this.#element = element;
    this.#draw = draw;
  }

  /** Starts to observe the element's size, and whether it is in the viewport. */
  connect(): void {
    this.#resizeObserver.observe(this.#element);
    this.#intersectionObserver.observe(this.#element);
  }

  disconnect(): void {
    this.#resizeObserver.disconnect();
    this.#intersectionObserver.disconnect();
  }

  /** Marks the picture as out of date, and schedules a frame. */
  invalidate(): void {
    this.#validUntil = 0;
    this.#isInvalid = true;
    this.requestFrame();
  }

  requestFrame(): void {
    this.#frameRequest ||= requestAnimationFrame((now) => {
      this.#frameRequest = 0;
      if (this.controller) this.#runFrame(this.controller, now);
    });
  }

  #runFrame(controller: LabController, now: number): void {
    const { player, playback } = controller;
    // Playback waits while nobody can see it. A seek continues.
    const isVisible = this.#isInViewport || Boolean(this.#element.shadowRoot?.querySelector("dialog"));
    if (!isVisible && player.isPlaying && player.seekTarget === undefined) return;

    const wasBusy = controller.isBusy;
    if (wasBusy) controller.tryAction(() => playback.advance(now));

    const canSkipPaint = !this.#throttle.isReady || (now < this.#validUntil && playback.isBetweenSteps);
    if (controller.isBusy && canSkipPaint && !controller.scene.clock.shows_every_step) {
      this.requestFrame();
      return;
    }

    this.#validUntil = now + CLOCK_INTERVAL_MS;
    this.#throttle.run(() => {
      if (wasBusy) controller.tryAction(() => playback.finishFrame());
      const hasOnlyAdvanced = controller.player.isPlaying && !this.#isInvalid;
      this.#isInvalid = false;
      this.#draw(hasOnlyAdvanced);
    });
  }
}
