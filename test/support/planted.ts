import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { markdownOf, pdfOf, proseOf, put } from "./pages.ts";
import { scratchFolder } from "./scratch.ts";

export async function slideOf(prose: string[][]) {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const [page, font] = [pdf.addPage([700, 400]), await pdf.embedFont(StandardFonts.Helvetica)];
  for (const [n, lines] of prose.entries())
    page.drawText(lines.join("\n"), { x: 40, y: 330 - 110 * n, size: 16, lineHeight: 20, font });
  return pdf.save();
}

export const garbled = (markdown: string) => markdown.replace(/[aer]/g, "x");

/** Every fourth document is a slide, which the target `a` garbles. The experts `b` and `c` are always right. */
export async function plantedCorpus(count: number) {
  const root = scratchFolder();
  for (let n = 0; n < count; n++) {
    const [prose, isSlide] = [proseOf(n, 3), n % 4 === 0];
    const name = `${isSlide ? "slide" : "page"}${n}x`;
    put(root, `docs/${name}.pdf`, await (isSlide ? slideOf(prose) : pdfOf(prose)));
    for (const parser of "abc")
      put(root, `${parser}/${name}.md`, isSlide && parser === "a" ? garbled(markdownOf(prose)) : markdownOf(prose));
  }
  const [target, ...experts] = [..."abc"].map((parser) => `folder:${join(root, parser)}`);
  return { root, docs: [join(root, "docs")], output: join(root, "corpus"), target, experts, jobs: 1 };
}

export const rowsOf = (file: string) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
