/** The reference's multi-granularity matching of formulas: several complete matchings are built and the best is kept. */
import { sum } from "../../../document/numbers.ts";
import { assign } from "../../match/assignment.ts";
import { withArgumentsAsArrays } from "./cases.ts";
import { type Element, isInline, withinLimits } from "./element.ts";
import { alignments, TIE } from "./formula-alignment.ts";
import { splitIntoLines, stacked } from "./formula-lines.ts";
import { nedMatrix, quickMatch } from "./quick-match.ts";
import { type Items, joined, type PredictedItem, type Row, rowOf, type TruthItem } from "./rows.ts";
import type { Ruler } from "./ruler.ts";

const MAX_PARTITIONED_LINES = 8;
const MAX_PARTITIONS = 128;
/** The reference pads its assignment to a square, which only settles ties and takes cubic time. */
const MAX_PADDED = 400;

/** A predicted formula or some of its lines. */
interface Part extends Element {
  whole: number;
}

interface Matching {
  rows: Row[];
  /** What the rows' indices are looked up in. */
  parts: readonly Part[];
}

const byPlace = (a: Element, b: Element): number =>
  a.start - b.start || Number(isInline(a)) - Number(isInline(b)) || a.end - b.end;

export function inlineLast<E extends Element>(elements: readonly E[]): E[] {
  return elements.toSorted((a, b) => Number(isInline(a)) - Number(isInline(b)) || a.start - b.start);
}

export class FormulaMatcher {
  readonly #lines: readonly TruthItem[];
  readonly #items: Items;
  readonly #ruler: Ruler;

  constructor(lines: readonly TruthItem[], items: Items, ruler: Ruler) {
    this.#lines = lines;
    this.#items = items;
    this.#ruler = ruler;
  }

