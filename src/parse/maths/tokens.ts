import { characterOf } from "./fonts/symbols.ts";
import type { MathsPage } from "./page.ts";
import type { Face } from "./symbol.ts";
import { FUNCTIONS, type Role, signOf } from "./vocabulary.ts";

/**
 * - `maths`: only a formula would hold it, as a letter of a maths font or a big operator
 * - `variable`: a letter or two in italics, or a Greek letter, which prose may hold too
 * - `sign`, `number`: operators, brackets, punctuation and digits
 * - `name`: `sin`, `log`
 * - `word`: any other letters
 */
export type TokenKind = "maths" | "variable" | "sign" | "number" | "name" | "word";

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
}

/** A wider gap, in ems, is a space. */
export const SPACE = 0.12;

const OTHER_NAMES =
  /^(mod|tr|Tr|diag|rank|sgn|sign|erfc?|Re|Im|Var|Cov|argmax|argmin|softmax|span|supp|grad|div|curl|sech|lcm)$/;

/** Signs that prose uses too, and that say nothing even in a maths font. */
const EVERYDAY = "=<>+-±×÷⋅*∙∘†‡§¶′∼≈≤≥→←↔⇒↑↓/\\|.,;:!?%#&@$_()[]{}⟨⟩…□■★⋆✓♣♢♡♠◊△▲▼▷◁£¥ˆ˜¯˙¨´`ˇ˘˚";

const isLatin = (text: string): boolean => text < "\u0250" && /[a-zA-ZÀ-ÖØ-öø-ɏ]/.test(text);
const isDigit = (text: string): boolean => text >= "0" && text <= "9";

function kindOf(text: string, face: Face, mathsFont: boolean, styled: boolean): TokenKind {
  if (isDigit(text)) return "number";
  if (isLatin(text)) return styled || (mathsFont && face !== "roman") ? "maths" : "word";
  if (/\p{Script=Greek}/u.test(text)) return mathsFont || styled ? "maths" : "variable";
  if (EVERYDAY.includes(text) || text === "°") return "sign";
  return mathsFont || signOf(text) ? "maths" : "word";
}

function settle(token: Token): void {
  if (token.kind === "variable" && token.text.length > 2) token.kind = "word";
  if (token.kind !== "word") return;
  if (FUNCTIONS.has(token.text) || OTHER_NAMES.test(token.text)) token.kind = "name";
  else if ((token.face === "italic" || token.face === "boldItalic") && /^[a-zA-Z]$/.test(token.text))
    token.kind = "variable";
}

/** The tokens of a line whose em is `size`. */
export function tokensOf(
  { sheet: { glyphs }, families }: MathsPage,
  indices: readonly number[],
  size: number,
): Token[] {
  const tokens: Token[] = [];
  let right = Infinity;
  for (const [at, index] of indices.entries()) {
    const family = families[glyphs.font[index]];
    const [text, face] = characterOf(glyphs, index, family);
    const mathsFont = family.use === "maths";
    const kind = kindOf(text, face, mathsFont, face !== family.face);
    const gap = at === 0 ? Infinity : (glyphs.x[index] - right) / size;
    const script = glyphs.size[index] < 0.87 * size;
    right = Math.max(at === 0 ? 0 : right, glyphs.x[index] + glyphs.advance[index]);
    const last = tokens.at(-1);
    const joinable = kind === "word" || kind === "number" || kind === "variable";
    if (joinable && last?.kind === kind && last.face === face && last.script === script && gap < SPACE) {
      last.text += text;
      last.end++;
    } else {
      tokens.push({
        start: at,
        end: at + 1,
        text,
        kind,
        role: signOf(text)?.role ?? "ordinary",
        face,
        gap,
        script,
        mathsFont,
      });
    }
  }
  for (const token of tokens) settle(token);
  return tokens;
}
