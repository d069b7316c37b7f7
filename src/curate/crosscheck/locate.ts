import { maxBy } from "../../document/collections.ts";
import { holdsCentre } from "../../document/geometry.ts";
import type { Table } from "../../document/model.ts";
import { distancesByEnd, levenshtein } from "../../score/metrics/levenshtein.ts";
import { faultsBetween } from "./faults.ts";
import { significantText } from "./significant.ts";
import type { Element, Stretch, Witness } from "./witness.ts";

/** A stretch that differs from an element by more than this share is another piece of text. */
const MOST_DIFFERENCE = 0.4;

/** An element shorter than this occurs by chance inside others, so it must stand by itself. */
const LEAST_DISTINCTIVE = 12;

/** The end of a stretch that reaches into another block must match this well to belong to it. */
const LEAST_MATCHED = 0.6;

/** Marks a character that an element has taken. */
const TAKEN = 0;

function unitsOf(text: string): Int32Array {
  return Int32Array.from({ length: text.length }, (_, at) => text.charCodeAt(at));
}

/** A witness's text, of which each character can be taken by one element. */
class Ground {
  readonly #free: Int32Array;
  readonly #edges: Uint8Array;
  readonly #text: string;

  constructor({ text, elements }: Witness) {
    this.#text = text;
    this.#free = unitsOf(text);
    this.#edges = new Uint8Array(text.length + 1);
    for (const { start, end } of elements) [this.#edges[start], this.#edges[end]] = [1, 1];
  }

  /** Takes the nearest reading of `text`; among equals, one that stands by itself, then the closest to `expected`. */
  take(text: string, expected: number): Stretch | undefined {
    const found = this.#onlyCopy(text) ?? this.#nearest(text, expected);
    if (found) this.#free.fill(TAKEN, found.start, found.end);
    return found;
  }

  /** A stretch with the untaken rest of the blocks that it lies in: words that the element lacks at its ends. */
  widened({ start, end }: Stretch): Stretch {
    const wide = { start, end };
    while (!this.#edges[wide.start] && this.#free[wide.start - 1] !== TAKEN) wide.start--;
    while (!this.#edges[wide.end] && this.#free[wide.end] !== TAKEN) wide.end++;
    return wide;
  }

  #onlyCopy(text: string): Stretch | undefined {
    const start = text.length < 2 * LEAST_DISTINCTIVE ? -1 : this.#text.indexOf(text);
    if (start < 0 || this.#text.includes(text, start + 1)) return undefined;
    return this.#free.subarray(start, start + text.length).includes(TAKEN)
      ? undefined
      : { start, end: start + text.length };
  }

  #nearest(text: string, expected: number): Stretch | undefined {
    const pattern = unitsOf(text);
    const distances = distancesByEnd(pattern, this.#free, "anywhere");
    const least = distances.reduce((a, b) => Math.min(a, b));
    if (least > MOST_DIFFERENCE * text.length) return undefined;
    const isBreak = (at: number): number =>
      Number(this.#edges[at] || this.#free[at] === TAKEN || this.#free[at - 1] === TAKEN);
    const ends = [...distances.keys()].filter((end) => distances[end] === least);
    const end = maxBy(
      ends,
      (at) => isBreak(at) + isBreak(at - text.length) - Math.abs(at - text.length - expected) / distances.length,
    ) as number;
    const before = this.#free.slice(Math.max(0, end - text.length - least), end).reverse();
    const start = end - distancesByEnd(pattern.reverse(), before, "start").lastIndexOf(least);
    return this.#withoutOverhangs(pattern.reverse(), { start, end });
  }

  /** A line that the witness lacks is cheaper to match with its neighbour's letters than with none. This gives them back. */
  #withoutOverhangs(pattern: Int32Array, stretch: Stretch): Stretch {
    const distance = ({ start, end }: Stretch): number => levenshtein(pattern, this.#free.subarray(start, end));
    const edges = Array.from(
      { length: Math.max(0, stretch.end - stretch.start - 1) },
      (_, n) => stretch.start + 1 + n,
    ).filter((at) => this.#edges[at]);
    if (edges.length === 0) return stretch;
    const whole = distance(stretch);
    const shorter = [
      { ...stretch, start: edges[0] },
      { ...stretch, end: edges[edges.length - 1] },
    ].find((part) => distance(part) - whole < LEAST_MATCHED * (stretch.end - stretch.start - (part.end - part.start)));
    return shorter ? this.#withoutOverhangs(pattern, shorter) : stretch;
  }
}

/** Where the element should start, going by the nearest one before it that has been found. */
function expectedStart(index: number, elements: readonly Element[], found: ReadonlyMap<Element, Stretch>): number {
  const earlier = elements.slice(0, index).findLast((element) => found.has(element));
  return elements[index].start + (earlier ? (found.get(earlier) as Stretch).end - earlier.end : 0);
}

/** A table as a witness with word boxes reads it, cell by cell, whatever it made of the grid. */
function readByCells(table: Table, witness: Witness): string | undefined {
  const words = witness.page.blocks.flatMap((block) => block.lines ?? []).flatMap((line) => line.words ?? []);
  const inside = words.filter((word) => table.region && holdsCentre(table.region, word.region));
  if (inside.length === 0 || !table.cells.every((cell) => cell.region || cell.blocks.length === 0)) return undefined;
  const cells = table.cells.map(({ region }) => inside.filter((word) => region && holdsCentre(region, word.region)));
  return significantText(cells.map((held) => ({ kind: "paragraph", spans: held.map(({ text }) => ({ text })) })));
}

/** The witness's blocks that lie in a table which it read in another order. */
function stretchOver(table: Table, witness: Witness): Stretch | undefined {
  const inside = witness.elements.filter(
    ({ block }) => table.region && block.region && holdsCentre(table.region, block.region),
  );
  return inside.length > 0 ? { start: inside[0].start, end: inside[inside.length - 1].end } : undefined;
}

function place(element: Element, witness: Witness, found: Stretch | undefined, wide: Stretch | undefined): void {
  const { block, text } = element;
  const stretch = found ?? (block.kind === "table" ? stretchOver(block, witness) : undefined);
  if (!stretch) return;
  const theirs = wide && witness.text.slice(wide.start, wide.end);
  if (theirs && text.length < LEAST_DISTINCTIVE && theirs.length > text.length + LEAST_DISTINCTIVE) return;
  const byCells = block.kind === "table" && theirs !== text ? readByCells(block, witness) : undefined;
  const readings = [theirs, byCells]
    .filter((reading) => reading !== undefined)
    .map((reading) => faultsBetween(text, reading));
  const within = witness.elements.filter(
    ({ start, end }) => Math.min(end, stretch.end) > Math.max(start, stretch.start),
  );
  const faults = maxBy(readings, ({ length }) => -length) ?? faultsBetween(text, "");
  element.places.set(witness, { ...stretch, within, faults });
}

/** Finds each element of `ours` in `theirs`, the longest first, however either cut or ordered its blocks. */
export function locate(ours: Witness, theirs: Witness): void {
  const ground = new Ground(theirs);
  const found = new Map<Element, Stretch>();
  const elements = ours.elements.filter(({ text }) => text);
  for (const [index, element] of [...elements.entries()].sort(([, a], [, b]) => b.text.length - a.text.length)) {
    const stretch = ground.take(element.text, expectedStart(index, elements, found));
    if (stretch) found.set(element, stretch);
  }
  for (const element of elements) {
    const stretch = found.get(element);
    place(element, theirs, stretch, stretch && ground.widened(stretch));
  }
}
