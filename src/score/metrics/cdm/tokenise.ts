/**
 * The first step of the published CDM: a formula is parsed and printed again with one token per symbol.
 * What this gets wrong, such as an argument that it does not know a command to have, moves scores and is kept.
 */
import { commandSet, isBalanced } from "../../../latex/tokens.ts";

/** A token, or the tokens of one construct. */
type Piece = string | Piece[];

const LEXEME = /\\(?:begin|end)\s*\{[\w* ]+\}|\\[a-zA-Z]+|\\[\s\S]|\s+|[\s\S]/gu;
const MAX_LENGTH = 20_000;
/** About where the reference's parser runs out of stack. */
const MAX_DEPTH = 120;

const FONTS = commandSet("mathrm mathbf mathit mathsf mathtt mathcal mathbb mathfrak mathscr mbox hbox");
const ACCENTS = commandSet("hat bar vec dot ddot tilde breve check acute grave widetilde widehat overline underline");
const SPELT_WITH_LIMITS = commandSet("det gcd inf lim liminf limsup max min Pr sup");
const OPERATOR_NAME =
  /^(?:(?:arc)?(?:cos|sin|tan)|(?:cos|cot|sin|tan)h|arg|cot|csc|deg|det|dim|exp|gcd|hom|inf|ker|lg|ln|log|max|min|Pr|sec|sup|(?:inj|proj)?lim|lim(?:inf|sup))$/;
const FENCES: Partial<Record<string, [left: string, right: string]>> = {
  pmatrix: ["(", ")"],
  bmatrix: ["[", "]"],
  Bmatrix: ["\\{", "\\}"],
  vmatrix: ["|", "|"],
  Vmatrix: ["\\Vert", "\\Vert"],
  cases: ["\\{", "."],
  dcases: ["\\{", "."],
  rcases: [".", "\\}"],
};

const group = (...pieces: Piece[]): Piece[] => ["{", ...pieces, "}"];
const isGroup = (piece: Piece): piece is Piece[] => Array.isArray(piece) && piece[0] === "{";
const braced = (piece: Piece): Piece => (isGroup(piece) ? piece : group(piece));
const flat = (piece: Piece): string[] => ([piece] as string[]).flat(MAX_DEPTH * 8);
const isScriptMark = (piece: Piece | undefined): boolean => piece === "^" || piece === "_";

