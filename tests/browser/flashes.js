// WCAG 2.3.1: what flashes more than three times a second must cover under a quarter of any patch
// of 341 × 256 pixels. Measured on the painted pixels, on a full-HD screen.

export const MAX_FLASHING_SHARE = 0.25;

/**
 * The largest share of a patch in which pixels flash, over one second of `frames`. Each frame is RGBA bytes, and is
 * shown `zoom` times as large. It runs in a page too, so it uses nothing outside itself.
 */
export function flashingShare(frames, w, h, zoom = 1) {
  // Over three flashes is seven changes of direction: of 0.1 in relative luminance, or in and out of saturated red.
  const swings = 7;
  const [patchWidth, patchHeight] = [341, 256].map((side) => Math.round(side / zoom));
  const linear = Array.from({ length: 256 }, (_, v) =>
    v <= 10 ? v / 255 / 12.92 : ((v / 255 + 0.055) / 1.055) ** 2.4,
  );
  const [extreme, heading, count, wasRed] = Array.from({ length: 4 }, () => new Float32Array(w * h));
  let isFirst = true;
  for (const data of frames) {
    for (let i = 0; i < w * h; i++) {
      const [r, g, b] = [linear[data[4 * i]], linear[data[4 * i + 1]], linear[data[4 * i + 2]]];
      const [luminance, isRed] = [0.2126 * r + 0.7152 * g + 0.0722 * b, Number(r > 0.7 * (r + g + b))];
      const change = luminance - extreme[i];
      const turns = !isFirst && Math.abs(change) >= 0.1 && Math.sign(change) !== heading[i];
      if (turns) heading[i] = Math.sign(change);
      if (isFirst || Math.sign(change) === heading[i]) extreme[i] = luminance;
      if (turns || (!isFirst && isRed !== wasRed[i])) count[i] += 1;
      wasRed[i] = isRed;
    }
    isFirst = false;
  }
  // A summed-area table gives every patch at once.
  const sums = Array.from({ length: h + 1 }, () => new Int32Array(w + 1));
  let worst = 0;
  for (let y = 1; y <= h; y++) {
    for (let x = 1; x <= w; x++) {
      sums[y][x] = Number(count[(y - 1) * w + x - 1] >= swings) + sums[y - 1][x] + sums[y][x - 1] - sums[y - 1][x - 1];
      const [left, top] = [Math.max(x - patchWidth, 0), Math.max(y - patchHeight, 0)];
      worst = Math.max(worst, sums[y][x] - sums[top][x] - sums[y][left] + sums[top][left]);
    }
  }
  return worst / (patchWidth * patchHeight);
}
