/**
 * Inline LaTeX as plain text, the way pylatexenc 2.10 prints it. Scoring keeps only letters and digits, so those are
 * exact and other symbols are merely present.
 */
import { formulaSymbols } from "../../../latex/symbols.ts";
import { commandSet, isBalanced } from "../../../latex/tokens.ts";
import { count } from "./delimited.ts";

const GREEK =
  `alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho varsigma sigma tau
  upsilon varphi chi psi omega`.split(/\s+/);

const LETTERS = new Map<string, string>([
  ...GREEK.flatMap((name, index): [string, string][] => {
    const small = String.fromCharCode("α".charCodeAt(0) + index);
    return [
      [name, small],
      [name.replace(/^(?:var)?(.)/, (_, first) => first.toUpperCase()), small.toUpperCase()],
    ];
  }),
  ...`epsilon=ϵ phi=ϕ vartheta=ϑ varkappa=ϰ varpi=ϖ varrho=ϱ digamma=ϝ aleph=ℵ beth=ℶ gimel=ℷ daleth=ℸ ell=ℓ hbar=ħ hslash=ℏ
    eth=ƪ AA=Å aa=å AE=Æ ae=æ OE=Œ oe=œ O=Ø o=ø L=Ł l=ł i=ı j=ȷ ss=ß textmu=µ textohm=Ω _=_`
    .split(/\s+/)
    .map((entry) => entry.split("=") as [string, string]),
]);

/** Other function names, such as `\cot` and `\det`, vanish. */
const FUNCTION_NAME = /^(?:(?:arc)?(?:sin|cos|tan)h?|exp|inf|sup|lim(?:inf|sup)?|ln|log|max|min)$/;

/** The first capital of each of Unicode's mathematical alphabets; the small letters follow the capitals. */
const ALPHABETS: Partial<Record<string, number>> = {
  "\\mathbf": 0x1d400,
  "\\mathit": 0x1d434,
  "\\mathcal": 0x1d49c,
  "\\mathscr": 0x1d49c,
  "\\mathfrak": 0x1d504,
  "\\mathbb": 0x1d538,
  "\\mathsf": 0x1d5a0,
  "\\mathtt": 0x1d670,
};
/** The letters that Unicode had before those alphabets, and left holes for. */
const EARLIER_LETTERS: Partial<Record<number, string>> = {
  119860: "ℎ",
  119964: "ℬℰℱℋℐℒℳℛℯℊℴ",
  120068: "ℭℌℑℜℨ",
  120120: "ℂℍℕℙℚℝℤ",
};

const ACCENTS = new Map(
  `' 301,\` 300," 308,^ 302,~ 303,= 304,. 307,c 327,H 30b,k 328,b 331,d 323,r 30a,u 306,v 30c,vec 20d7,dot 307,hat 302,check 30c,breve 306,acute 301,grave 300,tilde 303,bar 305,ddot 308,not 338`
    .split(",")
    .map((entry) => [`\\${entry.split(" ")[0]}`, String.fromCharCode(Number.parseInt(entry.split(" ")[1], 16))]),
);

/** The reference knows that these take an argument but not what they print, so both vanish. */
const SWALLOWING = commandSet(`mbox textsf texttt textup textmd hspace vspace label color hphantom vphantom xrightarrow
  xleftarrow ensuremath colorbox`);

/** Quirk: a command's name runs on through letters of any script, so `\times中` is one unknown command. */
const LEXEME = /%[^\n]*\n?|\\\p{L}+\s*|\\[\s\S]|[\s\S]/gu;
const MAX_LENGTH = 8000;
const MAX_DEPTH = 100;

/** The source itself, trimmed, if it is unbalanced or looks like prose. */
export function plainText(latex: string): string {
  const source = latex.trim();
  if (!/[\\{}$]/.test(source) || source.length > MAX_LENGTH || looksLikeProse(source) || !isBalanced(source))
    return source;
  return new Printer(source).list(undefined, 0);
}

