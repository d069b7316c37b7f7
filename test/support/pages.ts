import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { PDFDocument, StandardFonts } from "pdf-lib";
import { Random } from "../../src/document/random.ts";

const WORDS =
  `river harbour ledger timber copper orchard lantern meadow granite willow compass furnace barley quarry saddle
  carries measures crosses follows shelters divides supplies borders northern narrow ancient steady distant broad quiet
  beside under through against toward season market village council journey winter evening bridge mill field`.split(
    /\s+/,
  );

/** Paragraphs of seeded prose, each as its printed lines. Every paragraph has a signed decimal in it. */
export function proseOf(seed: number | string, paragraphs = 4): string[][] {
  const random = new Random(seed);
  const words = (count: number) => Array.from({ length: count }, () => random.pick(WORDS)).join(" ");
  return Array.from({ length: paragraphs }, () => [
    `The ${words(9)}`,
    `${words(4)} of -${random.integer(11, 98)}.${random.integer(1, 9)} ${words(5)}`,
    words(10),
    `${words(random.integer(3, 6))}.`,
  ]);
}

export function markdownOf(prose: string[][]): string {
  return `${prose.map((lines) => lines.join(" ")).join("\n\n")}\n`;
}

/** A PDF with a page for each of the given texts. The same texts give the same bytes. */
export async function pdfOf(...pages: string[][][]): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const font = await pdf.embedFont(StandardFonts.TimesRoman);
  for (const prose of pages) {
    const page = pdf.addPage([500, 600]);
    let y = 500;
    for (const lines of prose) {
      for (const line of lines) {
        page.drawText(line, { x: 50, y, size: 12, font });
        y -= 15;
      }
      y -= 14;
    }
  }
  return pdf.save();
}

export function put(folder: string, name: string, data: string | Uint8Array): string {
  const path = join(folder, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, data);
  return path;
}

/** One-page documents in `docs/`, and their right Markdown in each of the folders `a/`, `b/` and `c/`. */
export async function agreeingParsers(root: string, count: number, from = 0) {
  for (let n = from; n < from + count; n++) {
    put(root, `docs/page${n}.pdf`, await pdfOf(proseOf(n)));
    for (const parser of "abc") put(root, `${parser}/page${n}.md`, markdownOf(proseOf(n)));
  }
  const [target, ...experts] = [..."abc"].map((parser) => `folder:${join(root, parser)}`);
  return { docs: join(root, "docs"), output: join(root, "corpus"), target, experts, splits: [1, 0, 0] };
}
