import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pdfOf, rectangle, show, showLines } from "../../src/io/pdf/pdf.fixture.ts";

export const TITLE = "Annual Report";
const LINES = [
  "Revenue reached 12,480 dollars during the second quarter, while several",
  "northern warehouses reported steady growth throughout the season.",
];
export const BODY = LINES.join(" ");
export const PRINT = show(TITLE, 60, 80, { font: "B", size: 20 }) + showLines(LINES, 60, 130);

/** A ruled table of three columns, 30 points a row. */
export function ruledTable(rows: readonly string[][], top: number): string {
  const cells = rows.flatMap((row, y) =>
    row.map(
      (text, x) =>
        `${rectangle(60 + 160 * x, top + 30 * y, 220 + 160 * x, top + 30 * y + 30)} S\n${show(text, 70 + 160 * x, top + 30 * y + 20)}`,
    ),
  );
  return cells.join("");
}

/** Writes a PDF, by default of one page with a title and a paragraph, and gives its path. */
export async function reportIn(folder: string, pages: string | string[] = PRINT, name = "report"): Promise<string> {
  const path = join(folder, `${name}.pdf`);
  await writeFile(path, await pdfOf(pages));
  return path;
}
