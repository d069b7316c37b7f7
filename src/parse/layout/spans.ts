import type { Content, Span } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { linesOfWords } from "./lines.ts";
import { lineText, type TextLine, type TextWord } from "./text.ts";

/** The text of consecutive lines as it is read. */
export function spansOf(_sheet: Sheet, lines: readonly TextLine[]): Span[] {
  return [{ text: lines.map(lineText).join(" ") }];
}

/** What the given words say, in any order, as a table's cell holds it. */
export function contentsOf(sheet: Sheet, words: readonly TextWord[]): Content[] {
  if (words.length === 0) return [];
  return [{ kind: "paragraph", spans: spansOf(sheet, linesOfWords(sheet.glyphs, words)) }];
}
