/** Cuts a page of Markdown into elements. Each stage takes what it recognises and blanks it out for the next. */
import {
  ANY_MATHS,
  blankOut,
  collapsed,
  enclosed,
  finder,
  INLINE_MATHS,
  outermost,
  replaceEnclosed,
} from "./delimited.ts";
import { elementsOfFormula } from "./delimited-formulas.ts";
import type { Element, Place } from "./element.ts";
import { textOfFragment } from "./html.ts";
import { latexTableAsHtml } from "./latex-tables.ts";
import { withPipeTablesAsHtml } from "./pipe-tables.ts";
import { rescueFromCells, rescueFromText } from "./rescue.ts";

type Stage = (page: string, found: Element[][]) => string;

const STAGES: Stage[] = [
  takeImages,
  tidy,
  takeLatexTables,
  takeHtmlTables,
  takeFormulas,
  takePipeTables,
  takeCode,
  takeParagraphs,
];

/** In order of offset. */
export function splitPrediction(markdown: string): Element[] {
  const { packed, unpack } = inSingleUnits(markdown.replace(/\r\n?/g, "\n"));
  const found: Element[][] = [];
  STAGES.reduce((page, stage) => stage(page, found), packed);
  return found
    .flat()
    .map((element) => ({ ...element, content: unpack(element.content) }))
    .sort((a, b) => a.start - b.start);
}

const FIRST_SURROGATE = 0xd800;
const SURROGATES = 0x400;

/** Offsets and lengths count code points, so each astral character is stood in for by one lone surrogate meanwhile. */
function inSingleUnits(text: string): { packed: string; unpack: (text: string) => string } {
  const astral = Array.from(new Set(text.match(/[\u{10000}-\u{10ffff}]/gu))).slice(0, SURROGATES);
  if (astral.length === 0) return { packed: text, unpack: (same) => same };
  const units = new Map(astral.map((character, index) => [character, String.fromCharCode(FIRST_SURROGATE + index)]));
  return {
    packed: text.replace(/[\u{10000}-\u{10ffff}]/gu, (character) => units.get(character) ?? character),
    unpack: (packed) =>
      packed.replace(/[\ud800-\udbff]/gu, (unit) => astral[unit.charCodeAt(0) - FIRST_SURROGATE] ?? unit),
  };
}

function takeImages(page: string, found: Element[][]): string {
  const [opener, middle, closer, lineEnd] = ["![", "](", ")", "\n"].map((mark) => finder(page, mark));
  const images: Place[] = [];
  for (let start = opener(0); start < Infinity;) {
    const altEnd = middle(start + 2);
    const end = closer(altEnd + 2) + 1;
    const isImage = end < Infinity && end <= lineEnd(start);
    if (isImage) {
      images.push({ start, end });
      found.push(rescueFromText(page.slice(start + 2, altEnd), { start, end }));
    }
    start = opener(isImage ? end : start + 1);
  }
  return blankOut(page, images);
}

const DESCRIPTION = /^(?:the (?:image|figure|diagram) |\[?diagram:|\[image:|qr code )/i;
const MIN_DESCRIPTION_LENGTH = 24;

/** Quirk: this takes the closing fence from ordinary code blocks too, so their language's name stays in the text. */
function tidy(page: string): string {
  return page
    .replace(/(?<![^\n])```(?:markdown|html|latex)\n?/g, "")
    .replace(/```\n?(?![^\n])/g, "")
    .replace(/([_ ])\1{4,}/g, "$1$1$1$1")
    .replace(/<\/?(?:html|body)>/g, "")
    .split(/(\n\s*\n)/)
    .map((block) => {
      const opening = collapsed(block.slice(0, 200));
      if (opening.length < MIN_DESCRIPTION_LENGTH || !DESCRIPTION.test(opening)) return block;
      return INLINE_MATHS.reduceRight((text, pair) => replaceEnclosed(text, [pair], (inner) => inner), block);
    })
    .join("");
}

function takeLatexTables(page: string, found: Element[][]): string {
  const floats = enclosed(page, [["\\begin{table}", "\\end{table}"]]);
  const rest = blankOut(page, floats);
  const tabulars = outermost(rest, /\\begin\{tabular\}/, "\\end{tabular}");
  for (const { start, end } of [...floats, ...tabulars]) {
    const content = latexTableAsHtml(page.slice(start, end));
    if (content) found.push([{ kind: "table", start, end, content }]);
  }
  return blankOut(rest, tabulars);
}

function takeTables(page: string, tables: readonly Place[], found: Element[][]): string {
  for (const { start, end } of tables) {
    const content = page.slice(start, end);
    found.push([{ kind: "table", start, end, content }], rescueFromCells(content, start));
  }
  return blankOut(page, tables);
}

function takeHtmlTables(page: string, found: Element[][]): string {
  return takeTables(page, outermost(page, /<table(?=[^>]{0,2000}>)/, "</table>"), found);
}

function takeFormulas(page: string, found: Element[][]): string {
  const displayed = enclosed(page, ANY_MATHS).filter((span) => {
    const { inline, elements } = elementsOfFormula(page, span);
    found.push(elements);
    return !inline;
  });
  return blankOut(page, displayed);
}

function takePipeTables(page: string, found: Element[][]): string {
  const html = withPipeTablesAsHtml(page);
  return html === undefined ? page : takeTables(html, enclosed(html, [["<table", "</table>"]]), found);
}

function takeCode(page: string, found: Element[][]): string {
  return page.replace(/```[\p{L}\p{N}_]+\n([\s\S]*?)```/gu, (block, code: string, start: number) => {
    found.push([{ kind: "text", start, end: start + block.length, content: code.trim() }]);
    return " ".repeat(block.length);
  });
}

function withoutTextCommands(page: string): string {
  const closable = page.lastIndexOf("}") + 1;
  const unwrapped = page
    .slice(0, closable)
    .replace(/\\title\{([^}\n]*)\}/g, "$1")
    .replace(/\\title\s*\{([^}]*)\}/g, (_, inner: string) => inner.trim())
    .replace(/\\text\s*\{([^}]*)\}/g, (_, inner: string) => inner.trim())
    .replace(/\\section\*?\{([^}]*)\}/g, (_, inner: string) => (inner.includes("\n") ? inner.trim() : inner));
  return unwrapped + page.slice(closable);
}

function withoutBlankLines(text: string): string {
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean)
    .join("\n");
}

function takeParagraphs(page: string, found: Element[][]): string {
  const text = withoutTextCommands(page);
  let end = 0;
  for (const piece of text.split(text.includes("\n\n") ? "\n\n" : "\n")) {
    const place = { start: end, end: end + piece.length };
    end = place.end;
    let content = withoutBlankLines(piece);
    if (/^<di[vr]\b/i.test(content) && !/<table/i.test(content))
      content = withoutBlankLines(textOfFragment(content)) || content;
    if (content) found.push([{ kind: "text", ...place, content }], rescueFromText(content, place));
  }
  return "";
}
