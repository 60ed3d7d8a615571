// The shape of each block of a lesson file. The core checks the experiments inside them.

import { LineCounter, parseDocument } from "yaml";
import { z } from "zod";
import { Refusal } from "../refusal.js";

/** YAML reads `20` as a number, even where words are meant. */
const words = z.union([z.string(), z.number()]).transform(String);
const table = z.record(z.string(), z.unknown());

/** Changes to the lesson's experiment, or to one of its presets. */
const patch = {
  preset: z.string().optional(),
  scene: z.string().optional(),
  seed: z.number().optional(),
  params: table.optional(),
  runs: z.array(table).optional(),
  state: table.optional(),
  events: z.array(table).optional(),
  sweep: table.optional(),
  until: z.number().optional(),
  view: table.optional(),
};
export const Patch = z.strictObject(patch);

export const CourseHead = z.strictObject({ title: words, summary: words });

export const LessonHead = z.strictObject({
  title: words,
  name: words,
  summary: words.default(""),
  part: words.optional(),
  order: z.number().default(Number.MAX_VALUE),
  builds_on: z.array(z.string()).default([]),
  predict: z
    .strictObject({
      question: words,
      choices: z.array(words).min(2),
      preset: z.string().optional(),
      outcome: words.optional(),
    })
    .optional(),
});

export const LabBlock = z.strictObject({
  ...patch,
  scene: z.string(),
  presets: z.record(z.string(), z.strictObject({ ...patch, name: words })).default({}),
  picture: Patch.default({}),
});

export const FigureBlock = z.strictObject({ ...patch, caption: words });

export const SourceBlock = z.strictObject({ file: z.string(), items: z.array(z.string()).min(1) });

export const Claim = z.strictObject({
  ...patch,
  what: words,
  until: z.number(),
  run: z.int().min(0).default(0),
  probe: z.string(),
  take: z.enum(["last", "mean", "largest", "smallest", "gain", "slope"]).default("last"),
  from: z.number().default(0),
  while: z.strictObject({ probe: z.string(), between: z.tuple([z.number(), z.number()]) }).optional(),
  expect: z.number(),
  within: z.number().min(0),
  source: words,
  long: z.boolean().default(false),
});
export const ClaimsBlock = z.record(z.string(), Claim);

export const ExerciseBlock = z.strictObject({
  question: words,
  set_up: Patch.default({}),
  answer: z.number(),
  within: z.number().min(0),
  unit: words.default(""),
  claim: z.string(),
  right: words,
  mistakes: z.array(z.strictObject({ near: z.number(), say: words })).default([]),
  hint: words,
  worked: words,
});

export const InstructorBlock = z.strictObject({
  minutes: z.number().positive(),
  aims: z.array(words),
  misconceptions: z.array(words),
});

/** A stretch of a file. `line` is its first, counted from 1. */
export interface Block {
  file: string;
  line: number;
  text: string;
}

export function placeOf({ file, line }: Pick<Block, "file" | "line">): string {
  return `${file}, line ${line}`;
}

/** Reads a block of YAML, or names the line of its first mistake. */
export function readBlock<Schema extends z.ZodType>(block: Block, schema: Schema): z.output<Schema> {
  const lineCounter = new LineCounter();
  // Text pasted from a word processor has no-break spaces where YAML needs plain ones.
  const text = block.text.replace(/(?<=^\s*|[:,-])\u00a0/gm, " ");
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const refuse = (offset: number, cause: string): never => {
    throw new Refusal(placeOf({ ...block, line: block.line + lineCounter.linePos(offset).line - 1 }), cause);
  };
  const [error] = document.errors;
  if (error) refuse(error.pos[0], `${error.message}.`);

  let data: unknown;
  try {
    data = document.toJS();
  } catch (error) {
    refuse(0, `${(error as Error).message}.`);
  }
  const result = schema.safeParse(data);
  if (result.success) return result.data;
  const unknownKey = result.error.issues.find((issue) => issue.code === "unrecognized_keys");
  const issue = unknownKey ?? (result.error.issues[0] as z.core.$ZodIssue);
  const path = [...issue.path, ...(unknownKey?.keys.slice(0, 1) ?? [])];
  const nodeAt = (path: PropertyKey[]) => document.getIn(path, true) as { range?: number[] } | undefined;
  const node = nodeAt(path) ?? nodeAt(path.slice(0, -1));
  const cause = unknownKey ? "is an unknown key" : nodeAt(path) ? issue.message : "is missing";
  return refuse(node?.range?.[0] ?? 0, `${path.join(".") || "this block"}: ${cause}.`);
}
