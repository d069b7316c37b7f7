/** Rewrites inked tokens as LaTeX that KaTeX accepts and that prints what pdfLaTeX would, errors and all. */
import { latexTokens } from "../../../latex/tokens.ts";
import {
  DELIMITER,
  INFIXES,
  isSymbol,
  ONE_ARGUMENT,
  STAND_INS,
  SUBSTITUTES,
  SWITCHES,
  TWO_ARGUMENTS,
  UNSEEN,
  WITH_OPTION,
} from "./commands.ts";
import type { InkedToken } from "./inks.ts";

/** Well past what fits on the reference's largest page. */
const MAX_LEXEMES = 6000;
const MAX_DEPTH = 100;

/** LaTeX's arrays have 5 pt on each side of a column, and KaTeX's half an em. */
const COLUMN_CORRECTION = "\\kern-0.15em ";

class FatalTexError extends Error {}

/** An ink is named in letters, one token each to KaTeX, and far quicker for it to read than `#rrggbb`. */
const LETTERS = "abcdefghijklmnopqrstuvwxyz";
const NO_INK = "X";

export function colourOf(ink: number | undefined): string {
  if (ink === undefined) return NO_INK;
  return (ink >= LETTERS.length ? colourOf(Math.floor(ink / LETTERS.length)) : "") + LETTERS[ink % LETTERS.length];
}

/** Empty where TeX would stop without a page. */
export function recoveredLatex(tokens: readonly InkedToken[]): string {
  const lexemes: InkedToken[] = [];
  /** For each brace still open, whether it is inside an inked token. */
  const open: boolean[] = [];
  for (const token of tokens) {
    const whole = token.text.length === 1 || token.text === "\\operatorname*";
    const parts = whole ? [token.text] : latexTokens(token.text);
    for (const text of parts) {
      if (text === "{") open.push(token.isolated);
      else if (text === "}") open.pop();
      if (lexemes.length < MAX_LEXEMES)
        lexemes.push({ text, ink: token.ink, isolated: token.isolated && parts.length === 1 });
    }
  }
  // TeX then reads to the end of the file in search of the argument of the ink.
  if (open.includes(true)) return "";
  try {
    return new Recovery(lexemes).formula();
  } catch (error) {
    if (error instanceof FatalTexError) return "";
    throw error;
  }
}

class Recovery {
  readonly #lexemes: readonly InkedToken[];
  readonly #hasIdeographs: boolean;
  #at = 0;
  #depth = 0;
  #arrays = 0;
  #derailed = false;

  constructor(lexemes: readonly InkedToken[]) {
    this.#lexemes = lexemes;
    this.#hasIdeographs = lexemes.some(({ text }) => /[\u4e00-\u9fff]/.test(text));
  }

  formula(): string {
    let latex = this.#list();
    // What stopped the list closes something that was never opened, and TeX skips it.
    while (this.#at++ < this.#lexemes.length) latex += this.#list();
    return latex;
  }

  get #next(): string | undefined {
    return this.#lexemes[this.#at]?.text;
  }

