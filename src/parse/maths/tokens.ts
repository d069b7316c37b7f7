import { characterOf } from "./fonts/symbols.ts";
import { NEGATION } from "./geometry/pieces.ts";
import type { MathsPage } from "./page.ts";
import type { Face } from "./symbol.ts";
import { FUNCTIONS, type Role, signOf } from "./vocabulary.ts";

/**
 * - `maths`: only a formula would hold it, as a letter of a maths font or a big operator
 * - `variable`: a letter or two in italics, or a Greek letter, which prose may hold too
 * - `sign`, `number`: operators, brackets, punctuation and digits
 * - `name`: `sin`, `log`, and any other word that a formula uses as it would a letter
 * - `word`: any other letters
 */
type TokenKind = "maths" | "variable" | "sign" | "number" | "name" | "word";

/** A word, a number or a single sign, over the positions from `start` up to `end` in a list of glyphs. */
export interface Token {
  start: number;
  end: number;
  text: string;
  kind: TokenKind;
  role: Role;
  face: Face;
  /** The space before it, in ems of its line. */
  gap: number;
  /** Smaller than its line. */
  script: boolean;
  /** From a font that only formulas use. */
  mathsFont: boolean;
  /** As `MathsPage.hints` says. */
  hinted: boolean;
  /** The last on its line. */
  last: boolean;
}

/** A wider gap, in ems, is a space. */
export const SPACE = 0.12;
/** A thin space, as after a comma in a formula, is narrower than this many ems; a space between words is not. */
export const THIN_SPACE = 0.19;

const UNITS = /^([msglLMAVWFHJNTKCb]|Pa|mol|Hz|eV|Ci|Sv|Gy|rad)$/;

const OTHER_NAMES =
  /^(mod|tr|Tr|diag|rank|sgn|sign|erfc?|Re|Im|Var|Cov|argmax|argmin|softmax|span|supp|grad|div|curl|sech|lcm)$/;

/** Signs that prose uses too, and that say nothing even in a maths font. */
const EVERYDAY = "=<>+-±×÷⋅*∙∘†‡§¶′∼≈≤≥→←↔⇒↑↓/\\|.,;:!?%#&@$_()[]{}⟨⟩…◯□■★⋆✓♣♢♡♠◊△▲▼▷◁£¥ˆ˜¯˙¨´`ˇ˘˚";

const isLatin = (text: string): boolean => text < "\u0250" && /[a-zA-ZÀ-ÖØ-öø-ɏ]/.test(text);
const isDigit = (text: string): boolean => text >= "0" && text <= "9";

function kindOf(text: string, face: Face, mathsFont: boolean, styled: boolean): TokenKind {
  if (isDigit(text)) return "number";
  if (isLatin(text)) return styled || (mathsFont && face !== "roman") ? "maths" : "word";
  if (/\p{Script=Greek}/u.test(text)) return mathsFont || styled ? "maths" : "variable";
  if (EVERYDAY.includes(text) || text === "°") return "sign";
  return mathsFont || signOf(text) ? "maths" : "word";
}

const isSlanted = ({ face }: Token): boolean => face === "italic" || face === "boldItalic";
export const isOperand = ({ kind }: Token): boolean => kind === "maths" || kind === "variable";

/** An operator or a relation, which wants something on either side. A colon or a hyphen may be prose. */
export function links({ role, text, mathsFont, hinted }: Token): boolean {
  if (text === ":" || text === "-" || text === "*") return mathsFont || hinted;
  return (
    role === "relation" || role === "binary" || role === "operator" || text === NEGATION || text === "…" || text === "⋯"
  );
}

