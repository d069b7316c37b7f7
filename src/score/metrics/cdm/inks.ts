/** The second step of the published CDM: each visible token gets an ink of its own, by which it is found on the page. */
import { commandSet } from "../../../latex/tokens.ts";
import { tokenise } from "./tokenise.ts";

export interface InkedToken {
  text: string;
  /** An index into `InkedFormula.names`. A token with no ink of its own prints in that of the command around it. */
  ink: number | undefined;
  /** Whether the token was wrapped by itself, which parts a command from its arguments. */
  isolated: boolean;
}

export interface InkedFormula {
  /** The token that each ink stands for. */
  names: string[];
  tokens: InkedToken[];
}

/** The reference has this many colours. */
const MAX_TOKENS = 5800;

/** Accents or fonts on one symbol. TeX runs out of memory long before this. */
const MAX_STACKED = 100;

const IDEOGRAPH = /[\u4e00-\u9fff]/;
const ELLIPSIS = /^(?:…|\\(?:[lhc]?dots|dots[cimob]|dddot|mathellipsis))$/;
const FUNCTION_NAME =
  /^\\(?:[bp]?(mod)|((?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan|cot)h|exp?|l[ng]|cot|ker|hom|sec|csc|deg|arg|log|dim|min|max))$/;

const FRACTIONS = commandSet("frac binom");
const STACKS = commandSet("overset underset stackrel");
const ROOTS_AND_ARROWS = commandSet("sqrt xrightarrow xleftarrow");
const ACCENTS = commandSet(`widetilde overline hat widehat tilde Tilde dot bar vec underline underbrace check breve Bar
  Vec mathring ddot Ddot ddddot`);
const FONTS = commandSet(`boldsymbol pmb textbf mathrm mathbf mathbb mathcal textmd texttt textnormal text textit textup
  mathop mathbin smash operatorname textrm mathfrak emph textsf textsc`);
const HIDING = commandSet("phantom vphantom ref");
const UNINKED = commandSet("\\ cr ensuremath left right scriptstyle displaystyle qquad quad , ! boldmath def");
const UNINKED_FORM = /^(?:[{}[\]^_]|[&$~\\]$|\\(?:begin|end)\{.*\}|\\.*(?:rule|line))/;

class MissingArgument extends Error {}

/** Undefined where the reference gives up, which is when a command's argument is missing or never closed. */
export function inkFormula(latex: string): InkedFormula | undefined {
  try {
    return new Inker(withArgumentsBraced(tokensOf(latex))).formula();
  } catch (error) {
    if (error instanceof MissingArgument) return undefined;
    throw error;
  }
}

function tokensOf(latex: string): string[] {
  let source = latex.replaceAll("\n", " ");
  if (IDEOGRAPH.test(source)) {
    source = source
      .replace(/[，：；]/g, (mark) => `${mark.normalize("NFKC")} `)
      .replace(/\\text\s*\{[\u3400-\u9fff]+(?=\s*\})|([\u3400-\u9fff]+)/g, (whole, run) =>
        run ? `\\text{${run}}` : whole,
      );
  }
  const spaced = (tokenise(source) || source)
    .replace(/\\(?:mathrm|text) ?\{([^{}]*)\}/g, (whole, text) =>
      IDEOGRAPH.test(text) ? `\\text { ${text.trim()} }` : whole,
    )
    .replace(/\\[hv]space \{ [.0-9a-z ]+ \}|\\rule \{[ .0-9a-z]+\} \{[ .0-9a-z]+\}/g, (whole) =>
      whole.replaceAll(" ", ""),
    )
    .replace(/(?<=\\begin\{array\} )\{ [lrc ]+ \}/g, (columns) => columns.replaceAll(" ", ""))
    .replace(/(\\[Bb]igg?[glrm]?) (?=[(){}|[\]](?: |$)|\\)/g, "$1")
    .replaceAll("\\operatorname *", "\\operatorname")
    .replace(/\\(?:colorbox|(?:text|cell)?color)[ [\]RGBrgb]+\{ [A-Za-z 0-9,!]+ \}|\\lefteqn/g, "");
  return spaced.split(" ", 4 * MAX_TOKENS).flatMap((token) => {
    if (ELLIPSIS.test(token)) return [".", ".", "."];
    const name = FUNCTION_NAME.exec(token);
    return name ? ["\\mathrm", "{", ...(name[1] ?? name[2]), "}"] : token || [];
  });
}

