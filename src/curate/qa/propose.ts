import { BY_RULE, type DropReason, GUARD_DIMENSIONS, type Proposal } from "../../corpus/pair.ts";
import { clamp } from "../../document/numbers.ts";
import { Random } from "../../document/random.ts";
import { calculate, type Datum, typeOf } from "./calculate.ts";
import type { Material } from "./materials.ts";
import type { ChartClaim, TableClaim } from "./prompts/phrasebook.ts";
import {
  type Brief,
  chartRequest,
  discriminatorRequest,
  guardRequest,
  type JsonRequest,
  multiSpanRequest,
  singleSpanRequest,
  summaryRequest,
  tableRequest,
} from "./prompts/requests.ts";
import { type Grounds, groundSpans, type SpanClaim } from "./spans.ts";
import { columnNames, questionsByRule } from "./table-questions.ts";
import { faultOfQuestion, termsOf } from "./wording.ts";

/** A served model in one role. */
export interface Voice {
  name: string;
  /** Undefined when no attempt gave a reply that could be read. */
  ask<T>(material: Material, request: JsonRequest<T>): Promise<T | undefined>;
}

export interface Panel {
  generator: Voice;
  /** The generator for charts, which may be shown their pictures. */
  chartReader: Voice;
  discriminator: Voice;
  guard: Voice;
}

export interface Asking {
  /** With none, only tables get questions. */
  panel: Panel | undefined;
  /** The most questions in one request. */
  questions: number;
  seed: number;
}

/** A passage is asked one question for so many of its words or characters. */
const TERMS_A_QUESTION = 50;

/** The guard keeps a pair that scores above this on every dimension. */
const FAILING_SCORE = 3;

type Of<Kind> = Extract<Material, { kind: Kind }>;

/** `claimed` stands in the record of a pair that could not be grounded. */
function proposalOf(
  { language }: Material,
  { name: generator }: Voice,
  question: string,
  grounds: Grounds | DropReason,
  claimed: { type: Grounds["type"]; answer: string[] },
): Proposal {
  const common = { language, question: question.trim(), generator };
  const dropped = faultOfQuestion(question, language);
  if (typeof grounds !== "string") return { pair: { ...common, ...grounds }, dropped };
  const answer = claimed.answer.map((text) => ({ text, places: [] }));
  return { pair: { ...common, type: claimed.type, answer, context: [] }, dropped: dropped ?? grounds };
}

async function aboutText(material: Of<"text">, { generator, discriminator }: Panel, brief: Brief): Promise<Proposal[]> {
  const { passage } = material;
  const count = clamp(Math.round(termsOf(passage.text).length / TERMS_A_QUESTION), 1, brief.count);
  async function multiSpan(): Promise<SpanClaim[]> {
    const opinion = await discriminator.ask(material, discriminatorRequest(material));
    if (!opinion?.supported) return [];
    const evidence = opinion.evidence.filter((sentence) => passage.find(sentence).length > 0);
    const request = multiSpanRequest(material, { ...brief, count: Math.ceil(count / 2) }, evidence);
    return (await generator.ask(material, request))?.questions ?? [];
  }
  const [single, multi] = await Promise.all([
    generator.ask(material, singleSpanRequest(material, { ...brief, count })),
    multiSpan(),
  ]);
  return [...(single?.questions ?? []), ...multi].map((claim) =>
    proposalOf(material, generator, claim.question, groundSpans(passage, claim), {
      type: claim.spans.length > 1 ? "multi-span" : "single-span",
      answer: claim.spans.map(({ answer }) => answer),
    }),
  );
}

function calculated(
  material: Of<"table" | "chart">,
  voice: Voice,
  { question, operation, answer }: TableClaim | ChartClaim,
  data: Datum[] | DropReason,
  cited: number,
): Proposal {
  const { kind: source, language } = material;
  const grounds = typeof data === "string" ? data : calculate({ source, language, operation, data, claimed: answer });
  return proposalOf(material, voice, question, grounds, { type: typeOf(source, operation, cited), answer: [answer] });
}

/** Summarises, asks, and checks each answer against the page. */
async function byModel(material: Material, panel: Panel, count: number): Promise<Proposal[]> {
  const voice = material.kind === "chart" ? panel.chartReader : panel.generator;
  const brief = { summary: (await voice.ask(material, summaryRequest(material)))?.summary, count };
  if (material.kind === "text") return aboutText(material, panel, brief);
  if (material.kind === "table") {
    const claims = (await voice.ask(material, tableRequest(material, brief)))?.questions ?? [];
    return claims.map((claim) =>
      calculated(material, voice, claim, material.grid.cited(claim.cells), claim.cells.length),
    );
  }
  const claims = (await voice.ask(material, chartRequest(material, brief)))?.questions ?? [];
  return claims.map((claim) =>
    calculated(material, voice, claim, material.chart.cited(claim.points), claim.points.length),
  );
}

function byRule(material: Of<"table">, neighbours: readonly Material[], seed: number): Proposal[] {
  const { grid, language, title, text } = material;
  const alike = neighbours.filter((other) => other !== material && (!title || other.title === title));
  const ambiguous = new Set(alike.flatMap((other) => (other.kind === "table" ? columnNames(other.grid) : [])));
  return questionsByRule(grid, { language, caption: title, ambiguous, random: new Random(seed, "qa", text) }).map(
    (made) => ({ pair: { language, generator: BY_RULE, ...made } }),
  );
}

async function guarded(proposal: Proposal, material: Material, guard: Voice): Promise<Proposal> {
  if (proposal.dropped) return proposal;
  const reply = await guard.ask(material, guardRequest(material, proposal.pair));
  if (!reply) return { ...proposal, dropped: "guard-unreadable" };
  const { faults: _, ...scores } = reply;
  const low = GUARD_DIMENSIONS.find((dimension) => scores[dimension] <= FAILING_SCORE);
  return { pair: { ...proposal.pair, guard: { model: guard.name, scores } }, dropped: low && `low-${low}` };
}

/** Every pair that is proposed about one material of a page, each kept or dropped with its reason. */
export async function propose(
  material: Material,
  neighbours: readonly Material[],
  { panel, questions, seed }: Asking,
): Promise<Proposal[]> {
  const made = material.kind === "table" ? byRule(material, neighbours, seed) : [];
  if (!panel) return made;
  const proposals = [...(await byModel(material, panel, questions)), ...made];
  return Promise.all(proposals.map((proposal) => guarded(proposal, material, panel.guard)));
}
