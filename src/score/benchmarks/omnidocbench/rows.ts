import type { Element } from "./element.ts";
import { normalisedFormula, normalisedText } from "./normalise.ts";
import { normalisedTable } from "./normalise-table.ts";
import { FORMULA, TABLE, type TruthBlock } from "./truth.ts";

/** One side of a comparison, as written and as compared. */
export interface Side {
  raw: string;
  normal: string;
}

/** A block or an element that did not normalise to nothing. */
export interface Item<Source> extends Side {
  index: number;
  /** Quirk: what stood at this index before the empty ones were dropped. Order, offset and attributes come from it. */
  source: Source;
}

export interface TruthItem extends Item<TruthBlock> {
  category: string;
}

export type PredictedItem = Item<Element>;

/** Blocks of the truth, and the elements that were matched to them. */
export interface Row {
  category: string;
  blocks: TruthBlock[];
  truth: Side;
  prediction: Side;
  /** Of the predicted items; none for a block that nothing matched. */
  indices: number[];
  /** The first of them. */
  element: Element | undefined;
  /** The NED as matching saw it; scores are measured afresh. */
  edit: number;
}

export const NOTHING: Side = { raw: "", normal: "" };

const NORMALISERS = {
  text: normalisedText,
  formula: normalisedFormula,
  rescue: normalisedFormula,
  table: normalisedTable,
};

/** Normalises each string once for a page. */
export class Items {
  readonly #known = new Map<string, string>();

  #side(kind: Element["kind"], raw: string): Side {
    const key = kind + raw;
    const normal = this.#known.getOrInsertComputed(key, () => NORMALISERS[kind](raw));
    return { raw, normal };
  }

  sideOf({ category, content }: TruthBlock): Side {
    return this.#side(category === FORMULA ? "formula" : category === TABLE ? "table" : "text", content);
  }

  ofTruth(blocks: readonly TruthBlock[]): TruthItem[] {
    return blocks
      .map((block) => ({ category: block.category, ...this.sideOf(block) }))
      .filter(({ normal }) => normal)
      .map((item, index) => ({ ...item, index, source: blocks[index] }));
  }

  ofPrediction(elements: readonly Element[]): PredictedItem[] {
    return elements
      .map(({ kind, content }) => this.#side(kind, content))
      .filter(({ normal }) => normal)
      .map(({ raw, normal }, index) => ({ raw, normal, index, source: elements[index] }));
  }
}

export function joined(sides: readonly Side[], separator = ""): Side {
  if (sides.length === 1) return sides[0];
  return { raw: sides.map(({ raw }) => raw).join(""), normal: sides.map(({ normal }) => normal).join(separator) };
}

export function rowOf(truths: readonly TruthItem[], predictions: readonly PredictedItem[], edit: number): Row {
  const votes = truths.map(({ category }) => truths.filter((other) => other.category === category).length);
  return {
    category: truths[votes.indexOf(Math.max(...votes))].category,
    blocks: truths.map(({ source }) => source),
    truth: joined(truths),
    prediction: joined(predictions),
    indices: predictions.map(({ index }) => index),
    element: predictions[0]?.source,
    edit,
  };
}
