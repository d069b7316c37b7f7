import type { Character } from "./font.ts";
import type { Run } from "./runs.ts";
import { codePointsOf, isReadable, isRightToLeft, spelt } from "./spelling.ts";

/** No glyph stands for more letters than this. Longer /ActualText is a description, and is not printed. */
const MOST_LETTERS_A_GLYPH = 4;

/** Scripts whose glyphs are shaped and reordered, so that a font's own map cannot spell them. */
const SHAPED_SCRIPT = /[\u0590-\u109f\u1780-\u17ff]/;

/** Respells glyphs by their /ActualText, where that mends them and does not contradict what is printed. */
export function applyActualText(runs: readonly Run[]): void {
  const marked = runs.filter((run) => run.object.marks.actual);
  for (const [actual, members] of Map.groupBy(marked, (run) => run.object.marks.actual)) {
    const text = spelt(actual?.text ?? "");
    const printed = members.flatMap((run) => run.characters.filter(({ letters }) => letters.length > 0));
    if (mends(text, printed)) respell(members, printed.length, text);
  }
}

function mends(text: string, printed: readonly Character[]): boolean {
  if (!isReadable(text) || [...text].length > MOST_LETTERS_A_GLYPH * printed.length) return false;
  if (printed.some(({ basis }) => basis !== "stated") || SHAPED_SCRIPT.test(text)) return true;
  const own = printed.map(({ letters }) => String.fromCodePoint(...letters)).join("");
  return printed.length === 1 || own.toLowerCase() === text.toLowerCase();
}

/** Shares the letters out among the glyphs in order. A glyph left with none is taken into the one before it. */
function respell(runs: readonly Run[], glyphCount: number, text: string): void {
  const letters = codePointsOf(text);
  if (isRightToLeft(text)) letters.reverse();
  const boundary = (glyph: number): number => Math.ceil((glyph * letters.length) / glyphCount);
  let glyph = 0;
  for (const run of runs) {
    const { characters, pens } = run;
    [run.characters, run.pens] = [[], []];
    for (const [n, character] of characters.entries()) {
      const blank = character.letters.length === 0;
      const share = blank ? [] : letters.slice(boundary(glyph), boundary(++glyph));
      const last = run.characters.at(-1);
      if (blank || share.length > 0) {
        run.characters.push(run.font.respelt(character, share));
        run.pens.push(pens[n]);
      } else if (last) {
        last.advance += character.advance;
        last.right += character.advance;
      }
    }
  }
}
