// Records a resolution in a PNG file, so that other programs place the picture at its physical size.

import crc32 from "crc-32";

const METRES_PER_INCH = 0.0254;
/** These are in bytes. A chunk is its data's length, its type, its data, and a checksum of the type and the data. */
const SIGNATURE_SIZE = 8;
const WORD = 4;
const CHUNK_OVERHEAD = 3 * WORD;
/** The data of a `pHYs` chunk: the pixels per unit across and down, and the unit. */
const RESOLUTION_SIZE = 2 * WORD + 1;
const UNIT_IS_METRE = 1;

type Bytes = Uint8Array<ArrayBuffer>;

function* chunksOf(png: Bytes): Generator<Bytes> {
  const view = new DataView(png.buffer);
  let start = SIGNATURE_SIZE;
  while (start < png.length) {
    const end = start + view.getUint32(start) + CHUNK_OVERHEAD;
    yield png.subarray(start, end);
    start = end;
  }
}

function typeOf(chunk: Bytes): string {
  return String.fromCharCode(...chunk.subarray(WORD, 2 * WORD));
}

function resolutionChunk(dotsPerInch: number): Bytes {
  const pixelsPerMetre = Math.round(dotsPerInch / METRES_PER_INCH);
  const chunk = new Uint8Array(RESOLUTION_SIZE + CHUNK_OVERHEAD);
  const view = new DataView(chunk.buffer);
  view.setUint32(0, RESOLUTION_SIZE);
  chunk.set(new TextEncoder().encode("pHYs"), WORD);
  view.setUint32(2 * WORD, pixelsPerMetre);
  view.setUint32(3 * WORD, pixelsPerMetre);
  view.setUint8(4 * WORD, UNIT_IS_METRE);
  view.setInt32(chunk.length - WORD, crc32.buf(chunk.subarray(WORD, -WORD)));
  return chunk;
}

export async function withResolution(file: Blob, dotsPerInch: number): Promise<Blob> {
  const png = new Uint8Array(await file.arrayBuffer());
  // A browser may have recorded a resolution of its own, in either of these.
  const [header, ...others] = [...chunksOf(png)].filter((chunk) => !["pHYs", "eXIf"].includes(typeOf(chunk)));
  const parts = [png.subarray(0, SIGNATURE_SIZE), header as Bytes, resolutionChunk(dotsPerInch), ...others];
  return new Blob(parts, { type: file.type });
}
