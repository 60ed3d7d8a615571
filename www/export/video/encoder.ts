// Encodes the pictures of a canvas as a video file. The muxer is large, so this module is a script of its own.

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from "mediabunny";

/** Enough for sharp lettering beside thousands of moving atoms. A calmer picture takes less. */
const BITS_PER_PIXEL = 0.2;
/** In bits per second. It keeps the longest video, which is made in memory, to about 300 MB. */
const MAX_BITRATE = 20e6;

export interface VideoFile {
  /** The ending of the file's name, with its dot. */
  ending: string;
  /** Adds the canvas's present picture as the next frame. It waits while the encoder is behind. */
  addFrame(): Promise<void>;
  finish(): Promise<Blob>;
  /** Releases the encoder, unless the file is finished. */
  discard(): Promise<void>;
}

/** Starts an MP4 file with H.264, or else a WebM file. Returns nothing if the browser can encode neither at this size. */
export async function startVideoFile(canvas: HTMLCanvasElement, frameRate: number): Promise<VideoFile | undefined> {
  const { width, height } = canvas;
  const bitrate = Math.round(Math.min(BITS_PER_PIXEL * width * height * frameRate, MAX_BITRATE));
  const quality = new Quality({ bitrate });
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, frameRate, quality });
  if (!codec) return undefined;

  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality });
  output.addVideoTrack(source, { frameRate });
  await output.start();

  let frameCount = 0;
  return {
    ending: format.fileExtension,
    addFrame: () => source.add(frameCount++ / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
    },
    async discard() {
      if (output.state === "started") await output.cancel();
    },
  };
}
