import { z } from "zod";
import { GUARD_DIMENSIONS, type GuardScores, type Pair } from "../../../corpus/pair.ts";
import type { Language } from "../../../corpus/woven-page.ts";
import { paragraph } from "../../../document/blocks.ts";
import { tableOfRows } from "../../../document/tables.ts";
import type { ChatRequest } from "../../../io/chat/messages.ts";
import { OPERATIONS } from "../calculate.ts";
import { listedLabel } from "../chart.ts";
import { listCells } from "../grid.ts";
import type { Material } from "../materials.ts";
import type { SpanClaim } from "../spans.ts";
import { chinese } from "./chinese.ts";
import { english } from "./english.ts";
import type { ChartClaim, Phrasebook, TableClaim } from "./phrasebook.ts";

export const PHRASEBOOKS: Record<Language, Phrasebook> = { en: english, zh: chinese };

export type JsonRequest<T> = ChatRequest & { schema: z.ZodType<T> };

type Shown = Pick<Material, "language" | "title" | "text">;

/** Room for a reasoning model's thoughts. The schemas keep the reply itself far shorter. */
const MAX_TOKENS = 4096;

/**
 * Without limits, a small model never ends a string or a list. They are metadata, which constrains the server, so that
 * a reply from one that ignores them is still read and judged claim by claim.
 */
const short = z.string().meta({ maxLength: 300 });
const long = z.string().meta({ maxLength: 800 });

const MOST_SPANS = 4;
const MOST_VALUES = 30;

interface Prompt {
  task: string;
  /** The reply's shape, by example. */
  format: object | string;
  examples?: { sample: string; examples: readonly object[] };
  summary?: string;
  more?: [heading: "evidence" | "pair", text: string];
}

/** The parts that never change come first, so that a server computes them once. */
function requestOf<T>(shown: Shown, schema: z.ZodType<T>, prompt: Prompt): JsonRequest<T> {
  const { headings, replyWith } = PHRASEBOOKS[shown.language];
  const { task, format, examples, summary, more } = prompt;
  const listed = examples?.examples.map((example) => JSON.stringify(example)).join("\n");
  const titled = shown.text.startsWith(shown.title) ? shown.text : `${shown.title}\n${shown.text}`;
  const sections = [
    [headings.task, task],
    [headings.format, `${replyWith} ${typeof format === "string" ? format : JSON.stringify(format)}`],
    [headings.examples, examples && `<example>\n${examples.sample}\n</example>\n${listed}`],
    [headings.summary, summary],
    [headings.input, `<input>\n${titled.replace(/<(?=\/?input)/gi, "&lt;")}\n</input>`],
    ...(more ? [[headings[more[0]], more[1]]] : []),
  ];
  const parts = sections.flatMap(([heading, text]) => (text ? `## ${heading}\n${text}` : []));
  return { parts: [parts.join("\n\n")], schema, maxTokens: MAX_TOKENS };
}

export function summaryRequest(shown: Shown): JsonRequest<{ summary: string }> {
  const task = PHRASEBOOKS[shown.language].summarise;
  return requestOf(shown, z.object({ summary: long }), { task, format: { summary: "…" } });
}

export function discriminatorRequest(shown: Shown): JsonRequest<{ evidence: string[]; supported: boolean }> {
  const schema = z.object({ evidence: z.array(long).meta({ maxItems: MOST_SPANS }), supported: z.boolean() });
  const task = PHRASEBOOKS[shown.language].discriminate;
  return requestOf(shown, schema, { task, format: { evidence: ["…", "…"], supported: true } });
}

/** What a request for questions needs beside its material. */
export interface Brief {
  summary: string | undefined;
  count: number;
}

type Questions<Claim> = JsonRequest<{ questions: Claim[] }>;