  #accept(text: string): boolean {
    const found = this.#next === text;
    if (found) this.#at++;
    return found;
  }

  #list(closer?: string): string {
    if (++this.#depth > MAX_DEPTH) throw new FatalTexError();
    let latex = "";
    let stacked: { ink: number | undefined } | undefined;
    for (let text = this.#next; text !== undefined && text !== "}" && text !== closer; text = this.#next) {
      if (this.#arrays > 0 && (text === "&" || text === "\\\\" || text === "\\end")) break;
      if (SWITCHES.has(text)) latex += `${this.#lexemes[this.#at++].text} `;
      else if (!INFIXES.has(text)) latex += this.#atom();
      else {
        const { ink } = this.#lexemes[this.#at++];
        if (!stacked) latex += `${text} `;
        stacked ??= { ink: text === "\\over" ? ink : undefined };
      }
    }
    if (stacked) latex = `\\textcolor{${colourOf(stacked.ink)}}{${latex}}`;
    this.#depth--;
    return latex;
  }

  /** A nucleus and its scripts, in the nucleus's ink. */
  #atom(): string {
    const { ink, text } = this.#lexemes[this.#at];
    let latex = this.#next === "^" || this.#next === "_" ? "" : this.#nucleus();
    for (let marks = ""; this.#next === "^" || this.#next === "_";) {
      const mark = this.#lexemes[this.#at++].text;
      if (marks.includes(mark) || latex === "") [latex, marks] = [`${latex}{}`, ""];
      marks += mark;
      latex += mark + this.#argument();
    }
    if (UNSEEN.test(text)) return latex;
    return latex && `\\textcolor{${colourOf(ink)}}{${latex}}`;
  }

  #argument(): string {
    if (this.#next === undefined || /^[}&^_]$/.test(this.#next)) return "{}";
    if (this.#accept("{")) return this.#group();
    if (++this.#depth > MAX_DEPTH) throw new FatalTexError();
    const { ink } = this.#lexemes[this.#at];
    const latex = `{\\textcolor{${colourOf(ink)}}{${this.#nucleus()}}}`;
    this.#depth--;
    return latex;
  }

  #group(): string {
    const latex = this.#list();
    this.#accept("}");
    return `{${latex}}`;
  }

  #nucleus(): string {
    const { text: given, isolated } = this.#lexemes[this.#at++];
    const text = SUBSTITUTES.get(given) ?? given;
    if (text === "{") return this.#group();
    if (text[0] !== "\\") return this.#character(text);
    if (TWO_ARGUMENTS.has(text)) return text + this.#argument() + this.#argument();
    if (text === "\\mathop") return text + this.#argument() + (this.#arrays > 0 ? "" : "\\limits ");
    if (ONE_ARGUMENT.has(text)) return text + this.#argument();
    if (WITH_OPTION.has(text)) return text + this.#option() + this.#argument();
    if (/^\\[bB]igg?[lrm]?$/.test(text)) return isolated ? "" : `${text}${this.#delimiter()} `;
    switch (text) {
      case "\\left":
        return this.#fenced();
      case "\\right":
        this.#delimiter();
        return "";
      case "\\begin":
        return this.#array();
      case "\\end":
      case "\\vspace":
        this.#rawArgument();
        return "";
      case "\\hspace":
        return isolated ? "" : this.#space();
      case "\\hline":
        return this.#rule();
      case "\\cline":
        throw new FatalTexError();
      case "\\root":
      case "\\buildrel":
        return this.#runAway();
      default:
        return STAND_INS.get(text) ?? (isSymbol(text) ? `${text} ` : "");
    }
  }

  /** The reference braces a rule into its cell. TeX survives that, but not a second rule after maths in such a cell. */
  #rule(): string {
    if (this.#derailed) throw new FatalTexError();
    for (let at = this.#at; !/^(?:&|\\\\|\\end|\\hline)$/.test(this.#lexemes[at]?.text ?? "&"); at++) {
      this.#derailed ||= /^(?:[_^]|\\[a-zA-Z])/.test(this.#lexemes[at].text);
    }
    return "";
  }

  /** The command reads on in search of its `\of` or `\over`, which is hidden in another ink. Only a row's end stops it. */
  #runAway(): string {
    if (this.#arrays === 0) throw new FatalTexError();
    while (this.#next !== undefined && this.#next !== "\\\\" && this.#next !== "\\end") this.#at++;
    return "";
  }

  #space(): string {
    const length = this.#rawArgument();
    return /^-?\d+(?:\.\d+)?(?:[cm]m|pt|e[mx]|in)$/.test(length) ? `\\hspace{${length}}` : "";
  }

  /** Without the CJK package, which only a formula with ideographs gets, most of Unicode prints nothing. */
  #character(text: string): string {
    if (/[ -~]/.test(text)) return /[&#$%]/.test(text) ? "" : text.replace("'", "\\prime ");
    if (/[À-ÖØ-öø-ž–—‘’“”]/.test(text)) return "o";
    return this.#hasIdeographs && /[\u2100-\uffe5]/.test(text) && !/[←↑→↓○]/.test(text) ? "一" : "";
  }

  #option(): string {
    if (!this.#accept("[")) return "";
    const latex = this.#list("]");
    this.#accept("]");
    return `[{${latex}}]`;
  }

  #delimiter(): string {
    return DELIMITER.test(this.#next ?? "") ? this.#lexemes[this.#at++].text : ".";
  }

  #fenced(): string {
    const left = `\\left${this.#delimiter()} ${this.#list("\\right")}`;
    const ink = this.#lexemes[this.#at]?.ink;
    if (!this.#accept("\\right")) return `${left}\\right.`;
    return `${left}\\color{${colourOf(ink)}}\\right${this.#delimiter()} `;
  }

  #rawArgument(): string {
    let text = "";
    if (!this.#accept("{")) return text;
    while (this.#next !== undefined && !this.#accept("}")) text += this.#lexemes[this.#at++].text;
    return text;
  }

  /** A cell beyond the declared columns starts a new row. */
  #array(): string {
    const declared = this.#rawArgument() === "array" ? this.#rawArgument().replace(/[^lcr]/g, "") : "cccccccccc";
    const columns = declared || "c";
    this.#arrays++;
    let body = "";
    for (let column = 1; this.#next !== undefined && this.#next !== "\\end";) {
      body += `{${this.#list()}}${COLUMN_CORRECTION}`;
      if (this.#next === "\\end") break;
      const separator = this.#lexemes[this.#at++]?.text;
      if (separator === "}") continue;
      column = separator === "&" && column < columns.length ? column + 1 : 1;
      body += column > 1 ? "&" : "\\\\";
    }
    this.#arrays--;
    if (this.#accept("\\end")) this.#rawArgument();
    return `\\begin{array}{${columns}}${body}\\end{array}`;
  }
}
