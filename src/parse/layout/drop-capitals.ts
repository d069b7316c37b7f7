import { centreY } from "../../document/geometry.ts";
import { GlyphFlag, type Glyphs } from "../../document/sheet.ts";
import { lineOf } from "./lines.ts";
import { glyphCount, movedWord, type TextLine } from "./text.ts";

/** An initial's ink is at least this many ems of its paragraph tall. */
const MIN_HEIGHT_EM = 1.35;

const isInitial = ({ words }: TextLine): boolean =>
  words.length === 1 && /^["“‘']?[\p{Lu}\p{sc=Han}]['’]?$/u.test(words[0].text);

/** The lines with each drop capital made the start of its paragraph's first, and the lines beside it flush again. */
export function withDropCapitals(glyphs: Glyphs, lines: readonly TextLine[]): readonly TextLine[] {
  const replaced = new Map<TextLine, TextLine | undefined>();
  for (const initial of lines.filter((line) => line.size > 14 && isInitial(line)).slice(0, 50)) {
    const isBeside = (line: TextLine): boolean =>
      initial.bottom - initial.top > MIN_HEIGHT_EM * line.size &&
      Math.abs(line.left - initial.right) < 1.5 * line.size &&
      centreY(line) > initial.top &&
      centreY(line) < initial.bottom + 0.3 * line.size &&
      !replaced.has(line);
    const [first, ...others] = lines.filter(isBeside).sort((a, b) => a.baseline - b.baseline);
    if (!first || (others.length === 0 && glyphCount(first.words) < 5)) continue;
    const { top, bottom, words } = first;
    const spaced =
      /^[AIO]$/.test(initial.words[0].text) && (glyphs.flags[words[0].start] & GlyphFlag.spaceBefore) !== 0;
    const letter = movedWord(initial.words[0], { left: initial.left, top, right: initial.right, bottom }, first, true);
    replaced.set(first, lineOf([letter, movedWord(words[0], words[0], first, spaced), ...words.slice(1)], first));
    replaced.set(initial, undefined);
    for (const line of others) replaced.set(line, Object.assign(lineOf(line.words, line), { left: initial.left }));
  }
  return replaced.size === 0
    ? lines
    : lines.flatMap((line) => (replaced.has(line) ? (replaced.get(line) ?? []) : line));
}
