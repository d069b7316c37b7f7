import { grayscale, PDFDocument, StandardFonts } from "pdf-lib";
import { openSource } from "../../io/open.ts";
import type { SourcePage } from "../../io/source.ts";

export const PROSE = "The usual argument shows that nothing more is needed here, and the rest follows at once.";

const SCRIPTS: Record<string, [size: number, rise: number]> = { "^": [8, 5], _: [8, -2.5] };

function runsOf(line: string): { text: string; slanted: boolean; mark: string }[] {
  return Array.from(line.matchAll(/([_^])\{(.*?)\}|([^_^]+)/g)).flatMap(([, mark, script, plain]) =>
    Array.from((script ?? plain).matchAll(/\*(.*?)\*|[ -)+-~]+|./g), ([all, inner]) => ({
      text: inner ?? all,
      slanted: inner !== undefined,
      mark,
    })),
  );
}

/**
 * A page set as an equation editor sets it, in Times and Symbol at 12 points. Each line is its text, its left edge and
 * its baseline. `*x*` is italic, `^{2}` and `_{i}` are scripts. A rule is its left, its height on the page and its right.
 */
export async function timesPage(
  lines: [string, number, number][],
  rules: [number, number, number][] = [],
): Promise<SourcePage> {
  const pdf = await PDFDocument.create();
  const names = [StandardFonts.TimesRoman, StandardFonts.TimesRomanItalic, StandardFonts.Symbol];
  const [roman, italic, symbol] = names.map((name) => pdf.embedStandardFont(name));
  const page = pdf.addPage([560, 300]);
  for (const [line, left, baseline] of lines) {
    let x = left;
    for (const { text, slanted, mark } of runsOf(line)) {
      const [size, rise] = SCRIPTS[mark] ?? [12, 0];
      const font = slanted ? italic : text > "~" ? symbol : roman;
      page.drawText(text, { x, y: 300 - baseline + rise, size, font });
      for (const letter of text) x += font.widthOfTextAtSize(letter, size);
    }
  }
  for (const [x, y, right] of rules)
    page.drawRectangle({ x, y: 300 - y - 0.3, width: right - x, height: 0.6, color: grayscale(0) });
  return (await openSource(await pdf.save(), {})).page(1);
}