function questionsRequest<Claim>(
  shown: Shown,
  { summary, count }: Brief,
  claim: z.ZodType<Claim>,
  { task, format, ...rest }: Prompt,
): Questions<Claim> {
  const schema = z.object({ questions: z.array(claim).meta({ minItems: 1, maxItems: count }) });
  const { rules } = PHRASEBOOKS[shown.language];
  return requestOf(shown, schema, { ...rest, task: `${task}\n${rules}`, format: { questions: [format] }, summary });
}

const span = z.object({ context: long, answer: short });
const SPAN_FORMAT = { context: "…", answer: "…" };

export function singleSpanRequest(shown: Shown, brief: Brief): Questions<SpanClaim> {
  const { tasks, text } = PHRASEBOOKS[shown.language];
  return questionsRequest(
    shown,
    brief,
    z.object({ question: short, spans: z.array(span).min(1).meta({ maxItems: 1 }) }),
    {
      task: tasks.single(brief.count),
      format: { question: "…", spans: [SPAN_FORMAT] },
      examples: text,
    },
  );
}

export function multiSpanRequest(shown: Shown, brief: Brief, evidence: readonly string[]): Questions<SpanClaim> {
  const { tasks, text } = PHRASEBOOKS[shown.language];
  const claim = z.object({
    question: short,
    reasoning: long,
    spans: z.array(span).min(1).meta({ minItems: 2, maxItems: MOST_SPANS }),
  });
  return questionsRequest(shown, brief, claim, {
    task: tasks.multi(brief.count),
    format: { question: "…", reasoning: "…", spans: [SPAN_FORMAT, SPAN_FORMAT] },
    examples: text,
    more: ["evidence", evidence.join("\n")],
  });
}

const outcome = { operation: z.enum(OPERATIONS), answer: short };
const OUTCOME_FORMAT = { operation: "…", answer: "…" };

export function tableRequest(shown: Shown, brief: Brief): Questions<TableClaim> {
  const { tasks, operations, table } = PHRASEBOOKS[shown.language];
  const sample = tableOfRows(table.sample.map((row) => row.map((text) => ({ blocks: [paragraph(text)] }))));
  const cells = z
    .array(z.string().meta({ maxLength: 8 }))
    .min(1)
    .meta({ maxItems: MOST_VALUES });
  return questionsRequest(shown, brief, z.object({ question: short, cells, ...outcome }), {
    task: `${tasks.table(brief.count)}\n${operations}`,
    format: { question: "…", cells: ["B2"], ...OUTCOME_FORMAT },
    examples: { ...table, sample: listCells(sample) },
  });
}

export function chartRequest(shown: Shown, brief: Brief): Questions<ChartClaim> {
  const { tasks, operations, chart } = PHRASEBOOKS[shown.language];
  const points = z
    .array(z.object({ label: short, value: short }))
    .min(1)
    .meta({ maxItems: MOST_VALUES });
  return questionsRequest(shown, brief, z.object({ question: short, points, ...outcome }), {
    task: `${tasks.chart(brief.count)}\n${operations}`,
    format: { question: "…", points: [{ label: "…", value: "…" }], ...OUTCOME_FORMAT },
    examples: { ...chart, sample: chart.sample.map((label) => listedLabel(...label)).join("\n") },
  });
}

const score = z.int().min(1).max(5);
const scores = { completeness: score, consistency: score, conciseness: score, clarity: score, reasoning: score };

export function guardRequest(shown: Shown, pair: Pair): JsonRequest<GuardScores & { faults: string }> {
  const { task, rubric } = PHRASEBOOKS[shown.language].guard;
  const [answer, context] = [pair.answer, pair.context].map((quotations) => quotations.map(({ text }) => text));
  return requestOf(shown, z.object({ faults: short, ...scores }), {
    task: [task, ...GUARD_DIMENSIONS.map((name) => `- ${name}: ${rubric[name]}`)].join("\n"),
    format: `{"faults":"…",${GUARD_DIMENSIONS.map((name) => `"${name}":<1-5>`).join(",")}}`,
    more: ["pair", JSON.stringify({ question: pair.question, answer, context, reasoning: pair.reasoning })],
  });
}
