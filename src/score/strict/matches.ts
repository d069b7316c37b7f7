import type { Content } from "../../document/model.ts";
import type { Element } from "../protocol.ts";
import type { Unit } from "./units.ts";

/** A true unit and what stands for it, or something invented. For a table, `truth` and `prediction` are its text. */
export interface Match extends Element {
  kind: "text" | "formula" | "table";
  /** The very object that was passed in; undefined for something invented. A list has a match for each item. */
  trueBlock?: Content;
  /** The objects passed in that supplied some of it; none for something missing. */
  predictedBlocks: Content[];
  /** Matches sorted by this are in the prediction's order. Undefined unless it was recognisably found. */
  place?: number;
}

/** A match with the unit that it is for. */
export interface UnitMatch extends Match {
  unit?: Unit;
}

/** Below this similarity, what lies in a block's place is something else, and the block has no place in the order. */
export const RECOGNISABLE = 0.3;

export function sourcesOf(units: readonly Unit[]): Content[] {
  return [...new Set(units.map(({ source }) => source))];
}
