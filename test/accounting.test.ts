import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { textOf, walk } from "../src/document/blocks.ts";
import type { Content, Page } from "../src/document/model.ts";
import { sum } from "../src/document/numbers.ts";
import type { Sheet } from "../src/document/sheet.ts";
import { PdfFile } from "../src/io/pdf/file.ts";
import { loadPage, type PdfPage } from "../src/io/pdf/page.ts";
import { sheetOf, show } from "../src/io/pdf/pdf.fixture.ts";
import { loadPdfium } from "../src/io/pdf/pdfium.ts";
import { readTextLayer } from "../src/io/pdf/text-layer.ts";
import { layOut } from "../src/parse/layout/page.ts";
import { describeShared, sharedPath } from "./support/shared.ts";

const PASSWORDS: Record<string, string> = { "password-test.pdf": "test", "password-userpass-table.pdf": "userpass" };
/** Of a long document, this many pages are read, spread evenly. */
const MOST_PAGES = 3;

/** The letters and digits that PDFium's own text page finds, which shares no code with our reading. */
function sourceLetterCount({ pdfium: { api }, handle }: PdfPage): number {
  const text = api.FPDFText_LoadPage(handle);
  const codes = Array.from({ length: api.FPDFText_CountChars(text) }, (_, n) =>
    api.FPDFText_HasUnicodeMapError(text, n) ? 32 : api.FPDFText_GetUnicode(text, n),
  );
  api.FPDFText_ClosePage(text);
  return (
    Buffer.from(Uint16Array.from(codes).buffer)
      .toString("utf16le")
      .match(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu)?.length ?? 0
  );
}

const hasMaths = (content: Content) =>
  content.kind === "formula" || ("spans" in content && content.spans.some((span) => span.maths));

/** The sheet's characters that no block has. Layout may use up a hyphen or a leader; LaTeX respells signs and Greek. */
function lostCharacters({ glyphs }: Sheet, page: Page): string {
  const counted = [...walk(page.blocks)].some(hasMaths)
    ? /[0-9A-Za-z\p{sc=Han}\p{sc=Cyrillic}]/gu
    : /[^-‐.·…_=—–\s\p{M}]/gu;
  const charactersOf = (text: string) =>
    text
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[)\]}>»]/g, (end) => "([{<«"[")]}>»".indexOf(end)])
      .match(counted) ?? [];
  const spare = new Map<string, number>();
  for (const each of charactersOf(page.blocks.map(textOf).join(" "))) spare.set(each, (spare.get(each) ?? 0) + 1);
  const source = Array.from(glyphs.code.subarray(0, glyphs.count), (code) => String.fromCodePoint(code)).join("");
  const lost = charactersOf(source).filter((each) => {
    const left = (spare.get(each) ?? 0) - 1;
    spare.set(each, left);
    return left < 0;
  });
  return lost.length > (page.excluded.ruling ?? 0) ? lost.join("") : "";
}

test("a block that goes missing is noticed", async () => {
  const sheet = await sheetOf(show("Kept.", 72, 200) + show("Gone 42", 72, 400));
  const page = layOut(sheet, { pageNumber: 1, lines: false });
  expect(lostCharacters(sheet, { ...page, blocks: page.blocks.slice(0, 1) })).toBe("gone42");
});

describeShared("over every PDF in the corpus", () => {
  test("each source character is in a block or in a named exclusion", async () => {
    const names = readdirSync(sharedPath("corpus"), { recursive: true, encoding: "utf8" }).filter((name) =>
      name.endsWith(".pdf"),
    );
    const faults: string[] = [];
    for (const name of names) {
      const password = PASSWORDS[name.replace(/.*[\\/]/, "")] ?? "";
      const file = new PdfFile(await loadPdfium(), readFileSync(sharedPath("corpus", name)), password);
      const pageCount = file.pdfium.api.FPDF_GetPageCount(file.handle);
      for (let number = 1; number <= pageCount; number += Math.ceil(pageCount / MOST_PAGES)) {
        const source = loadPage(file, number);
        const sheet = readTextLayer(source);
        const unaccounted = sourceLetterCount(source) - sheet.glyphs.count - sum(Object.values(sheet.excluded));
        const lost = lostCharacters(sheet, layOut(sheet, { pageNumber: number, lines: false }));
        if (unaccounted > 0) faults.push(`${name} page ${number}: ${unaccounted} never reached the sheet`);
        if (lost) faults.push(`${name} page ${number}: layout lost ${lost.slice(0, 40)}`);
        file.pdfium.api.FPDF_ClosePage(source.handle);
      }
      file.close();
    }
    expect(names.length).toBeGreaterThan(400);
    expect(faults).toEqual([]);
  });
});