/** Whether a word is part of a formula, as in `Hom(`, `x_{max}`, `= SNR +` or `dx`, by what holds it on either side. */
function isOperandWord(before: Token | undefined, word: Token, after: Token | undefined): boolean {
  if (word.face === "mono" || !/^[a-zA-Z]+$/.test(word.text)) return false;
  if (word.script) return word.gap < THIN_SPACE || (before !== undefined && (before.script || links(before)));
  const brief = word.text.length <= (isSlanted(word) ? 3 : word.face === "roman" ? 1 : 2);
  const tight = (gap: number, other: Token): boolean =>
    gap < (isOperand(other) ? THIN_SPACE : SPACE) && other.kind !== "word" && !/^[-′.,;:?!]$/.test(other.text);
  const heldBefore =
    before !== undefined &&
    (links(before) || tight(word.gap, before) || (before.text === "," && word.gap < THIN_SPACE));
  const heldAfter =
    after !== undefined && (links(after) || tight(after.gap, after) || (after.text === "," && after.mathsFont));
  if (brief) return heldBefore || heldAfter;
  const applied =
    after !== undefined &&
    tight(after.gap, after) &&
    (after.role === "open" || isOperand(after)) &&
    word.text.length <= 10;
  const endsLine = after === undefined || (/^[.,;]$/.test(after.text) && after.last);
  return (
    applied ||
    (heldBefore && heldAfter) ||
    (before === undefined && after !== undefined && after.role === "relation" && links(after)) ||
    (endsLine && before !== undefined && links(before))
  );
}

/** `μm`, `μg`: the prefix of a unit, whatever font it is from. */
const isMicro = (prefix: Token | undefined, unit: Token | undefined): boolean =>
  prefix?.text === "μ" &&
  unit !== undefined &&
  unit.gap < SPACE &&
  !unit.script &&
  !unit.mathsFont &&
  unit.face !== "italic" &&
  UNITS.test(unit.text);

const isOrdinal = (number: Token | undefined, ending: Token): boolean =>
  number?.kind === "number" && ending.gap < SPACE && /^(st|nd|rd|th)$/.test(ending.text);

function settle(token: Token): void {
  if (token.kind === "variable" && token.text.length > 2) token.kind = "word";
  if (token.kind !== "word") return;
  if (FUNCTIONS.has(token.text) || OTHER_NAMES.test(token.text)) token.kind = "name";
  else if (isSlanted(token) && /^[a-zA-Z]$/.test(token.text)) token.kind = "variable";
}

/** Settles what each run of letters is, by itself and then among its neighbours. */
function settleWords(tokens: readonly Token[]): void {
  for (const token of tokens) settle(token);
  for (const [at, token] of tokens.entries()) {
    const [before, after] = [tokens[at - 1], tokens[at + 1]];
    if (isMicro(token, after) || isMicro(before, token) || isOrdinal(before, token)) token.kind = "word";
    else if (token.kind === "word" && isOperandWord(before, token, after)) {
      token.kind = isSlanted(token) && token.text.length <= 3 ? "variable" : "name";
    }
  }
}

/** Below these shares of its line's em, a glyph is a script. KaTeX sets formulas a fifth larger than their text. */
const MATHS_SCRIPT = 0.87;
const TEXT_SCRIPT = 0.81;

/** The tokens of a line whose em is `size`. */
export function tokensOf(page: MathsPage, indices: readonly number[], size: number): Token[] {
  const {
    sheet: { glyphs },
    families,
    hints,
  } = page;
  const inText = indices.find(
    (index) => families[glyphs.font[index]].use === "text" && glyphs.size[index] > TEXT_SCRIPT * size,
  );
  const textSize = inText === undefined ? size : Math.min(size, glyphs.size[inText]);
  const tokens: Token[] = [];
  let right = -Infinity;
  for (let at = 0; at < indices.length; at++) {
    const index = indices[at];
    const previous = tokens.at(-1);
    const family = families[glyphs.font[index]];
    const [text, face] = characterOf(glyphs, index, family);
    const mathsFont = family.use === "maths";
    const kind = kindOf(text, face, mathsFont, face !== family.face);
    const gap = (glyphs.x[index] - right) / (mathsFont && previous?.mathsFont ? size : textSize);
    const script = glyphs.size[index] < (mathsFont ? MATHS_SCRIPT : TEXT_SCRIPT) * size;
    const last = at === indices.length - 1;
    // A slanted letter's overhang is no space.
    right = Math.max(right, glyphs.x[index] + glyphs.advance[index], face === "roman" ? 0 : glyphs.right[index]);
    const joinable = kind !== "maths" && kind !== "sign" && gap < SPACE;
    if (joinable && previous?.kind === kind && previous.face === face && previous.script === script) {
      previous.text += text;
      previous.end++;
    } else {
      const role = signOf(text)?.role ?? "ordinary";
      tokens.push({
        start: at,
        end: at + 1,
        text,
        kind,
        role,
        face,
        gap,
        script,
        mathsFont,
        hinted: hints[index] === 1,
        last,
      });
    }
  }
  settleWords(tokens);
  return tokens;
}
