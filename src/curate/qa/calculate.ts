import type { DropReason, QuestionType, Quotation } from "../../corpus/pair.ts";
import type { Language } from "../../corpus/woven-page.ts";
import { mean, sum } from "../../document/numbers.ts";
import { type Amount, amountIn, shareUnit, written } from "./amounts.ts";
import { spellingOf } from "./passage.ts";
import type { Grounds } from "./spans.ts";
import { termsOf } from "./wording.ts";

/** A cited cell, or a value printed in a chart. */
export interface Datum {
  value: Quotation;
  /** What it may be called by, the best name first: cells of its row or heads of its column, or its label in a chart. */
  names: Quotation[];
}

interface Formula {
  /** How many values it takes, if that is fixed. */
  takes?: number;
  result(values: number[]): number;
  working(values: string[]): string;
  /** It divides, so its result is rounded. */
  rounds?: boolean;
  /** The result's unit, where that is not the values'. */
  unit?: string;
}

const FORMULAS = {
  sum: { result: sum, working: (values) => values.join(" + ") },
  mean: { result: mean, working: (values) => `(${values.join(" + ")}) / ${values.length}`, rounds: true },
  maximum: { result: (values) => Math.max(...values), working: (values) => `max(${values.join("; ")})` },
  minimum: { result: (values) => Math.min(...values), working: (values) => `min(${values.join("; ")})` },
  difference: { takes: 2, result: ([a, b]) => a - b, working: ([a, b]) => `${a} − ${b}` },
  ratio: { takes: 2, result: ([a, b]) => a / b, working: ([a, b]) => `${a} / ${b}`, rounds: true, unit: "" },
  "percent-change": {
    takes: 2,
    result: ([a, b]) => (a > 0 ? (100 * (b - a)) / a : Number.NaN),
    working: ([a, b]) => `(${b} − ${a}) / ${a}`,
    rounds: true,
    unit: "%",
  },
} satisfies Record<string, Formula>;

type Arithmetic = keyof typeof FORMULAS;

export const OPERATIONS = [
  "lookup",
  "largest",
  "smallest",
  "trend",
  ...(Object.keys(FORMULAS) as Arithmetic[]),
] as const;
export type Operation = (typeof OPERATIONS)[number];

/** The first word of each is the answer, and the others are accepted for it. */
const TRENDS: Record<Language, Record<"up" | "down" | "mixed", string[]>> = {
  en: {
    up: ["rising", "increasing", "upward", "rose", "increased"],
    down: ["falling", "decreasing", "downward", "fell", "decreased"],
    mixed: ["fluctuating", "fluctuated", "up and down"],
  },
  zh: { up: ["上升", "增长", "增加", "上涨"], down: ["下降", "减少", "下跌"], mixed: ["波动", "有升有降"] },
};

const ROUNDED_DECIMALS = 2;

/** The decimals to which a quotient of these amounts is rounded. */
export function decimalsFor(amounts: readonly Amount[]): number {
  return Math.max(ROUNDED_DECIMALS, ...amounts.map(({ decimals }) => decimals));
}

/** A claim may round a quotient, but by no more than this share of it. */
const ROUNDING_SLACK = 0.01;

export interface Calculation {
  source: "table" | "chart";
  language: Language;
  operation: Operation;
  /** In the order in which the operation takes them. */
  data: readonly Datum[];
  /** The generator's answer, which must agree. A question made by rule has none. */
  claimed?: string;
}

type Result = Pick<Grounds, "answer" | "alternatives" | "reasoning"> | DropReason;

function named(candidates: readonly Quotation[], claimed: string | undefined): Quotation | undefined {
  return candidates.find(({ text }) => claimed === undefined || spellingOf(text) === spellingOf(claimed));
}

function lookedUp({ data, claimed }: Calculation): Result {
  const answer = named(
    data.map(({ value }) => value),
    claimed,
  );
  return answer ? { answer: [answer] } : "wrong-result";
}

function extreme({ operation, data, claimed }: Calculation, values: readonly number[]): Result {
  const sign = operation === "largest" ? 1 : -1;
  const ranked = [...values.keys()].sort((a, b) => sign * (values[b] - values[a]));
  const { names } = data[ranked[0]];
  if (values[ranked[0]] === values[ranked[1]] || names.length === 0) return "not-computable";
  const answer = named(names, claimed);
  const terms = ranked.map((at) => [data[at].names[0]?.text, data[at].value.text].filter(Boolean).join(": "));
  const reasoning = `${terms[0]} ${sign > 0 ? ">" : "<"} ${terms.slice(1).join("; ")}`;
  return answer ? { answer: [answer], reasoning } : "wrong-result";
}

