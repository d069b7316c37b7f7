import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { describeShared, sharedPath } from "../../test/support/shared.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import { parseText } from "./text-parser.fixture.ts";

describeShared("awkward files", () => {
  test.each([
    ["a form's fields are read across", "awkward/form-filled", "First Name Alice\n\nLast Name\n\nBirthday"],
    ["a table's section title has its own row", "awkward/rotated-wide-table", "Subtotal, appropriated programs</td>"],
    [
      "a scanned patent's columns are not joined at a line number",
      "olmocr-bench/multi_column/pdfs/0b2e551bbc33b030f810311118e2088d7ae3_page_12_pg1",
      "located in the hard segments, where the cross-links are the reaction product of unsaturated bonds",
    ],
  ])("%s", async (_, name, expected) => {
    const document = await parseText(readFileSync(sharedPath("corpus", `${name}.pdf`)));
    expect(toMarkdown(document, { plain: true })).toContain(expected);
  });
});
