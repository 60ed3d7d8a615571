// Reads videos and pictures with FFmpeg, which shares no code with the product.

import { execFileSync } from "node:child_process";

/** The file's container and its first stream, with the frames counted by decoding them. */
export function probe(path) {
  const options = ["-v", "error", "-count_frames", "-show_streams", "-show_format", "-of", "json"];
  const { streams, format } = JSON.parse(execFileSync("ffprobe", [...options, path]));
  const [{ codec_name: codec, width, height, nb_read_frames }] = streams;
  const seconds = Number(format.duration);
  return { container: format.format_name, codec, width, height, frames: Number(nb_read_frames), seconds };
}

/** Every frame, as RGBA bytes. */
export function framesOf(path) {
  const { width, height } = probe(path);
  const output = ["-vsync", "passthrough", "-f", "rawvideo", "-pix_fmt", "rgba", "-"];
  const bytes = execFileSync("ffmpeg", ["-v", "error", "-i", path, ...output], { maxBuffer: 2 ** 28 });
  const size = 4 * width * height;
  return Array.from({ length: bytes.length / size }, (_, index) => bytes.subarray(index * size, (index + 1) * size));
}
