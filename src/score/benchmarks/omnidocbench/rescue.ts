/** Paragraphs, alternative texts and table cells that look like formulas become further candidates for them. */
import { ANY_MATHS, collapsed, count, enclosed, replaceEnclosed } from "./delimited.ts";
import type { Element, Place } from "./element.ts";
import { cellTexts } from "./html.ts";

const MAX_LENGTH = 220;
const MAX_CELL_LENGTH = 120;

const OPERATOR =
  /\\(?:frac|sqrt|sum|int|prod|times|div|square|cdots|left|right|approx|xrightarrow|longrightarrow)|[=<>≤≥≈÷×±∑∫√→^_□△…%/+-]/g;
const NOT_PROSE = /\\[A-Za-z]+|[=<>≤≥÷×±∑∫√^_□△…%/()+\-\p{Nd}\s]/gu;
export const LONG_ARROW = /\\(?:xrightarrow|longrightarrow)/;

const COMMANDS = new Map(
  Array.from("…×÷≤≥≠≈□△", (sign, index) => [
    sign,
    "cdots times div leq geq neq approx square triangle".split(" ")[index],
  ]),
);

export function withoutInnerDelimiters(text: string): string {
  const [dollars, brackets, dollar, parentheses] = ANY_MATHS;
  return [dollars, brackets, parentheses, dollar].reduce(
    (bare, pair) => replaceEnclosed(bare, [pair], (inner) => ` ${inner} `),
    text,
  );
}

function looksLikeFormula(text: string): boolean {
  if (text.length > MAX_LENGTH || text.search(OPERATOR) < 0) return false;
  const bare = withoutInnerDelimiters(text);
  const length = bare.replace(/\s/g, "").length;
  const operators = count(bare, OPERATOR);
  const words = count(bare, /[A-Za-z]{4,}/g);
  const ideographs = count(bare, /[\u4e00-\u9fff]/g);
  return (
    (enclosed(text, ANY_MATHS).length > 0 && bare.replace(NOT_PROSE, "").length <= 18) ||
    (/□|\\square/.test(bare) && words <= 1 && length <= 80) ||
    ((LONG_ARROW.test(bare) || bare.includes("→")) && ideographs <= 24 && length <= 120) ||
    (operators >= 2 && /\p{Nd}/u.test(bare) && words <= 2 && ideographs <= 12 && length <= 100) ||
    (operators >= 3 && words === 0 && ideographs <= 18 && length <= 80)
  );
}

export function hasNumbers(text: string): boolean {
  return count(text, /\p{Nd}/gu) >= 2 || text.includes("\\frac");
}

function asFormula(text: string): string {
  const latex = withoutInnerDelimiters(text)
    .replace(/[…×÷≤≥≠≈□△]/g, (sign) => ` \\${COMMANDS.get(sign)} `)
    .replace(/[（）［］｛｝]/g, (bracket) => bracket.normalize("NFKC"))
    .replace(/\\xrightarrow\s*\{([^{}]+)\}(.*)/, (_, label: string, rest: string) =>
      labelledArrow(label.trim(), rest.trim()),
    )
    .replace(/(?<!\\)[%&]/g, "\\$&");
  const formula = collapsed(latex);
  return /^(?:\\begin\{|\$\$|\\\[)/.test(formula) ? formula : `\\[ ${formula} \\]`;
}

/** The reference moves this one phrase ("redox reaction") from the end of a reaction to below its arrow. */
const PHRASE_BELOW = "氧化还原反应";

function labelledArrow(label: string, rest: string): string {
  const arrow = `\\xrightarrow{${label && !label.includes("\\") ? `\\text{${label}}` : label}}`;
  if (!rest.endsWith(PHRASE_BELOW)) return ` ${arrow} ${rest}`;
  return ` \\underset{${PHRASE_BELOW}}{${arrow}} ${rest.slice(0, -PHRASE_BELOW.length)}`;
}

export function rescueFromText(given: string, { start, end }: Place): Element[] {
  const text = collapsed(given);
  if (!looksLikeFormula(text)) return [];
  const content = asFormula(text);
  return [{ kind: LONG_ARROW.test(content) ? "formula" : "rescue", origin: "rescued", start, end, content }];
}

export function rescueFromCells(html: string, tableStart: number): Element[] {
  const elements: Element[] = [];
  let start = tableStart;
  for (const cell of cellTexts(html, 8 * MAX_CELL_LENGTH)) {
    if (!/[=+×÷/≈-]|\\(?:times|div|approx)/.test(cell)) continue;
    const text = collapsed(cell);
    if (text.length > MAX_CELL_LENGTH || !hasNumbers(text) || !looksLikeFormula(text)) continue;
    elements.push({ kind: "formula", origin: "rescued", start, end: start + text.length, content: asFormula(text) });
    start += text.length + 1;
  }
  return elements;
}