function looksLikeProse(source: string): boolean {
  const commands = count(source, /\\[A-Za-z]+/g);
  const words = count(source, /[A-Za-z]{3,}/g);
  const signs = count(source, /[{}$^_=&%#]/g);
  if (commands === 0 && (/(?<!\\)\\$/.test(source) || (signs === 0 && source.includes("\\")))) return true;
  if ((words >= 2 && commands === 0 && signs <= 1) || (words >= 4 && commands <= 1 && signs <= 2)) return true;
  const mathematical = /[{}$^_]|\\(?:frac|sqrt|left|right|begin|end|sum|int|alpha|beta)/.test(source);
  const wordy = source.length >= 32 && words >= 6 && count(source, / /g) >= 5;
  return wordy && !mathematical && commands + count(source, /[&%#]/g) <= 2;
}

class Printer {
  readonly #lexemes: string[];
  #at = 0;

  constructor(source: string) {
    this.#lexemes = source.match(LEXEME) ?? [];
  }

  list(closer: string | undefined, depth: number): string {
    let text = "";
    while (this.#at < this.#lexemes.length) {
      const lexeme = this.#lexemes[this.#at++];
      if (lexeme === closer) break;
      if (lexeme === "{" && depth < MAX_DEPTH) text += this.list("}", depth + 1);
      else if (lexeme[0] === "\\") text += this.#command(lexeme.length > 2 ? lexeme.trim() : lexeme, depth + 1);
      else if (!/^[%${}]/.test(lexeme)) text += lexeme === "~" ? " " : lexeme;
    }
    return text;
  }

  #command(command: string, depth: number): string {
    const alphabet = ALPHABETS[command];
    const accent = ACCENTS.get(command);
    if (depth > MAX_DEPTH) return "";
    if (alphabet) return this.#argument(depth).replace(/[A-Za-z]/g, (letter) => styled(letter, alphabet));
    if (accent) return Array.from(this.#argument(depth).trim(), (letter) => accented(letter, accent)).join("");
    if (command === "\\frac" || command === "\\nicefrac") return `${this.#argument(depth)}/${this.#argument(depth)}`;
    if (command === "\\sqrt") return `√(${this.#argumentAfterOption(depth)})`;
    if (command === "\\textcolor" || SWALLOWING.has(command)) this.#argumentAfterOption(depth);
    return SWALLOWING.has(command) ? "" : symbolOf(command);
  }

  #peek(): string | undefined {
    while (this.#lexemes[this.#at]?.trim() === "") this.#at++;
    return this.#lexemes[this.#at];
  }

  /** A command in this place is read without arguments of its own. */
  #argument(depth: number): string {
    const lexeme = this.#peek();
    if (lexeme === undefined || lexeme === "}") return "";
    this.#at++;
    if (lexeme === "{") return this.list("}", depth);
    return lexeme[0] === "\\" ? symbolOf(lexeme.trim()) : lexeme;
  }

  #argumentAfterOption(depth: number): string {
    if (this.#peek() === "*") this.#at++;
    if (this.#peek() === "[") this.list("]", depth);
    return this.#argument(depth);
  }
}

function styled(letter: string, alphabet: number): string {
  const earlier = Array.from(EARLIER_LETTERS[alphabet] ?? "").find((other) => other.normalize("NFKC") === letter);
  return earlier ?? String.fromCodePoint(alphabet + letter.charCodeAt(0) - (letter < "a" ? 65 : 97 - 26));
}

function accented(letter: string, accent: string): string {
  return (letter.replace("ı", "i").replace("ȷ", "j") + accent).normalize("NFC");
}

const signs = new Map<string, string>();

function symbolOf(command: string): string {
  const name = command.slice(1);
  if (FUNCTION_NAME.test(name)) return name;
  if (/^(?:q?quad|[ ,;:])$/.test(name)) return " ";
  const known = LETTERS.get(name) ?? signs.get(name);
  if (known !== undefined) return known;
  const sign = formulaSymbols(command)
    ?.join("")
    .replace(/[\p{L}\p{N}_]/gu, "");
  // Only real commands are remembered, so the table cannot grow past KaTeX's own.
  if (sign !== undefined) signs.set(name, sign);
  return sign ?? "";
}
