import { type Box, boxAround, centreX, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { median, sum } from "../../document/numbers.ts";
import type { TextLine } from "../layout/text.ts";
import type { Row } from "./display-rows.ts";

/** Where a row stands in its column of text, in ems. */
export interface Place {
  indent: number;
  centred: boolean;
  /** The room above and below it, beyond what the lines of a paragraph have between them. */
  above: number;
  below: number;
}

/** A column's edges are those of this many of the nearest rows of text. */
const NEIGHBOURS = 5;

/** The words of three letters or more, counting each ideograph as one. */
export function wordCount({ words }: TextLine): number {
  let count = 0;
  for (const { text } of words) {
    if (text >= "\u2e80" && text < "\ud800") count += text.length;
    else if (/^[a-zA-ZÀ-ɏЀ-ӿ][a-zÀ-ɏЀ-ӿ]{2}/.test(text)) count++;
  }
  return count;
}

const isRunningText = (row: Row): boolean => widthOf(row) > 9 * row.size && sum(row.lines.map(wordCount)) >= 3;

/** The running text of a page, against which its displays stand out. */
export class Columns {
  readonly #rows: readonly Row[];
  readonly #texts: Row[];
  /** The usual room between the lines of a paragraph, in points. */
  readonly leading: number;

  constructor(rows: readonly Row[]) {
    const texts = rows.filter(isRunningText);
    const gaps = texts.slice(1).map((row, at) => row.top - texts[at].bottom);
    this.#rows = rows;
    this.#texts = texts;
    this.leading = median(gaps.filter((gap, at) => gap > -0.5 * texts[at].size && gap < 1.5 * texts[at].size)) || 0;
  }

  /** Of the row at `at`, whose ink without its number is `box`. Undefined if no text is above or below it. */
  placeOf(at: number, box: Box): Place | undefined {
    const row = this.#rows[at];
    const near = this.#texts
      .filter((text) => text !== row && overlapX(text, box) > 0 && overlapY(text, box) < 0)
      .sort((a, b) => overlapY(b, box) - overlapY(a, box))
      .slice(0, NEIGHBOURS);
    if (near.length === 0) return undefined;
    const column = boxAround(near);
    const roomTo = (other: Row | undefined): number =>
      other && overlapX(other, column) > 0 ? (-overlapY(other, row) - this.leading) / row.size : Infinity;
    return {
      indent: (box.left - column.left) / row.size,
      centred: Math.abs(centreX(box) - centreX(column)) < 0.8 * row.size,
      above: roomTo(this.#rows[at - 1]),
      below: roomTo(this.#rows[at + 1]),
    };
  }
}
