import { isBullet } from "../../document/lists.ts";
import type { Content, ListItem, Span } from "../../document/model.ts";
import { looseSymbols } from "../../latex/symbols.ts";
import { symbolsOf } from "./cdm.ts";
import { folded, scripted } from "./strict-text.ts";

export interface PrintedMaths {
  latex: string;
  compiles: boolean;
  /** As `formulaSymbols` gives them. */
  symbols: string[];
  /** What each symbol would be in plain text; empty for most marks of structure. */
  texts: string[];
}

const OPENING_TEXT: Partial<Record<string, string>> = { "\\over{": "/", "\\sqrt{": "√" };
const opens = (symbol: string): boolean => symbol.length > 1 && symbol.endsWith("{");

/** An accent joins the letter before it, as it does in text. */
function addSymbol(texts: string[], symbol: string, script: "^" | "_" | undefined): void {
  const text = /^\\./.test(symbol) ? "" : folded(symbol.replace(/^[a-z-]+(?=.)/, ""));
  const letter = /^\p{M}/u.test(text) ? texts.findLastIndex(Boolean) : -1;
  if (letter < 0) texts.push(script ? scripted(text, script) : text);
  else {
    texts[letter] = (texts[letter] + text).normalize("NFC");
    texts.push("");
  }
}

/** A fraction's parts and a root's content are bracketed unless they are one number or one word. */
function plainTexts(symbols: readonly string[]): string[] {
  const texts: string[] = [];
  const open: number[] = [];
  let script: "^" | "_" | undefined;
  for (const [index, symbol] of symbols.entries()) {
    if (opens(symbol)) {
      open.push(index);
      texts.push(OPENING_TEXT[symbol] ?? "");
    } else if (symbol === "\\end" && open.length > 0) {
      const start = open.pop() as number;
      const bracketed = symbols[start][0] === "\\" && !/^(?:[\d.]+|\p{L}+|.)$/u.test(texts.slice(start + 1).join(""));
      if (bracketed) texts[start] += "(";
      texts.push(bracketed ? ")" : "");
    } else {
      addSymbol(texts, symbol, script);
      continue;
    }
    script = open.map((at) => symbols[at][0]).findLast((mark) => mark === "^" || mark === "_");
  }
  return texts;
}

/** A formula as plain text would spell it, so that `$x^2$`, `x<sup>2</sup>` and `x²` agree. */
export function printedMaths(latex: string): PrintedMaths {
  const compiled = symbolsOf(latex);
  const symbols = compiled ?? looseSymbols(latex);
  return { latex, compiles: compiled !== undefined, symbols, texts: plainTexts(symbols) };
}

/** `found` collects the inline formulas. */
export function printedSpans(spans: readonly Span[], found: PrintedMaths[] = []): string {
  let printed = "";
  for (const { text, maths, script } of spans) {
    if (maths) {
      const formula = printedMaths(text);
      found.push(formula);
      printed += formula.texts.join("");
    } else printed += script ? scripted(text, script === "super" ? "^" : "_") : text;
  }
  return printed;
}

/** A number or a letter is printed text; a bullet is notation. */
export function printedMarker({ marker }: ListItem): string {
  return isBullet(marker) ? "" : marker;
}

/** What blocks print, without marks and with formulas as plain text: the input for `strictTexts` and strict `ned`. */
export function printedText(contents: readonly Content[]): string {
  return contents.map(printedBlock).join("\n");
}

function printedBlock(content: Content): string {
  switch (content.kind) {
    case "code":
    case "figure":
      return content.text ?? "";
    case "formula":
      return `${printedMaths(content.latex).texts.join("")} ${content.number ?? ""}`;
    case "list":
      return content.items.map((item) => `${printedMarker(item)} ${printedText(item.blocks)}`).join("\n");
    case "table":
      return content.cells.map(({ blocks }) => printedText(blocks)).join("\n");
    default:
      return printedSpans(content.spans);
  }
}
