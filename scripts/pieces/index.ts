// Cuts the wasm module into a piece that every page needs, and one for each scene.
//
// Each piece is the whole file with zeros where its bytes are not needed, and gzipped. A page joins pieces by
// OR. A function of zeros is valid wasm, which traps; and whatever runs is the same code as in the whole module.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { group } from "d3-array";
import { bodiesOf, reach, type Span, segmentsOf, tableOf } from "./binary.js";
import { type Needs, needsOf } from "./references.js";

/** The optimiser has merged and moved functions since they were linked, so their calls are asked of it. */
function callsIn(path: string): { exported: number[]; callees(body: number): number[] } {
  const options = { encoding: "utf8", maxBuffer: 2 ** 28, shell: process.platform === "win32" } as const;
  const graph = execFileSync("wasm-opt", [path, "--all-features", "--print-call-graph", "--quiet"], options);
  const calls = group(graph.matchAll(/"(\d+)" -> "(\d+)"/g), ([, caller]) => Number(caller));
  return {
    exported: [...graph.matchAll(/"(\d+)" \[.*fillcolor="gray"/g)].map(([, body]) => Number(body)),
    callees: (body) => calls.get(body)?.map(([, , callee]) => Number(callee)) ?? [],
  };
}

/** Function pointers and addresses are the same in the `linked` file and in the `finished` one. */
export function cutIntoPieces(linked: string, finished: string): Buffer[] {
  const whole = readFileSync(finished);
  const [bodies, segments, table, { exported, callees }] = [
    bodiesOf(whole),
    segmentsOf(whole),
    tableOf(whole),
    callsIn(finished),
  ];
  // A body keeps its last byte, which ends it.
  const insides = bodies.map(([start, end]): Span => [start, end - 1]);
  const inFile = ([from, to]: Span) =>
    segments.flatMap(({ address, span: [start, end] }): Span[] => {
      const [first, last] = [Math.max(start, start + from - address), Math.min(end, start + to - address)];
      return first < last ? [[first, last]] : [];
    });
  const spansFor = ({ pointers, memory }: Needs) => {
    const reached = reach([...exported, ...pointers.flatMap((pointer) => table.get(pointer) ?? [])], callees);
    return [...insides.filter((_, body) => reached.has(body)), ...memory.flatMap(inFile)];
  };
  const [shared = [], ...scenes] = needsOf(readFileSync(linked)).map(spansFor);

  const [base, rest] = [Buffer.from(whole), Buffer.from(whole)];
  for (const span of scenes.flat()) base.fill(0, ...span);
  for (const span of shared) {
    whole.copy(base, span[0], ...span);
    rest.fill(0, ...span);
  }
  const pieceOf = (spans: Span[]) => {
    const piece = Buffer.alloc(whole.length);
    for (const span of spans) rest.copy(piece, span[0], ...span);
    return piece;
  };
  return [base, ...scenes.map(pieceOf)].map((piece) => gzipSync(piece, { level: 9 }));
}
