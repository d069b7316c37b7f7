import { holdsCentre, widthOf } from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { COLUMN_EM } from "./gutters.ts";
import { type Found, glyphCount, type TextLine } from "./text.ts";

/** The lines of a justified column are within this many ems of each other, and flush to within the second figure. */
const PITCH_EM = 1.5;
const FLUSH_EM = 0.8;
/** A table's own text column is narrower than this share of it. */
const WIDEST_COLUMN = 0.85;
/** A label stands within this many ems of its entry. It takes so many, and such a share of a column, to show labels. */
const LABELS = { em: 2.5, fewest: 4, share: 0.7 };

/** Whether a grid that was found among recognised lines is better read otherwise. */
export function isFalseTable(sheet: Sheet, table: Found<Table>, lines: readonly TextLine[]): boolean {
  return (
    sheet.approximate && (liesOnItsSide(sheet, table) || isSliceOfColumn(table, lines) || endsInLabels(table, lines))
  );
}

/** Its rows would be taken for columns. It is found again when the text of its direction is laid out. */
function liesOnItsSide({ glyphs }: Sheet, { words }: Found<Table>): boolean {
  return 2 * glyphCount(words.filter((word) => glyphs.turn[word.start] !== 0)) > glyphCount(words);
}

/** Some lines of a justified column, which runs on above or below them, with the dates or numbers in its margin. */
function isSliceOfColumn({ box }: Found<Table>, lines: readonly TextLine[]): boolean {
  const wide = lines.filter((line) => widthOf(line) > COLUMN_EM * line.size);
  const outside = wide.filter((line) => !holdsCentre(box, line));
  const neighbour = (line: TextLine, side: number): TextLine | undefined =>
    outside.find((other) => {
      const pitch = (side * (other.baseline - line.baseline)) / line.size;
      const drift = Math.max(Math.abs(other.left - line.left), Math.abs(other.right - line.right)) / line.size;
      return pitch > 0.5 && pitch < PITCH_EM && drift < FLUSH_EM;
    });
  const runsOn = (line: TextLine, side: number): boolean => {
    const next = neighbour(line, side);
    return next !== undefined && neighbour(next, side) !== undefined;
  };
  return wide.some(
    (line) =>
      holdsCentre(box, line) && widthOf(line) < WIDEST_COLUMN * widthOf(box) && (runsOn(line, -1) || runsOn(line, 1)),
  );
}

/** Its last column holds the dates or numbers of the entries beside it, each of which starts a sentence. */
function endsInLabels({ box }: Found<Table>, lines: readonly TextLine[]): boolean {
  const last = lines.filter((line) => holdsCentre(box, line) && box.right - line.right < LABELS.em * line.size);
  const entries = lines.filter(
    (line) => line.left > box.right - line.size && /^\p{Lu}\p{Ll}/u.test(line.words[0].text),
  );
  const leads = (label: TextLine): boolean =>
    entries.some(
      (entry) =>
        entry.left - label.right < LABELS.em * label.size &&
        entry.left > label.right &&
        Math.abs(entry.baseline - label.baseline) < 0.4 * label.size,
    );
  return last.filter(leads).length >= Math.max(LABELS.fewest, LABELS.share * last.length);
}
