import { z } from "zod";
import type { Box } from "../../../document/geometry.ts";

/** The truth file of an exported benchmark. */
export const TRUTH_FILE = "pages.jsonl";

/** Written as `[left, top, right, bottom]`, in any one unit that truth and answers share. */
const box = z
  .tuple([z.number(), z.number(), z.number(), z.number()])
  .refine(([left, top, right, bottom]) => left <= right && top <= bottom, "Expected [left, top, right, bottom]")
  .transform(([left, top, right, bottom]): Box => ({ left, top, right, bottom }));

/** Years and amounts are often written without quotes. */
const text = z.union([z.string(), z.number().transform(String)]);

const spans = z.union([z.array(text), text.transform((one) => [one])]);

const line = z.union([
  z.string().transform((plain) => ({ text: plain, box: undefined })),
  z.object({ text, box: box.optional() }),
]);

const regions = z.array(
  z.object({ category: z.string(), box }).transform(({ category, box }) => ({ kind: category, region: box })),
);

const question = z.object({
  id: text,
  question: z.string(),
  answer: spans,
  alternatives: z.array(spans).default([]),
  boxes: z.array(box).default([]),
  contextBoxes: z.array(box).default([]),
  type: z.string().optional(),
  /** The pages that it needs, where the page's own image is not enough. */
  images: z.array(z.string()).optional(),
  gold: z.boolean().default(false),
});

/** A line of the truth file. */
export const truePageSchema = z
  .object({
    id: text,
    image: z.string().optional(),
    attributes: z.record(z.string(), spans).optional(),
    paragraphs: z.array(z.array(line)).optional(),
    /** Each paragraph's article, where articles may be read in any order. */
    threads: z.array(z.int()).optional(),
    gold: z.boolean().default(false),
    questions: z.array(question).default([]),
    regions: regions.optional(),
  })
  .refine(
    ({ paragraphs, questions, regions }) => paragraphs || regions || questions.length > 0,
    "Expected paragraphs, questions or regions",
  )
  .refine(
    ({ questions }) => new Set(questions.map(({ id }) => id)).size === questions.length,
    "Two questions share an id",
  )
  .refine(
    ({ paragraphs, threads }) => !threads || threads.length === paragraphs?.length,
    "Expected one entry of threads for each paragraph",
  );

const answer = z.union([
  z.object({ answer: spans, boxes: z.array(box).default([]), contextBoxes: z.array(box).default([]) }),
  spans.nullable().transform((given) => ({ answer: given ?? [], boxes: [] as Box[], contextBoxes: [] as Box[] })),
]);

/** A page's answer file. */
export const answersSchema = z.strictObject({
  text: z.string().default(""),
  answers: z.record(z.string(), answer).default({}),
  regions: regions.default([]),
});

export type TruePage = z.output<typeof truePageSchema>;
export type Answers = z.output<typeof answersSchema>;
