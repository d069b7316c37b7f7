import type { DropReason, Quotation } from "../../corpus/pair.ts";
import { spansText } from "../../document/blocks.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import type { Line, Span, Word } from "../../document/model.ts";
import { joinSpans } from "../../document/spans.ts";
import { amountIn } from "./amounts.ts";
import type { Datum } from "./calculate.ts";
import { isName } from "./grid.ts";
import { Passage, spellingOf } from "./passage.ts";

/** A value of a chart, as a generator cites it. */
export interface Point {
  label: string;
  value: string;
}

/** Words further apart than this, in their own heights, are separate labels. A word space is about a third. */
const LABEL_GAP = 0.7;

const regionOf = ({ places }: Quotation): Box => boxAround(places.map(({ region }) => region));

/** A line's words in the groups that are printed together. `aspect` is the page's width over its height. */
function groupsIn(words: readonly Word[], aspect: number): Word[][] {
  const groups: Word[][] = [];
  for (const [at, word] of words.entries()) {
    const isNear = at > 0 && -overlapX(words[at - 1].region, word.region) * aspect < LABEL_GAP * heightOf(word.region);
    if (isNear) groups[groups.length - 1].push(word);
    else groups.push([word]);
  }
  return groups;
}

export function listedLabel(text: string, x: number, y: number): string {
  return `(${x}, ${y}) ${text}`;
}

/** What is printed in a chart. A value that must be read off an axis cannot be checked, and so is never an answer. */
export class Chart {
  readonly #labels: { passage: Passage; region: Box }[];
  readonly #region: Box;

  constructor({ lines, region }: { lines: readonly Required<Line>[]; region: Box }, page: number, aspect: number) {
    this.#region = region;
    this.#labels = lines
      .flatMap(({ words }) => groupsIn(words, aspect))
      .map((words) => {
        const text = spansText(words.reduce<Span[]>((spans, word) => joinSpans(spans, [{ text: word.text }]), []));
        const around = boxAround(words.map((word) => word.region));
        return { region: around, passage: new Passage([{ page, text, lines: [{ text, region: around, words }] }]) };
      });
  }

  get printsValues(): boolean {
    return this.#labels.filter(({ passage }) => /\d/.test(passage.text)).length >= 2;
  }

  /** The labels as a model is shown them, each after its place in hundredths of the chart's width and height. */
  list(): string {
    const whole = this.#region;
    const listed = this.#labels.map(({ passage, region }) => {
      const [x, y] = [(centreX(region) - whole.left) / widthOf(whole), (centreY(region) - whole.top) / heightOf(whole)];
      return listedLabel(passage.text, Math.round(100 * x), Math.round(100 * y));
    });
    return listed.join("\n");
  }

  /** The values that are printed at some labels, or why they cannot serve. */
  cited(points: readonly Point[]): Datum[] | DropReason {
    const data = points.flatMap(({ label, value }) => {
      const names = this.#find(label);
      const values = amountIn(value) ? this.#find(value) : [];
      const pairings = values.flatMap((found) =>
        names
          .filter((name) => this.#belongs(regionOf(found), regionOf(name)))
          .map((name) => ({ value: found, names: [name] })),
      );
      return pairings.slice(0, 1);
    });
    return data.length === points.length ? data : "value-not-found";
  }

  /** A label that is the text exactly is meant rather than one that holds it, such as the title. */
  #find(text: string): Quotation[] {
    const exact = this.#labels.filter(({ passage }) => spellingOf(passage.text) === spellingOf(text));
    return (exact.length > 0 ? exact : this.#labels).flatMap(({ passage }) =>
      passage.find(text).map((range) => passage.quote(range)),
    );
  }

  /**
   * Whether a value is a label's. Under upright bars and lines the labels form a row, and each has what is within half
   * a step of it, which leaves out the axis. Otherwise the value is the nearest thing in the label's row, or touches it.
   */
  #belongs(value: Box, label: Box): boolean {
    if (overlapX(value, label) > 0 && overlapY(value, label) > heightOf(label) / 2) return false;
    const inRow = (box: Box): boolean => Math.abs(centreY(box) - centreY(label)) < heightOf(label) / 2;
    const distance = (box: Box): number => Math.abs(centreX(box) - centreX(label));
    const others = this.#labels.filter(({ region }) => inRow(region) && overlapX(region, label) <= 0);
    const step = Math.min(...others.map(({ region }) => distance(region)));
    if (inRow(value))
      return !others.some(({ region }) => overlapX(region, value) <= 0 && distance(region) < distance(value));
    const hasValueBeside = others.some(({ passage }) => !isName(passage.text) && amountIn(passage.text));
    if (others.length > 0 && !hasValueBeside) return distance(value) < step / 2;
    return !hasValueBeside && overlapX(value, label) > 0 && overlapY(value, label) > -heightOf(label);
  }
}
