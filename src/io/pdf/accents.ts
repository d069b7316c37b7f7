import type { Font, Glyphs } from "../../document/sheet.ts";
import { isMathsFont } from "./font-style.ts";
import type { Sieve } from "./sieve.ts";

const SPACING = "`´ˆ^˜~¯ˉ˘˙¨˚˝ˇ¸˛";
const COMBINING = "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328";
const MARKS = new Map(Array.from(SPACING, (accent, n) => [accent.charCodeAt(0), COMBINING[n]]));

const DOTTED: Record<string, string> = { ı: "i", ȷ: "j" };

/** Joins each accent that is set as a glyph of its own to the letter that it stands on: TeX's `¨` and `o` make `ö`. */
export function joinAccents(sieve: Sieve, fonts: readonly Font[]): void {
  const { glyphs } = sieve;
  for (let index = 0; index < glyphs.count; index++) {
    const code = glyphs.code[index];
    if (code < 0x5e || (code > 0x60 && code < 0x7e) || code > 0x36f || !sieve.keeps(index)) continue;
    const mark = code >= 0x300 ? String.fromCharCode(code) : MARKS.get(code);
    if (!mark) continue;
    const letter = [index + 1, index - 1, index - 2].find(
      (other) => other >= 0 && other < glyphs.count && sieve.keeps(other) && carries(glyphs, fonts, other, index),
    );
    if (letter === undefined) continue;
    const base = String.fromCodePoint(glyphs.code[letter]);
    const joined = ((DOTTED[base] ?? base) + mark).normalize("NFC");
    if (joined.length !== 1) continue;
    glyphs.code[letter] = joined.charCodeAt(0);
    glyphs.top[letter] = Math.min(glyphs.top[letter], glyphs.top[index]);
    glyphs.bottom[letter] = Math.max(glyphs.bottom[letter], glyphs.bottom[index]);
    sieve.drop(index, "merged");
  }
}

/** An upright accent on an italic letter is a formula's hat or bar, and stays a glyph of its own. */
function carries(glyphs: Glyphs, fonts: readonly Font[], letter: number, accent: number): boolean {
  const [own, other] = [fonts[glyphs.font[letter]], fonts[glyphs.font[accent]]];
  if (own.italic !== other.italic || own.bold !== other.bold || isMathsFont(own.name) || isMathsFont(other.name)) {
    return false;
  }
  const { left, top, right, bottom, x, y } = glyphs;
  const [from, to, baseline] = glyphs.turn[letter] & 1 ? [top, bottom, x] : [left, right, y];
  const middle = (from[accent] + to[accent]) / 2;
  const slack = 0.05 * glyphs.size[letter];
  const level = Math.abs(baseline[accent] - baseline[letter]) < 0.5 * glyphs.size[letter];
  return level && middle > from[letter] - slack && middle < to[letter] + slack;
}
