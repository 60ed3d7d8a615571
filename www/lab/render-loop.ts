// A lab's animation loop. Each frame advances the physics, and then paints if that is worth its cost.

import type { LabController } from "./controller.js";
import { PaintThrottle } from "./paint-throttle.js";

/** Milliseconds between paints while no run takes a step, so that only the clock changes. */
const CLOCK_INTERVAL_MS = 100;
/** Milliseconds between changes of the text during playback. Quicker digits cannot be read, and each costs a layout. */
const TEXT_INTERVAL_MS = 90;

export class RenderLoop {
  /** Unset until the lab is running. */
  controller: LabController | undefined;
  #element: HTMLElement;
  #draw: (isPicturesOnly: boolean) => void;
  #frameRequest = 0;
  /** The time until which the last picture is good enough, unless a run takes a step. */
  #validUntil = 0;
  /** The time until which the clock, the readouts and the other text are good enough during playback. */
  #textValidUntil = 0;
  #throttle = new PaintThrottle();
  #isInViewport = true;
  #resizeObserver = new ResizeObserver(() => this.invalidate());
  #intersectionObserver = new IntersectionObserver((entries) => {
    this.#isInViewport = entries.at(-1)?.isIntersecting ?? true;
    if (this.#isInViewport) this.invalidate();
  });

  /** `draw` is told whether the stages and plots are all that it need bring up to date. */
  constructor(element: HTMLElement, draw: (isPicturesOnly: boolean) => void) {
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
    this.#textValidUntil = 0;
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
      const isPicturesOnly = controller.player.isPlaying && now < this.#textValidUntil;
      if (!isPicturesOnly) this.#textValidUntil = now + TEXT_INTERVAL_MS;
      this.#draw(isPicturesOnly);
    });
  }
}
