// Watches a video's frames for flashes, as WCAG 2.3.1 defines them, when it fills a full-HD screen.
// The scenes keep within that rule at the page's scale and speeds, but a video may be far larger and faster.

import { el } from "../../lab/dom.js";

/** The screen, and the patch of it that fills ten degrees of the view, in samples. There is one for every 4 pixels. */
const SCREEN = { width: 480, height: 270 };
const PATCH = { width: 85, height: 64 };
/** Flashes that occur together may not cover a quarter of a patch. */
const MAX_FLASHING_SAMPLES = (PATCH.width * PATCH.height) / 4;
/** A flash is two opposite transitions, so this many in a second are more than three flashes. */
const TRANSITIONS = 7;
/** The least change of relative luminance that is a transition. */
const MIN_CHANGE = 0.1;
/** A colour is a saturated red if red has more than this share of its light. */
const RED_SHARE = 0.7;

/** The light of each value of an sRGB channel. */
const LINEAR = Float32Array.from({ length: 256 }, (_, byte) => {
  const value = byte / 255;
  return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
});

/** The history of one point of the picture. */
class Sample {
  /** The luminance at the end of the latest rise or fall. */
  #extreme = Number.NaN;
  /** 1 in a rise, and −1 in a fall. */
  #direction = 0;
  #wasRed: boolean | undefined;
  /** The frames of the latest transitions, oldest first. */
  #transitions: number[] = [];

  observe(frame: number, red: number, green: number, blue: number): void {
    const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    const isRed = red > RED_SHARE * (red + green + blue);
    const change = luminance - this.#extreme;
    const hasTurned = Math.abs(change) >= MIN_CHANGE && Math.sign(change) !== this.#direction;
    if (hasTurned) this.#direction = Math.sign(change);
    if (frame === 0 || Math.sign(change) === this.#direction) this.#extreme = luminance;

    if (hasTurned || this.#wasRed === !isRed) this.#transitions.push(frame);
    if (this.#transitions.length > TRANSITIONS) this.#transitions.shift();
    this.#wasRed = isRed;
  }

  /** Whether it makes a transition in this frame, and has flashed more than three times in the second up to it. */
  isFlashing(frame: number, frameRate: number): boolean {
    const transitions = this.#transitions;
    if (transitions.length < TRANSITIONS || transitions.at(-1) !== frame) return false;
    return frame - (transitions[0] as number) < frameRate;
  }
}

export class FlashMonitor {
  /** Whether any second of the frames so far has broken the rule. */
  hasFlashed = false;
  #source: HTMLCanvasElement;
  #frameRate: number;
  #context: CanvasRenderingContext2D;
  #samples: Sample[];
  #frame = 0;

  constructor(source: HTMLCanvasElement, frameRate: number) {
    const scale = Math.min(SCREEN.width / source.width, SCREEN.height / source.height);
    const canvas = el("canvas", { width: Math.round(scale * source.width), height: Math.round(scale * source.height) });
    this.#source = source;
    this.#frameRate = frameRate;
    this.#context = canvas.getContext("2d", { willReadFrequently: true }) as CanvasRenderingContext2D;
    this.#samples = Array.from({ length: canvas.width * canvas.height }, () => new Sample());
  }

  /** Takes the source's present picture as the next frame. */
  addFrame(): void {
    if (this.hasFlashed) return;
    const { width, height } = this.#context.canvas;
    this.#context.drawImage(this.#source, 0, 0, width, height);
    const { data } = this.#context.getImageData(0, 0, width, height);
    const light = (byte: number) => LINEAR[data[byte] as number] as number;

    // A summed-area table of the samples that flash gives the count in any patch.
    const stride = width + 1;
    const sums = new Int32Array(stride * (height + 1));
    const sumTo = (x: number, y: number) => sums[Math.max(y, 0) * stride + Math.max(x, 0)] as number;
    for (let y = 1; y <= height; y++) {
      let countInRow = 0;
      for (let x = 1; x <= width; x++) {
        const index = (y - 1) * width + x - 1;
        const sample = this.#samples[index] as Sample;
        sample.observe(this.#frame, light(4 * index), light(4 * index + 1), light(4 * index + 2));
        if (sample.isFlashing(this.#frame, this.#frameRate)) countInRow += 1;
        sums[y * stride + x] = sumTo(x, y - 1) + countInRow;

        const left = x - PATCH.width;
        const top = y - PATCH.height;
        const countInPatch = sumTo(x, y) - sumTo(left, y) - sumTo(x, top) + sumTo(left, top);
        if (countInPatch >= MAX_FLASHING_SAMPLES) this.hasFlashed = true;
      }
    }
    this.#frame += 1;
  }
}