/** The tokens joined by spaces, or undefined for a formula that is unbalanced, too long or too deep. */
export function tokenise(latex: string): string | undefined {
  const source = withoutComments(latex);
  if (source.length > MAX_LENGTH || !isBalanced(source)) return undefined;
  const prepared = source.replaceAll("$", " ").replace(/\{ ?\\rm|\\rm\{/g, "\\mathrm{");
  try {
    return flat(new Reader(prepared).list())
      .join(" ")
      .replace(/\\(left|right) (?=\S)/g, "\\$1")
      .replaceAll("\\\\ \\end{array}", "\\end{array}");
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function withoutComments(latex: string): string {
  const [code] = latex.replace(/^%/, "").split(/(?<!\\)%/, 1);
  const source = code.replace(/\\[~>]/g, " ").replace(/\\label\{[^}]{0,200}\}/g, "");
  return /matrix|cases|array|begin/.test(source) ? source : source.replaceAll("\\\\", "\\,");
}

class Reader {
  readonly #lexemes: string[];
  #at = 0;
  #depth = 0;
  #inText = false;

  constructor(source: string) {
    this.#lexemes = source.match(LEXEME) ?? [];
  }

  /** Reads up to the end, or up to a lexeme that `stops`, which is left unread. */
  list(stops: (lexeme: string) => boolean = () => false): Piece[] {
    if (++this.#depth > MAX_DEPTH) throw new RangeError("The formula is nested too deeply.");
    const pieces: Piece[] = [];
    while (this.#at < this.#lexemes.length && !stops(this.#lexemes[this.#at])) {
      const lexeme = this.#lexemes[this.#at++];
      if (lexeme.trim() === "") {
        if (this.#inText) pieces.push("~");
      } else if (lexeme === "'" && !this.#inText && !isScriptMark(pieces.at(-1))) pieces.push("^", "\\prime");
      else if (lexeme !== "\\limits" && lexeme !== "\\nolimits") pieces.push(this.#construct(lexeme));
    }
    this.#depth--;
    return withScriptsAttached(pieces);
  }

  #construct(lexeme: string): Piece {
    if (lexeme === "{") return this.#group();
    if (lexeme[0] !== "\\") return lexeme;
    if (/^\\begin\s*\{/.test(lexeme)) return this.#environment(lexeme.slice(lexeme.indexOf("{") + 1, -1));
    if (FONTS.has(lexeme)) return [lexeme.replace(/^\\[mh]box/, "\\mathrm"), this.#argument()];
    if (ACCENTS.has(lexeme)) return [lexeme, braced(this.#accented())];
    if (SPELT_WITH_LIMITS.has(lexeme)) return ["\\operatorname*", group(...lexeme.slice(1))];
    switch (lexeme) {
      case "\\dfrac":
      case "\\tfrac":
        return this.#peek() === "{" ? this.#construct("\\frac") : ["\\frac", group(), group()];
      case "\\frac":
      case "\\binom":
        return [lexeme, this.#argument(), this.#argument()];
      case "\\sqrt":
        return [lexeme, this.#optional(), this.#argument()];
      case "\\text":
        return ["\\mathrm", braced(this.#inMode(true, () => this.#argument()))];
      case "\\operatorname":
        return this.#peek() === "{" ? this.#operatorName() : lexeme;
      case "\\phantom":
        return [lexeme, this.#argument()];
      default:
        return lexeme.trim();
    }
  }

  /** Skips white space and gives the next lexeme without reading it. */
  #peek(): string | undefined {
    while (this.#lexemes[this.#at]?.trim() === "") this.#at++;
    return this.#lexemes[this.#at];
  }

  #inMode<T>(inText: boolean, read: () => T): T {
    const outer = this.#inText;
    this.#inText = inText;
    const result = read();
    this.#inText = outer;
    return result;
  }

  #group(): Piece[] {
    const pieces = this.list((lexeme) => lexeme === "}");
    this.#at++;
    return group(pieces);
  }

  /** A group or one token. A command in this place is read without its own arguments. */
  #argument(): Piece {
    const lexeme = this.#peek();
    if (lexeme === undefined || lexeme === "}") return group();
    this.#at++;
    if (lexeme === "{") return this.#group();
    if (FONTS.has(lexeme) || ACCENTS.has(lexeme) || lexeme === "\\sqrt") return [lexeme, group()];
    return lexeme === "\\frac" ? [lexeme, group(), group()] : lexeme;
  }

  #accented(): Piece {
    return FONTS.has(this.#peek() ?? "") ? this.#construct(this.#lexemes[this.#at++]) : this.#argument();
  }

  #optional(): Piece {
    if (this.#peek() !== "[") return [];
    this.#at++;
    const pieces = this.list((lexeme) => lexeme === "]" || lexeme === "}");
    this.#at++;
    return ["[", pieces, "]"];
  }

  #operatorName(): Piece {
    const name = this.#inMode(false, () => this.#argument());
    const letters = flat(name).slice(1, -1).join("");
    return OPERATOR_NAME.test(letters) ? `\\${letters}` : ["\\operatorname", name];
  }

  /** Every environment is printed as an `array`, with its brackets made explicit. */
  #environment(given: string): Piece {
    const name = given.replace(/\*$/, "");
    const aligned = /^(?:split|align|aligned|alignedat|alignat|eqnarray)$/.test(name);
    if (name === "array") this.#optional();
    const declared = name === "array" || name === "tabular" ? flat(this.#argument()).join("") : undefined;
    const rows = this.#inMode(false, () => this.#rows(aligned));
    const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
    const implied = aligned ? "rl".repeat(widest).slice(0, widest) : "l".repeat(rows[0].length);
    const columns = name.endsWith("cases") ? "ll" : (declared?.replace(/[^lcr]/g, "") ?? implied);
    const body = rows
      .filter((row) => row.some((cell) => cell.length > 0))
      .map((row) => [row.map((cell, index) => [index ? "&" : [], cell.length ? group(cell) : []]), "\\\\"]);
    const array = ["\\begin{array}", `{${columns}}`, body, "\\end{array}"];
    const fences = Object.hasOwn(FENCES, name) ? FENCES[name] : undefined;
    return fences ? [`\\left${fences[0]}`, array, `\\right${fences[1]}`] : array;
  }

  #rows(aligned: boolean): Piece[][][] {
    const rows: Piece[][][] = [[]];
    for (;;) {
      const row = rows[rows.length - 1];
      const cell = this.list((lexeme) => lexeme === "&" || lexeme === "\\\\" || /^\\end\s*\{/.test(lexeme));
      row.push(aligned && row.length % 2 === 1 ? [group(), ...cell] : cell);
      const separator = this.#lexemes[this.#at++];
      if (separator === "\\\\") rows.push([]);
      else if (separator !== "&") return rows;
      if (separator === "\\\\" && this.#lexemes[this.#at] === "[") this.#optional();
    }
  }
}

/** Scripts are braced and the subscript goes first. A repeated script replaces the earlier one, but primes add up. */
function withScriptsAttached(pieces: readonly Piece[]): Piece[] {
  const attached: Piece[] = [];
  for (let at = 0; at < pieces.length;) {
    const base = pieces[at++];
    const scripts: Partial<Record<string, Piece>> = {};
    while (!isScriptMark(base) && isScriptMark(pieces[at])) {
      const mark = pieces[at++] as string;
      const script = at < pieces.length && !isScriptMark(pieces[at]) ? pieces[at++] : undefined;
      const primes = mark === "^" && script === "\\prime" && primesOf(scripts[mark]);
      scripts[mark] = primes ? group(...primes, script) : script;
    }
    const { _: sub, "^": sup } = scripts;
    attached.push(sub || sup ? [[base], sub ? ["_", braced(sub)] : [], sup ? ["^", braced(sup)] : []] : base);
  }
  return attached;
}

function primesOf(script: Piece | undefined): string[] | undefined {
  const tokens = script === undefined ? [] : flat(braced(script)).slice(1, -1);
  return tokens.length > 0 && tokens.length < MAX_DEPTH && tokens.every((token) => token === "\\prime")
    ? tokens
    : undefined;
}
