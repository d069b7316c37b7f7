import type { DropReason, Quotation } from "../../corpus/pair.ts";
import { spansText } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import {
  type Box,
  boxAround,
  centreX,
  centreY,
  heightOf,
  holdsCentre,
  overlapX,
  overlapY,
  widthOf,
} from "../../document/geometry.ts";
import type { Line, Span, Word } from "../../document/model.ts";
import { joinSpans } from "../../document/spans.ts";
import { amountIn } from "./amounts.ts";
import type { Datum } from "./calculate.ts";
import { isName } from "./grid.ts";
import { cutApart, Passage, spellingOf } from "./passage.ts";

/** A value of a chart, as a generator cites it. */
export interface Point {
  label: string;
  value: string;
}

/** Words that are printed together. */
interface Label {
  passage: Passage;
  region: Box;
}

/** Words further apart than this, in their own heights, are separate labels. A word space is about a third. */
const LABEL_GAP = 0.7;

/** This many numbers in line, at even steps, are the marks of an axis. */
const FEWEST_MARKS = 3;

/** A figure with more labels than this is a map or a misread page. */
const MOST_LABELS = 400;

const regionOf = ({ places }: Quotation): Box => boxAround(places.map(({ region }) => region));

const areLevel = (a: Box, b: Box): boolean => Math.abs(centreY(a) - centreY(b)) < heightOf(b) / 2;

/** `42`, `Cash 22%` and `现金22%` do, but not `2021`, `Q3` or `3月`. */
function endsInQuantity({ passage: { text } }: Label): boolean {
  const end = /(?:^|[\s\p{sc=Han}])([^\s\p{sc=Han}]+\p{sc=Han}*)$/u.exec(text)?.[1] ?? "";
  return amountIn(end) !== undefined && !isName(end);
}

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

function labelOf(words: Word[], page: number): Label {
  const text = spansText(words.reduce<Span[]>((spans, word) => joinSpans(spans, [{ text: word.text }]), []));
  const region = boxAround(words.map((word) => word.region));
  return { region, passage: new Passage([{ page, text, lines: [{ text, region, words }] }]) };
}

function riseEvenly(labels: readonly Label[]): boolean {
  const values = labels.map(({ passage }) => amountIn(passage.text)?.value ?? 0).sort((a, b) => a - b);
  const step = values[1] - values[0];
  const isEven = (value: number, at: number): boolean => Math.abs(value - values[0] - at * step) < step / 100;
  return values.length >= FEWEST_MARKS && values.every(isEven);
}

function axisMarks(labels: readonly Label[]): Label[] {
  const numbers = labels.filter(({ passage }) => amountIn(passage.text));
  return numbers.filter(
    ({ region }) =>
      riseEvenly(numbers.filter((other) => overlapX(other.region, region) > 0)) ||
      riseEvenly(numbers.filter((other) => areLevel(other.region, region))),
  );
}

export function listedLabel(text: string, x: number, y: number): string {
  return `(${x}, ${y}) ${text}`;
}

/** What is printed in a chart. A value that must be read off an axis cannot be checked, and so is never an answer. */
export class Chart {
  readonly #labels: Label[];
  /** The labels that hold a number and are no marks of an axis. */
  readonly #values: Label[];
  readonly #words: Box[];
  readonly #region: Box;

  constructor({ lines, region }: { lines: readonly Required<Line>[]; region: Box }, page: number, aspect: number) {
    const groups = lines.flatMap(({ words }) => groupsIn(words, aspect));
    this.#region = region;
    this.#labels = groups.length > MOST_LABELS ? [] : groups.map((words) => labelOf(words, page));
    this.#words = groups.flat().flatMap((word) => cutApart(word).map((part) => part.region));
    const marks = new Set(axisMarks(this.#labels));
    this.#values = this.#labels.filter((label) => /\d/.test(label.passage.text) && !marks.has(label));
  }

  get printsValues(): boolean {
    return this.#values.length >= 2;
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
      const names = found(label, this.#labels);
      const pairings = (amountIn(value) ? found(value, this.#values) : []).flatMap((printed) =>
        names
          .filter((name) => this.#belongs(regionOf(printed), regionOf(name)))
          .map((name) => ({ value: printed, names: [name] })),
      );
      return pairings.slice(0, 1);
    });
    return data.length === points.length ? data : "value-not-found";
  }

  #belongs(value: Box, label: Box): boolean {
    return areLevel(value, label) ? this.#isBeside(value, label) : this.#isAboveOrBelow(value, label);
  }

  /** At a level bar or in a legend, the value is the next thing after its label or, with nothing there, before it. */
  #isBeside(value: Box, label: Box): boolean {
    const row = this.#words.filter((word) => areLevel(word, label) && !holdsCentre(label, word));
    const after = row.filter((word) => centreX(word) > label.right);
    const next = maxBy(after.length > 0 ? after : row, (word) => overlapX(word, label));
    return next !== undefined && holdsCentre(value, next);
  }

  /** Under upright bars and lines the labels form a row, and each has what is within half a step. On a pie they touch. */
  #isAboveOrBelow(value: Box, label: Box): boolean {
    const level = this.#labels.filter(({ region }) => areLevel(region, label));
    const hasValueBeside = level.some((other) => this.#values.includes(other) && endsInQuantity(other));
    const distance = (box: Box): number => Math.abs(centreX(box) - centreX(label));
    const steps = level.flatMap(({ region }) => (holdsCentre(region, label) ? [] : distance(region)));
    if (hasValueBeside) return false;
    if (steps.length > 0) return distance(value) < Math.min(...steps) / 2;
    return overlapX(value, label) > 0 && overlapY(value, label) > -heightOf(label);
  }
}

/** A label that is the text exactly is meant rather than one that holds it, such as the title. */
function found(text: string, labels: readonly Label[]): Quotation[] {
  const exact = labels.filter(({ passage }) => spellingOf(passage.text) === spellingOf(text));
  return (exact.length > 0 ? exact : labels).flatMap(({ passage }) =>
    passage.find(text).map((range) => passage.quote(range)),
  );
}
