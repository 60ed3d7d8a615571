/** Each piece is the whole wasm module, with zeros where it has nothing to add. `scripts/pieces/` cuts them. */
export function joinPieces<Bytes extends Uint8Array>(pieces: Bytes[]): Bytes {
  return pieces.reduce((joined, piece) => {
    for (let i = 0; i < joined.length; i++) joined[i] = (joined[i] as number) | (piece[i] as number);
    return joined;
  });
}
