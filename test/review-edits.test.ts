import * as fc from "fast-check";
import { expect, test } from "vitest";
import { saySame } from "../src/curate/review/sameness.ts";
import { asKind, contentOf, sourceOf } from "../src/curate/review/source.ts";
import { paragraph, textOf } from "../src/document/blocks.ts";
import { readMarkdown } from "../src/document/markdown/read.ts";
import type { Table } from "../src/document/model.ts";
import { tableOfRows } from "../src/document/tables.ts";
import { invalidity } from "../src/verify/validity.ts";
import { inserted, merged, removed, selectionOf, split } from "../web/review/grid-edits.ts";

test.each([
  "Plain, **bold** and $x^2$ at 5 < 6 \\* 7, H<sub>2</sub>O",
  "1\\. Not a list  \n\\# nor a heading",
  "**Bold** first, for \\$5 or \\$6",
  "## 2.1 Methods",
  "$$\\frac{a}{b} \\tag{3}$$",
  "1. One\n   - inner *item*\n2. Two",
  '<table><tr><th colspan="2">A</th></tr><tr><td>$x$</td><td>1<br>2</td></tr></table>',
])("what is typed for a block reads back as that block: %s", (markdown) => {
  const [block] = readMarkdown(markdown);
  expect(contentOf(block.kind, sourceOf(block))).toEqual(block);
});

test("typed text that looks like a block's markup stays text, and a change of kind keeps the words", () => {
  expect(textOf(contentOf("heading", "1. Introduction"))).toBe("1. Introduction");
  const list = asKind("list", [paragraph("(a) first\n(b) second")]);
  expect(list).toMatchObject({ items: [{ marker: "(a)" }, { marker: "(b)" }] });
  expect(textOf(asKind("paragraph", [list]))).toBe("(a) first\n(b) second");
});

test("labels differ by a sign, a script or a cell, and not by notation", () => {
  const same = (a: string, b: string) => saySame(readMarkdown(a), readMarkdown(b));
  const table = (cells: string) => `<table><tr>${cells}</tr></table>`;
  expect([same("**Net** loss", "Net  loss"), same("$$x^2$$", "$$x^{2}$$")]).toEqual([true, true]);
  expect([same("by -1.5", "by 1.5"), same("$$x^2$$", "$$x_2$$"), same("1.5", "15")]).not.toContain(true);
  expect(same(table("<td>1</td><td>2</td>"), table("<td>12</td>"))).toBe(false);
});

test("any run of merges, splits and insertions leaves a valid grid with all its text", async () => {
  const place = fc.record({ row: fc.nat(4), column: fc.nat(4) });
  const step = fc.tuple(fc.constantFrom("merge", "split", "row", "column"), place, place);
  const letters = (table: Table) => [...textOf(table).replace(/\s/g, "")].sort().join("");
  await fc.assert(
    fc.property(fc.array(step, { maxLength: 8 }), (steps) => {
      let table = tableOfRows(
        ["abc", "def", "ghi"].map((row) => [...row].map((text) => ({ blocks: [paragraph(text)] }))),
      );
      for (const [edit, from, to] of steps) {
        const selection = selectionOf(table, from, to);
        if (edit === "merge") table = merged(table, selection);
        else if (edit === "split") table = split(table, selection);
        else {
          const at = edit === "row" ? selection.bottom : selection.left;
          const grown = inserted(table, edit, at);
          expect(grown.rows + grown.columns).toBe(table.rows + table.columns + 1);
          expect(removed(grown, edit, at, at + 1).cells).toEqual(table.cells);
          table = grown;
        }
        expect([invalidity([table]), letters(table)]).toEqual([undefined, "abcdefghi"]);
      }
    }),
  );
});
