// The parts of a wasm file that cutting it needs. See the WebAssembly specification, "Binary Format".

export type Span = [start: number, end: number];

export const [ELEMENTS, CODE, DATA] = [9, 10, 11];

export class Reader {
  constructor(
    readonly bytes: Buffer,
    public at: number,
    readonly end = bytes.length,
  ) {}

  /** In LEB128. No number that is used here is negative. */
  number(): number {
    for (let [value, scale] = [0, 1]; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** Steps over something that starts with its length. */
  span(): Span {
    const length = this.number();
    this.at += length;
    return [this.at - length, this.at];
  }

  name(): string {
    return this.bytes.toString("utf8", ...this.span());
  }

  list<T>(read: () => T): T[] {
    return Array.from({ length: this.number() }, read);
  }

  /** Where a segment goes: flags of 0, then `i32.const N` and `end`. */
  offset(): number {
    const [flags, opcode, offset] = [this.number(), this.number(), this.number(), this.number()];
    if (flags !== 0 || opcode !== 0x41) throw new Error("This module has a kind of segment that cannot be cut.");
    return offset;
  }

  /** The first part with this id. A custom one has the id 0, and goes by its name. */
  part(wanted: number | string): Reader {
    for (const parts = new Reader(this.bytes, this.at); parts.at < this.end; ) {
      const [id, part] = [parts.number(), new Reader(this.bytes, ...parts.span())];
      if ((id === 0 ? part.name() : id) === wanted) return part;
    }
    throw new Error(`This module has no section ${wanted}.`);
  }
}

export function section(module: Buffer, wanted: number | string): Reader {
  return new Reader(module, 8).part(wanted);
}

/** Without the custom sections whose names fit. */
export function without(module: Buffer, names: RegExp): Buffer {
  const [sections, kept] = [new Reader(module, 8), [module.subarray(0, 8)]];
  while (sections.at < module.length) {
    const [start, id, content] = [sections.at, sections.number(), new Reader(module, ...sections.span())];
    if (id !== 0 || !names.test(content.name())) kept.push(module.subarray(start, sections.at));
  }
  return Buffer.concat(kept);
}

export function bodiesOf(module: Buffer): Span[] {
  const code = section(module, CODE);
  return code.list(() => code.span());
}

/** Each with its address in memory, and its place in the file. */
export function segmentsOf(module: Buffer): { address: number; span: Span }[] {
  const data = section(module, DATA);
  return data.list(() => ({ address: data.offset(), span: data.span() }));
}

export function compiled(module: Buffer): WebAssembly.Module {
  return new WebAssembly.Module(module as BufferSource);
}

/** They are numbered before those that have bodies. */
export function importedFunctions(module: Buffer): number {
  const imports = WebAssembly.Module.imports(compiled(module));
  return imports.filter(({ kind }) => kind === "function").length;
}

/** For each function pointer, the function's number among those that have bodies. Imports come out negative. */
export function tableOf(module: Buffer): Map<number, number> {
  const [imported, elements] = [importedFunctions(module), section(module, ELEMENTS)];
  const segment = () => {
    const first = elements.offset();
    return elements.list(() => elements.number()).map((index, i) => [first + i, index - imported] as const);
  };
  return new Map(elements.list(segment).flat());
}

/** All that can be reached from the roots. */
export function reach<Node>(roots: Iterable<Node>, onward: (node: Node) => Iterable<Node>): Set<Node> {
  const reached = new Set(roots);
  for (const node of reached) for (const next of onward(node)) reached.add(next);
  return reached;
}
