import type { Span } from "../../document/model.ts";
import type { Glyphs } from "../../document/sheet.ts";
import { across, glyphsOf, type TextWord } from "./text.ts";

/** Small capitals are about four fifths of the size of the full ones. */
const SMALL = 0.88;
const CAPITAL = /\p{Lu}/u;

/**
 * A heading's spans in the case that its author wrote, where capitals of two sizes stand in for a font of small capitals.
 * Such a font gives that case by itself, and all capitals would lose what the sizes show: `The IRA Encoder`.
 */
export function withSmallCapitalsLowered(glyphs: Glyphs, words: readonly TextWord[], spans: Span[]): Span[] {
  if (spans.some(({ text, maths }) => maths || /\p{Ll}/u.test(text))) return spans;
  const capitals = glyphsOf(words).filter((index) => CAPITAL.test(String.fromCodePoint(glyphs.code[index])));
  const full = Math.max(...capitals.map((index) => glyphs.size[index]));
  const isSmall = (index: number): boolean => glyphs.size[index] < SMALL * full;
  const stepsDown = ({ start, end }: TextWord): boolean =>
    end - start > 2 &&
    !isSmall(start) &&
    isSmall(start + 1) &&
    Math.abs(across(glyphs, start) - across(glyphs, start + 1)) < 0.05 * full;
  if (!words.some(stepsDown)) return spans;
  let at = 0;
  return spans.map((span) => ({
    ...span,
    text: span.text.replace(/\p{Lu}/gu, (letter) => (isSmall(capitals[at++]) ? letter.toLowerCase() : letter)),
  }));
}