function closerOf(tokens: readonly string[], start: number, open = "{", close = "}"): number {
  let depth = 0;
  for (let at = start; at < tokens.length; at++) {
    if (tokens[at] === open) depth++;
    else if (tokens[at] === close && --depth === 0) return at;
  }
  throw new MissingArgument();
}

function withArgumentsBraced(tokens: string[]): string[] {
  const takesOne = (token: string): boolean => ACCENTS.has(token) || FONTS.has(token);
  /** Braces the argument that starts at `start`, and gives the place after it. */
  const brace = (start: number): number => {
    let last = start;
    while (takesOne(tokens[start - 1]) && takesOne(tokens[last])) last++;
    if (last >= tokens.length || last - start > MAX_STACKED) throw new MissingArgument();
    const end = tokens[last] === "{" ? closerOf(tokens, last) : last;
    if (tokens[start] === "{") return end + 1;
    tokens.splice(end + 1, 0, "}");
    tokens.splice(start, 0, "{");
    return closerOf(tokens, start) + 1;
  };
  for (let at = 0; at < Math.min(tokens.length, 4 * MAX_TOKENS); at++) {
    const token = tokens[at];
    if (takesOne(token)) brace(at + 1);
    else if (ROOTS_AND_ARROWS.has(token))
      brace(tokens[at + 1] === "[" ? closerOf(tokens, at + 1, "[", "]") + 1 : at + 1);
    else if (FRACTIONS.has(token) || STACKS.has(token)) brace(brace(at + 1));
  }
  return tokens;
}

/**
 * Quirk: closing a command's ink adds a token to the list while the ends of the groups around it are already fixed,
 * so each fraction or accent inside a root or a font command leaves one token there without ink of its own.
 */
class Inker {
  readonly #texts: string[];
  /** Beside `#texts`. */
  readonly #marks: (undefined | "close" | { ink: number; isolated: boolean })[];
  readonly #names: string[] = [];

  constructor(texts: string[]) {
    this.#texts = texts;
    this.#marks = texts.map(() => undefined);
  }

  formula(): InkedFormula {
    this.#inkRange(0, () => this.#texts.length);
    const tokens: InkedToken[] = [];
    const around: number[] = [];
    for (const [at, mark] of this.#marks.entries()) {
      if (mark === "close") around.pop();
      else tokens.push({ text: this.#texts[at], ink: mark?.ink ?? around.at(-1), isolated: mark?.isolated ?? false });
      if (typeof mark === "object" && !mark.isolated) around.push(mark.ink);
    }
    return { names: this.#names, tokens };
  }

  #inkRange(start: number, end: () => number): void {
    for (let at = start; at < end() && this.#names.length < MAX_TOKENS;) at = this.#inkAt(at);
  }

  /** Returns the next place to look at. */
  #inkAt(at: number): number {
    const texts = this.#texts;
    const text = texts[at];
    if (HIDING.has(text)) return (texts[at + 1] === "{" ? closerOf(texts, at + 1) : at + 1) + 1;
    if (FONTS.has(text)) return this.#inkInside(at + 1, closerOf(texts, at + 1), true);
    if (ROOTS_AND_ARROWS.has(text)) {
      const body = texts[at + 1] === "[" ? closerOf(texts, at + 1, "[", "]") + 1 : at + 1;
      const end = this.#inkCommand(at, closerOf(texts, body));
      if (body > at + 1) this.#inkInside(at + 1, body - 1, false);
      return this.#inkInside(body, end, false);
    }
    if (FRACTIONS.has(text)) this.#inkCommand(at, closerOf(texts, closerOf(texts, at + 1) + 1));
    else if (ACCENTS.has(text)) this.#inkCommand(at, closerOf(texts, at + 1));
    else if (text === "[" || (text === "]" && at >= 3)) this.#inkAlone(at);
    else if (!UNINKED.has(text) && !STACKS.has(text) && !UNINKED_FORM.test(text)) this.#inkAlone(at);
    return at + 1;
  }

  #inkInside(open: number, close: number, always: boolean): number {
    if (always && close - open === 2) this.#inkAlone(open + 1);
    else this.#inkRange(open + 1, () => close);
    return close + 1;
  }

  #inkAlone(at: number): void {
    this.#marks[at] = { ink: this.#names.push(this.#texts[at]) - 1, isolated: true };
  }

  #inkCommand(at: number, end: number): number {
    this.#marks[at] = { ink: this.#names.push(this.#texts[at]) - 1, isolated: false };
    this.#texts.splice(end + 1, 0, "}");
    this.#marks.splice(end + 1, 0, "close");
    return end;
  }
}
