/** Rewrites inked tokens as LaTeX that KaTeX accepts and that prints what pdfLaTeX would, errors and all. */
import { commandSet, latexTokens } from "../../../latex/tokens.ts";
import { isValidLatex } from "../../../latex/validity.ts";
import type { InkedToken } from "./inks.ts";

/** Well past what fits on the reference's largest page. */
const MAX_LEXEMES = 12_000;
const MAX_DEPTH = 100;

const TWO_ARGUMENTS = commandSet("frac dfrac tfrac binom overset underset stackrel");
const ONE_ARGUMENT =
  commandSet(`widetilde overline hat widehat tilde dot bar vec underline underbrace check breve mathring
  ddot ddddot boldsymbol mathrm mathbf mathbb mathcal mathfrak mathop mathbin smash operatorname phantom vphantom`);
const WITH_OPTION = commandSet("sqrt xrightarrow xleftarrow");
const SUBSTITUTES = new Map([
  ...Array.from(commandSet("text textrm textup textnormal textmd textsc"), (name) => [name, "\\mathrm"] as const),
  ...["Tilde", "Bar", "Vec", "Ddot"].map((name) => [`\\${name}`, `\\${name.toLowerCase()}`] as const),
  ["\\textbf", "\\mathbf"],
  ["\\pmb", "\\boldsymbol"],
]);
const SWITCHES = commandSet("displaystyle textstyle scriptstyle scriptscriptstyle bf rm it sf tt cal");
const DELIMITER =
  /^(?:[()[\]<>|/.]|\\[{}|]|\\[lr](?:angle|brace|brack|ceil|floor|vert|Vert|group|moustache)|\\(?:vert|Vert|backslash|(?:[uU]p|[dD]own|[uU]pdown)arrow))$/;

/** Symbols that KaTeX has and LaTeX with amsmath, amssymb and upgreek lacks. */
const UNDEFINED_IN_TEX = commandSet(
  `operatorname* lt gt degree coloneqq eqqcolon oiint oiiint llbracket rrbracket infin R N Z`,
);

export class FatalTexError extends Error {}

export const colourOf = (ink: number): string => `#${ink.toString(10).padStart(6, "0")}`;

export function recoveredLatex(tokens: readonly InkedToken[]): string {
  const lexemes = tokens
    .flatMap((token) => {
      if (token.text.length === 1 || token.text === "\\operatorname*") return token;
      const parts = latexTokens(token.text.slice(0, MAX_LEXEMES));
      return parts.map((text) => ({ ...token, text, isolated: token.isolated && parts.length === 1 }));
    })
    .slice(0, MAX_LEXEMES);
  const hasIdeographs = lexemes.some(({ text }) => /[\u4e00-\u9fff]/.test(text));
  return new Recovery(lexemes, hasIdeographs).formula();
}

const printable = new Map<string, boolean>();

function isSymbol(command: string): boolean {
  if (UNDEFINED_IN_TEX.has(command)) return false;
  // The table is bounded: a model that invents commands would otherwise grow it for ever.
  if (printable.size > 10_000) printable.clear();
  if (!printable.has(command)) printable.set(command, isValidLatex(`{${command}}^1_1${command}_1`));
  return printable.get(command) === true;
}

class Recovery {
  readonly #lexemes: readonly InkedToken[];
  readonly #hasIdeographs: boolean;
  #at = 0;
  #depth = 0;
  #arrays = 0;

  constructor(lexemes: readonly InkedToken[], hasIdeographs: boolean) {
    this.#lexemes = lexemes;
    this.#hasIdeographs = hasIdeographs;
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
    let stacked = false;
    for (let text = this.#next; text !== undefined && text !== "}" && text !== closer; text = this.#next) {
      if (this.#arrays > 0 && (text === "&" || text === "\\\\" || text === "\\end")) break;
      if (SWITCHES.has(text)) latex += `${this.#lexemes[this.#at++].text} `;
      else if (/^\\(?:over|atop|choose)$/.test(text)) {
        this.#at++;
        if (!stacked) latex += "\\atop ";
        stacked = true;
      } else latex += this.#atom();
    }
    this.#depth--;
    return latex;
  }

  /** A nucleus and its scripts, in the nucleus's ink. */
  #atom(): string {
    const { ink } = this.#lexemes[this.#at];
    let latex = this.#next === "^" || this.#next === "_" ? "" : this.#nucleus();
    for (let marks = ""; this.#next === "^" || this.#next === "_"; ) {
      const mark = this.#lexemes[this.#at++].text;
      if (marks.includes(mark) || latex === "") [latex, marks] = [`${latex}{}`, ""];
      marks += mark;
      latex += mark + this.#argument();
    }
    return latex && `\\textcolor{${ink === undefined ? "black" : colourOf(ink)}}{${latex}}`;
  }

  #argument(): string {
    if (this.#next === undefined || /^[}&^_]$/.test(this.#next)) return "{}";
    if (this.#accept("{")) return this.#group();
    if (++this.#depth > MAX_DEPTH) throw new FatalTexError();
    const { ink } = this.#lexemes[this.#at];
    const latex = `{\\textcolor{${ink === undefined ? "black" : colourOf(ink)}}{${this.#nucleus()}}}`;
    this.#depth--;
    return latex;
  }

  #group(): string {
    const latex = this.#list();
    this.#accept("}");
    return `{${latex}}`;
  }

  #nucleus(): string {
    const { text: given } = this.#lexemes[this.#at++];
    const text = SUBSTITUTES.get(given) ?? given;
    if (text === "{") return this.#group();
    if (text[0] !== "\\") return this.#character(text);
    if (TWO_ARGUMENTS.has(text)) return text + this.#argument() + this.#argument();
    if (ONE_ARGUMENT.has(text)) return text + this.#argument();
    if (WITH_OPTION.has(text)) return text + this.#option() + this.#argument();
    if (/^\\[bB]igg?[lrm]?$/.test(text)) return `${text}${this.#delimiter()} `;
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
        return (
          /^-?\d+(?:\.\d+)?(?:[cm]m|pt|e[mx]|in)$/.exec(this.#rawArgument())?.[0].replace(/.+/, "\\hspace{$&}") ?? ""
        );
      case "\\hline":
        if (this.#arrays > 0) throw new FatalTexError();
        return "";
      case "\\":
        return "\\ ";
      case "\\\\":
        return "";
      default:
        return isSymbol(text) ? `${text} ` : "";
    }
  }

  #character(text: string): string {
    if (text < "\x7f") return /[&#$%]|[^ -~]/.test(text) ? "" : text === "'" ? "\\prime " : text;
    return this.#hasIdeographs && /[\u3001-\u9fff\uff01-\uffe5]/.test(text) ? "一" : "";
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
    return `${left}\\color{${ink === undefined ? "black" : colourOf(ink)}}\\right${this.#delimiter()} `;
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
    for (let column = 1; this.#next !== undefined && this.#next !== "\\end"; ) {
      body += `{${this.#list()}}`;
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