function trend({ language, data, claimed }: Calculation, values: readonly number[]): Result {
  const steps = new Set(values.slice(1).map((value, at) => Math.sign(value - values[at])));
  if (!steps.has(1) && !steps.has(-1)) return "not-computable";
  const words = TRENDS[language][steps.has(1) ? (steps.has(-1) ? "mixed" : "up") : "down"];
  if (claimed !== undefined && !words.some((word) => termsOf(word).join() === termsOf(claimed).join()))
    return "wrong-result";
  const [text, ...alternatives] = words;
  return { answer: [{ text, places: [] }], alternatives, reasoning: data.map(({ value }) => value.text).join(" → ") };
}

function agrees(claimed: string, exact: number, rounds: boolean): boolean {
  const amount = amountIn(claimed);
  if (!amount) return false;
  const error = Math.abs(amount.value - exact);
  const halfDigit = 0.500001 * 10 ** -amount.decimals;
  if (!rounds) return error === 0;
  return error <= halfDigit && (amount.decimals >= ROUNDED_DECIMALS || error <= ROUNDING_SLACK * Math.abs(exact));
}

function arithmetic({ operation, claimed }: Calculation, amounts: readonly Amount[]): Result {
  const { takes = amounts.length, result, working, rounds = false, unit }: Formula = FORMULAS[operation as Arithmetic];
  const raw = result(amounts.map(({ value }) => value));
  if (takes !== amounts.length || !Number.isFinite(raw)) return "not-computable";
  const printed = Math.max(...amounts.map(({ decimals }) => decimals));
  const value = Number(raw.toFixed(rounds ? decimalsFor(amounts) : printed));
  if (rounds && value === 0 && raw !== 0) return "not-computable";
  if (claimed !== undefined && !agrees(claimed, rounds ? raw : value, rounds)) return "wrong-result";
  const amount: Amount = {
    value,
    decimals: rounds ? (String(value).split(".")[1]?.length ?? 0) : printed,
    grouped: amounts.some(({ grouped }) => grouped),
    prefix: unit === undefined ? (amounts.find(({ prefix }) => prefix)?.prefix ?? "") : "",
    suffix: unit ?? amounts[0].suffix,
  };
  const [text, bare] = [written(amount), { ...amount, prefix: "", suffix: "" }];
  const alternatives = new Set([written(bare), written({ ...bare, grouped: false })]);
  alternatives.delete(text);
  const terms = amounts.map((term) => (term.value < 0 ? `(${written(term)})` : written(term)));
  return { answer: [{ text, places: [] }], alternatives: [...alternatives], reasoning: `${working(terms)} = ${text}` };
}

function resultOf(calculation: Calculation): Result {
  const { operation, data } = calculation;
  if (operation === "lookup") return lookedUp(calculation);
  const amounts = data.flatMap(({ value }) => amountIn(value.text) ?? []);
  if (amounts.length < Math.max(2, data.length) || !shareUnit(amounts)) return "not-computable";
  const values = amounts.map(({ value }) => value);
  if (operation === "largest" || operation === "smallest") return extreme(calculation, values);
  return operation === "trend" ? trend(calculation, values) : arithmetic(calculation, amounts);
}

/** In a table, reasoning is simple over two cells and complex over more. */
export function typeOf(source: Calculation["source"], operation: Operation, cited: number): QuestionType {
  if (operation === "trend" && source === "chart") return "chart-trend";
  if (operation === "trend" || operation in FORMULAS) return `${source}-calculation`;
  if (source === "chart") return operation === "lookup" ? "chart-value" : "chart-comparison";
  return cited === 1 ? "table-cell" : cited === 2 ? "table-simple-reasoning" : "table-complex-reasoning";
}

/** The answer that the cited values give. It is code's own, in value and in spelling, and never the generator's. */
export function calculate(calculation: Calculation): Grounds | DropReason {
  const { source, operation, data } = calculation;
  const values = data.map(({ value }) => value);
  const isCitedTwice = new Set(values.map(({ places }) => JSON.stringify(places))).size < values.length;
  const result = isCitedTwice ? "not-computable" : resultOf(calculation);
  return typeof result === "string"
    ? result
    : { type: typeOf(source, operation, data.length), ...result, context: values };
}
