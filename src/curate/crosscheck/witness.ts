import { isFurniture } from "../../document/blocks.ts";
import type { Box } from "../../document/geometry.ts";
import type { Block, Channel, Page } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import type { Fault } from "./faults.ts";
import { significantText } from "./significant.ts";

/** One parser's answer about a page. */
export interface Reading {
  parser: string;
  page: Page;
  /** Where it was asked only about these regions. */
  regions?: Box[];
  /** Whether its blocks are another reading's, corrected at a second look. */
  mends?: true;
}

/** A reading as one run of significant text, so that how it cut its paragraphs does not matter. */
export interface Witness extends Reading {
  elements: Element[];
  text: string;
}

export interface Stretch {
  start: number;
  end: number;
}

/** Where another witness has an element, and how it differs there. */
export interface Place extends Stretch {
  /** That witness's elements which the stretch touches. */
  within: Element[];
  faults: Fault[];
}

/** A block, as a stretch of its witness's text. */
export interface Element extends Stretch {
  witness: Witness;
  block: Block;
  text: string;
  places: Map<Witness, Place>;
}

/** A block read with less confidence than this is not evidence of what the page says. */
export const LEGIBLE = 0.7;

/** Furniture and the words inside figures are on the page, but no part of its label. */
export function isAside(block: Block): boolean {
  return isFurniture(block) || block.kind === "figure";
}

/** Lists without boxes are taken item by item, so that one disputed item does not cost the rest. */
function piecesOf(block: Block): Block[] {
  return block.kind === "list" && !block.region ? block.items.map((item) => ({ ...block, items: [item] })) : [block];
}

export function witnessOf(reading: Reading): Witness {
  const witness: Witness = { ...reading, elements: [], text: "" };
  for (const block of reading.page.blocks.flatMap(piecesOf)) {
    const [text, start] = [significantText([block]), witness.text.length];
    witness.elements.push({ witness, block, text, start, end: start + text.length, places: new Map() });
    witness.text += text;
  }
  return witness;
}

/** An element's stretch in any witness, its own included. */
export function stretchIn(witness: Witness, element: Element): Stretch | undefined {
  return element.witness === witness ? element : element.places.get(witness);
}

/** The elements of any witness, its own included, that hold an element's text; undefined where it lacks that. */
export function counterpartsIn(witness: Witness, element: Element): Element[] | undefined {
  return element.witness === witness ? [element] : element.places.get(witness)?.within;
}

export function sourcesOf(elements: readonly Element[], channel: Channel): string[] {
  return elements.flatMap(({ block, witness }) => block.lineage[channel] ?? [witness.parser]);
}

export function areIndependent(a: readonly string[], b: readonly string[]): boolean {
  return !a.some((source) => b.includes(source));
}

/** Whether an element's characters are the typesetter's own. */
export function isExact(element: Element): boolean {
  return sourcesOf([element], "text").every((source) => source === "text-layer");
}

/** How many significant characters some elements hold. */
export function lengthOf(elements: readonly Element[]): number {
  return sum(elements.map(({ text }) => text.length));
}

/** Whether a block's characters are all PP-OCR's. */
export function isPpOcrs({ lineage }: Block): boolean {
  return lineage.text?.join() === "pp-ocr";
}
