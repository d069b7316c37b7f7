import { PDFDocument, StandardFonts } from "pdf-lib";
import { markdownOf, proseOf, put } from "./pages.ts";

/** Of every ten pages, the target misreads one, and on another no two parsers agree. */
function answersFor(prose: string[][], page: number): string[] {
  const [right, wrong] = [markdownOf(prose), (digit: number) => markdownOf(prose).replace(" of -", ` of -${digit}`)];
  return page % 10 === 3 ? [wrong(1), right, right] : page % 10 === 7 ? [1, 2, 3].map(wrong) : [right, right, right];
}

/**
 * Documents in `docs/` whose pages are slips of one paragraph, which cost little to draw, and their Markdown in `a/`, `b/`
 * and `c/`. Gives the arguments that build a corpus of them with those three as parsers.
 */
export async function slips(root: string, documents: number, pagesEach: number): Promise<string[]> {
  for (let document = 0; document < documents; document++) {
    const pdf = await PDFDocument.create({ updateMetadata: false });
    const font = await pdf.embedFont(StandardFonts.TimesRoman);
    for (let number = 1; number <= pagesEach; number++) {
      const page = document * pagesEach + number;
      const prose = proseOf(page, 1);
      pdf.addPage([420, 36]).drawText(prose[0].join("\n"), { x: 20, y: 27, size: 5.5, lineHeight: 7, font });
      for (const [at, answer] of answersFor(prose, page).entries())
        put(root, `${"abc"[at]}/slips${document}_p${number}.md`, answer);
    }
    put(root, `docs/slips${document}.pdf`, await pdf.save());
  }
  return [`${root}/docs`, "--target", `folder:${root}/a`, "--experts", `folder:${root}/b,folder:${root}/c`];
}