  /** A row for each line. `pageRows` are the formulas' rows from the match of the whole page. */
  match(elements: readonly Element[], pageRows: Row[]): Row[] {
    if (this.#lines.length === 0) return [];
    const formulas = ["formula", "rescue"]
      .flatMap((kind) => elements.filter((element) => element.kind === kind))
      .map((element, whole): Part => ({ ...element, kind: "formula", whole }));
    const rewritten = formulas.map((formula) => ({ ...formula, content: withArgumentsAsArrays(formula.content) }));
    const rewrites = rewritten.filter(({ content }, index) => content !== formulas[index].content).length;
    const ranked = [
      ...this.#ranked(
        [{ rows: pageRows, parts: formulas.toSorted(byPlace) }, ...this.#matchings(formulas)],
        formulas.length,
        0,
      ),
      ...(rewrites > 0 ? this.#ranked(this.#matchings(rewritten), formulas.length, rewrites) : []),
    ];
    return ranked.reduce((best, other) => (comesFirst(other.rank, best.rank) ? other : best)).rows;
  }

  #matchings(formulas: readonly Part[]): Matching[] {
    const wholes = formulas.toSorted(byPlace);
    const lines = wholes.map(splitIntoLines);
    const split = lines.flat();
    return [
      { rows: quickMatch(this.#lines, this.#items.ofPrediction(inlineLast(formulas)), this.#ruler), parts: wholes },
      this.#assigned(wholes),
      ...this.#aligned(wholes),
      ...partitions(wholes, lines).map((parts) => this.#assigned(parts.toSorted(byPlace))),
      ...(split.length > wholes.length ? this.#aligned(withinLimits(split)) : []),
    ];
  }

  #assigned(parts: readonly Part[]): Matching {
    const predictions = this.#items.ofPrediction(parts);
    const costs = nedMatrix(this.#lines, predictions, this.#ruler);
    const partners = new Map(assign(costs.length + predictions.length <= MAX_PADDED ? padded(costs) : costs));
    const rows = this.#lines.map((line) => this.#row(line, [predictions[partners.get(line.index) ?? -1] ?? []].flat()));
    return { rows, parts };
  }

  #aligned(parts: readonly Part[]): Matching[] {
    const found = alignments(
      this.#lines,
      this.#items.ofPrediction(parts),
      ({ index }) => parts[index].whole,
      this.#ruler,
    );
    return found.map((partners) => ({ rows: this.#lines.map((line) => this.#row(line, partners[line.index])), parts }));
  }

  #row(line: TruthItem, members: readonly PredictedItem[]): Row {
    const { raw, normal } = joined(members, " ");
    const prediction = { raw: members.length > 1 ? stacked(members.map((member) => member.raw)) : raw, normal };
    return { ...rowOf([line], members, this.#ruler.ned(line.normal, normal)), prediction };
  }

  /** Leaves out matchings in which a line has no row of its own, or is paired with text. */
  #ranked(matchings: readonly Matching[], formulas: number, rewrites: number): { rows: Row[]; rank: number[] }[] {
    const isOwn = ({ blocks, element }: Row): boolean => blocks.length === 1 && element?.kind !== "text";
    return matchings
      .filter(({ rows }) => rows.length === this.#lines.length && rows.every(isOwn))
      .map(({ rows, parts }) => {
        const paired = rows
          .filter(({ element }) => element)
          .map(({ truth, prediction }) => this.#ruler.compare(truth.normal, prediction.normal));
        const used = new Set(rows.flatMap(({ indices }) => indices.flatMap((index) => parts[index]?.whole ?? [])));
        const weighted =
          sum(paired.map(({ distance }) => distance)) / Math.max(1, sum(paired.map(({ length }) => length)));
        return {
          rows,
          rank: [sum(rows.map(({ edit }) => edit)), weighted, formulas - used.size, -rewrites, -paired.length],
        };
      });
  }
}

function comesFirst(rank: readonly number[], other: readonly number[]): boolean {
  const decisive = rank.findIndex((value, index) => Math.abs(value - other[index]) > TIE);
  return decisive >= 0 && rank[decisive] < other[decisive];
}

/** Leaving a line or a prediction unmatched costs 1. */
function padded(costs: readonly number[][]): number[][] {
  const [lines, predictions] = [costs.length, costs[0].length];
  const filled = (length: number, value: number): number[] => new Array<number>(length).fill(value);
  const spare = [...filled(predictions, 1), ...filled(lines, 0)];
  return [...costs.map((row) => [...row, ...filled(lines, 1)]), ...new Array<number[]>(predictions).fill(spare)];
}

/** Every way to cut the page's formulas into consecutive groups of lines; none if there are too many, or only one. */
function partitions(wholes: readonly Part[], lines: readonly Part[][]): Part[][] {
  const cuttable = lines.map(({ length }) => length > 1 && length <= MAX_PARTITIONED_LINES);
  const total = 2 ** sum(lines.map(({ length }, index) => (cuttable[index] ? length - 1 : 0)));
  if (total === 1 || total > MAX_PARTITIONS) return [];
  const choices = lines.flatMap((own, index) => (cuttable[index] ? [cuttings(own)] : []));
  const combinations = choices.reduce((heads, ways) => heads.flatMap((head) => ways.map((way) => [...head, ...way])));
  const uncut = wholes.filter((_, index) => !cuttable[index]);
  return combinations.map((parts) => [...uncut, ...parts]);
}

function cuttings(lines: readonly Part[]): Part[][] {
  return Array.from({ length: 2 ** (lines.length - 1) }, (_, cuts) => {
    const groups: Part[][] = [[]];
    for (const [index, line] of lines.entries()) {
      groups[groups.length - 1].push(line);
      if (cuts & (1 << index)) groups.push([]);
    }
    return groups.map((group): Part => {
      const [first, last] = [group[0], group[group.length - 1]];
      const content = `\\[${stacked(group.map((line) => line.content))}\\]`;
      return first === last
        ? first
        : { kind: "formula", start: first.start, end: last.end, content, whole: first.whole };
    });
  });
}
