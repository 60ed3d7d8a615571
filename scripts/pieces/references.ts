// Which constants and function pointers each scene can come to use, from the notes that the linker leaves
// with `--emit-relocs`. Their format is in WebAssembly's tool conventions, "Linking".

import { bisectRight } from "d3-array";
import {
  bodiesOf,
  CODE,
  compiled,
  DATA,
  importedFunctions,
  reach,
  type Span,
  section,
  segmentsOf,
  tableOf,
} from "./binary.js";

const SYMBOL_TABLE = 8;
const [FUNCTION, CONSTANT, SECTION] = [0, 1, 3];
const [UNDEFINED, NAMED] = [0x10, 0x40];
/** Kinds of reference: a call, two that take a function's pointer, and three that take an address. */
const [CALL, POINTERS, ADDRESSES] = [0, [1, 2], [3, 4, 5]];
/** Those that are followed by one more number. */
const WITH_ADDEND = [3, 4, 5, 8, 9, 11];
/** An entry of the registry is two pointers. */
const ENTRY = 8;

/** A function or a constant. */
interface Item {
  name: string;
  /** In the file. */
  span: Span;
  /** A function's pointer, or where a constant lies in memory. */
  pointer?: number;
  memory?: Span;
}

export interface Needs {
  pointers: number[];
  memory: Span[];
}

/** By symbol. What is imported has none. */
function itemsOf(linked: Buffer): (Item | undefined)[] {
  const [linking, bodies, segments] = [section(linked, "linking"), bodiesOf(linked), segmentsOf(linked)];
  const pointers = new Map([...tableOf(linked)].map(([pointer, body]) => [body, pointer]));
  const imported = importedFunctions(linked);
  // Past its version.
  linking.number();
  const symbols = linking.part(SYMBOL_TABLE);
  return symbols.list(() => {
    const [kind, flags] = [symbols.number(), symbols.number()];
    const isDefined = !(flags & UNDEFINED);
    if (kind === CONSTANT) {
      const name = symbols.name();
      if (!isDefined) return undefined;
      const [segment, offset, size] = [segments[symbols.number()], symbols.number(), symbols.number()];
      const from = (start: number): Span => [start + offset, start + offset + size];
      return segment && { name, span: from(segment.span[0]), memory: from(segment.address) };
    }
    const body = symbols.number() - imported;
    const name = kind !== SECTION && (isDefined || flags & NAMED) ? symbols.name() : "";
    const span = kind === FUNCTION ? bodies[body] : undefined;
    return span && { name, span, pointer: pointers.get(body) };
  });
}

/** In the order of the file. */
function referencesOf(linked: Buffer): { at: number; kind: number; symbol: number }[] {
  const within = (id: number, name: string) => {
    const [start, notes] = [section(linked, id).at, section(linked, `reloc.${name}`)];
    // Past the section's number.
    notes.number();
    return notes.list(() => {
      const [kind, at, symbol] = [notes.number(), start + notes.number(), notes.number()];
      if (WITH_ADDEND.includes(kind)) notes.number();
      return { at, kind, symbol };
    });
  };
  const all = [...within(CODE, "CODE"), ...within(DATA, "DATA")];
  return all.filter(({ kind }) => [CALL, ...POINTERS, ...ADDRESSES].includes(kind)).sort((a, b) => a.at - b.at);
}

/** What the module needs with no scene, and then with each scene of the registry alone. */
export function needsOf(linked: Buffer): Needs[] {
  const [items, references] = [itemsOf(linked), referencesOf(linked)];
  const places = references.map(({ at }) => at);
  const registry = items.find((item) => /registry\d+LINKED/.test(item?.name ?? ""));
  if (!registry?.memory) throw new Error("The module's registry was not found.");
  const onward = (item: Item) => {
    const [first, last] = item.span.map((end) => bisectRight(places, end - 1));
    return item === registry ? [] : references.slice(first, last).flatMap(({ symbol }) => items[symbol] ?? []);
  };
  const needs = (roots: Item[]): Needs => {
    const reached = [...reach(roots, onward)].filter((item) => item !== registry);
    return {
      pointers: reached.flatMap(({ pointer }) => pointer ?? []),
      memory: reached.flatMap(({ memory }) => (memory ? [memory] : [])),
    };
  };
  const [[start, end], [address]] = [registry.span, registry.memory];
  const entries = Array.from({ length: (end - start) / ENTRY }, (_, index): Item => {
    const from = (first: number): Span => [first + index * ENTRY, first + (index + 1) * ENTRY];
    return { name: "", span: from(start), memory: from(address) };
  });
  const exported = new Set(WebAssembly.Module.exports(compiled(linked)).map(({ name }) => name));
  return [
    needs(items.filter((item): item is Item => exported.has(item?.name ?? ""))),
    ...entries.map((entry) => needs([entry])),
  ];
}
