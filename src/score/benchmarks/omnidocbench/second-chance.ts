/** Corrections to the rows of the quick match. */
import { INLINE_MATHS, replaceEnclosed } from "./delimited.ts";
import type { Element } from "./element.ts";
import { normalisedFormula, normalisedText, unwrapped, withPlainMaths } from "./normalise.ts";
import type { Row, Side } from "./rows.ts";
import type { Ruler } from "./ruler.ts";
import { FORMULA } from "./truth.ts";

/** A row further apart than this is looked at again, and replaced by a span that is better by more than the gain. */
const POOR = 0.45;
const MIN_GAIN = 0.2;
const MIN_BLOCK_LENGTH = 80;
/** How many places from the row's own elements a span may lie. */
const REACH = 8;
const LIMITS = { prose: { span: 4, edit: 0.35 }, maths: { span: 8, edit: 0.45 } };

const asText = (raw: string, isFormula: boolean): string => withPlainMaths(isFormula ? unwrapped(raw) : raw);

/** A row that pairs a formula with text compares both as text. */
export function comparedAsText(row: Row, ruler: Ruler): Row {
  const predictedFormula = row.element?.kind === "formula" && row.element.origin !== "rescued";
  if (!row.element || predictedFormula === (row.category === FORMULA)) return row;
  const side = (raw: string): Side => ({ raw, normal: normalisedText(raw) });
  const truth = side(asText(row.truth.raw, !predictedFormula));
  const prediction = side(asText(row.prediction.raw, predictedFormula));
  return { ...row, truth, prediction, edit: ruler.ned(truth.normal, prediction.normal) };
}

function hasMaths(text: string): boolean {
  return (
    /\$[^$]+\$|\\\([^)]*\\\)|\\(?:frac|sum|int|sqrt|left|right)/.test(text) || (/[_^]/.test(text) && /[$\\]/.test(text))
  );
}

function deservesAnother({ category, edit, truth }: Row, ruler: Ruler): boolean {
  if (edit <= POOR) return false;
  return (
    category === "title" ||
    (category === "text_block" && (ruler.length(truth.normal) >= MIN_BLOCK_LENGTH || hasMaths(truth.raw)))
  );
}

/** Quirk: a row's indices count split lines without the empty ones, and are used as places among the whole elements. */
function placesOf({ indices, element }: Row, elements: readonly Element[]): number[] {
  const places = indices.filter((index) => index < elements.length);
  if (places.length > 0 || !element) return places;
  return elements.flatMap(({ start, end }, place) => (start <= element.start && element.start <= end ? place : []));
}

/** Gives poorly matched titles, long paragraphs and paragraphs with maths a better span of unused elements. */
export function withSecondChances(rows: readonly Row[], elements: readonly Element[], ruler: Ruler): Row[] {
  const poor = rows.filter((row) => deservesAnother(row, ruler));
  if (poor.length === 0) return [...rows];
  const places = new Map(rows.map((row) => [row, placesOf(row, elements)]));
  const search = new SpanSearch(elements, ruler);
  const offers = poor.flatMap((row) => {
    const blocked = new Set(rows.flatMap((other) => (other === row ? [] : (places.get(other) ?? []))));
    const better = search.best(row, places.get(row) ?? [], blocked);
    return better ? { row, better } : [];
  });
  const taken = new Set<number>();
  const replaced = new Map<Row, Row>();
  for (const { row, better } of offers.sort((a, b) => b.row.edit - b.better.edit - (a.row.edit - a.better.edit))) {
    if (better.indices.some((place) => taken.has(place))) continue;
    for (const place of better.indices) taken.add(place);
    replaced.set(row, better);
  }
  return rows.map((row) => replaced.get(row) ?? row);
}

class SpanSearch {
  readonly #elements: readonly Element[];
  readonly #ruler: Ruler;
  readonly #texts: string[] = [];
  readonly #normals = new Map<string, string>();

  constructor(elements: readonly Element[], ruler: Ruler) {
    this.#elements = elements;
    this.#ruler = ruler;
  }

  /** The nearest span, then the shortest, then the closest to the row's own. */
  best(row: Row, own: readonly number[], blocked: ReadonlySet<number>): Row | undefined {
    const maths = hasMaths(row.truth.raw);
    const limits = maths ? LIMITS.maths : LIMITS.prose;
    const target = normalisedText(
      maths ? replaceEnclosed(row.truth.raw, INLINE_MATHS, normalisedFormula, "line") : withPlainMaths(row.truth.raw),
    );
    const first = Math.max(0, own.length > 0 ? own[0] - REACH : 0);
    const last = Math.min(this.#elements.length - 1, (own.at(-1) ?? Infinity) + REACH);
    const usable = (place: number): boolean =>
      place <= last && !blocked.has(place) && (maths || this.#elements[place].kind === "text");
    const spans: { start: number; end: number; normal: string; edit: number }[] = [];
    for (let start = first; start <= last && target; start++) {
      for (let end = start + 1, text = ""; end - start <= limits.span && usable(end - 1); end++) {
        text += this.#textAt(end - 1);
        const normal = this.#normalised(text);
        if (this.#ruler.isNear(target, normal, limits.edit + 1e-9))
          spans.push({ start, end, normal, edit: this.#ruler.ned(target, normal) });
      }
    }
    const away = (start: number): number => Math.abs(start - (own[0] ?? start));
    const [span] = spans.sort(
      (a, b) => a.edit - b.edit || a.end - a.start - (b.end - b.start) || away(a.start) - away(b.start),
    );
    if (!span || span.edit >= row.edit - MIN_GAIN) return undefined;
    const members = this.#elements.slice(span.start, span.end);
    const prediction = { raw: members.map(({ content }) => content).join(""), normal: span.normal };
    return {
      ...row,
      prediction,
      indices: members.map((_, offset) => span.start + offset),
      element: members[0],
      edit: span.edit,
    };
  }

  #textAt(place: number): string {
    const { content, kind } = this.#elements[place];
    this.#texts[place] ??= asText(content, kind === "formula");
    return this.#texts[place];
  }

  #normalised(text: string): string {
    return this.#normals.getOrInsertComputed(text, () => normalisedText(text));
  }
}
