import { PDFDocument, PDFName, StandardFonts } from "pdf-lib";
import { toRegion } from "../../document/geometry.ts";

const SIZE = { width: 400, height: 400 };
const region = (left: number, top: number, right: number, bottom: number) =>
  toRegion({ left, top, right, bottom }, SIZE);

export const ROWS = [
  ["Crop", "Area", "Yield"],
  ["Barley", "120", "4.5"],
  ["Wheat", "86", "7.3"],
  ["Oats", "", "3.9"],
];

export const htmlOf = (rows: string[][]) =>
  `<table>${rows.map((row) => `<tr>${row.map((cell) => (cell.startsWith("<td") ? cell : `<td>${cell}</td>`)).join("")}</tr>`).join("")}</table>`;

export const LATEX = String.raw`x^{2}+\frac{a}{b}=37`;
export const SENTENCE = "The harvest weighed 482 tonnes in all.";

export const REGIONS = {
  text: region(50, 38, 260, 54),
  formula: region(50, 70, 200, 112),
  ruled: region(50, 130, 290, 210),
  unruled: region(50, 250, 290, 330),
};

/** A character map that calls the printed 3 an 8. */
const LYING_MAP = `/CIDInit /ProcSet findresource begin 12 dict begin begincmap 1 begincodespacerange <00> <FF> endcodespacerange
2 beginbfrange <20> <32> <0020> <34> <7E> <0034> endbfrange 1 beginbfchar <33> <0038> endbfchar endcmap end end`;

/** A sentence, a formula, and one table with rules and without. */
export async function samplePdf({ lying = false, unruled = true } = {}): Promise<Uint8Array> {
  const pdf = await PDFDocument.create({ updateMetadata: false });
  const roman = await pdf.embedFont(StandardFonts.TimesRoman);
  const italic = await pdf.embedFont(StandardFonts.TimesRomanItalic);
  const page = pdf.addPage([SIZE.width, SIZE.height]);
  const write = (text: string, x: number, y: number, font = roman, size = 12) =>
    page.drawText(text, { x, y: SIZE.height - y, size, font });
  const rule = (x: number, y: number, toX: number, toY: number) =>
    page.drawLine({ start: { x, y: SIZE.height - y }, end: { x: toX, y: SIZE.height - toY }, thickness: 0.5 });
  write(SENTENCE, 50, 50);
  write("x", 60, 95, italic);
  write("2", 66, 90, roman, 8.4);
  write("+", 74, 95);
  write("a", 85, 87, italic);
  rule(84, 92, 92, 92);
  write("b", 85, 103.2, italic);
  write("= 37", 96, 95);
  for (const top of unruled ? [130, 250] : [130])
    for (const [row, cells] of ROWS.entries())
      for (const [column, text] of cells.entries()) write(text, 56 + 80 * column, top + 14 + 20 * row);
  for (let row = 0; row <= 4; row++) rule(50, 130 + 20 * row, 290, 130 + 20 * row);
  for (let column = 0; column <= 3; column++) rule(50 + 80 * column, 130, 50 + 80 * column, 210);
  await pdf.flush();
  if (lying) {
    const font = pdf.context.lookup(roman.ref) as unknown as { set(key: PDFName, value: unknown): void };
    font.set(PDFName.of("ToUnicode"), pdf.context.register(pdf.context.stream(LYING_MAP)));
  }
  return pdf.save();
}
