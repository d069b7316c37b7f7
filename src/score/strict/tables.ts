import type { Table } from "../../document/model.ts";
import { tableOf } from "../../document/tables.ts";
import { assign } from "../match/assignment.ts";
import { ned } from "../metrics/ned.ts";
import { tableSimilarity } from "../metrics/teds.ts";
import type { Alignment } from "./alignment.ts";
import { RECOGNISABLE, sourcesOf, type UnitMatch } from "./matches.ts";
import type { Unit } from "./units.ts";

/** For each true table, the predicted ones that stand for it, top to bottom. */
export type TablePairs = Map<Unit, Unit[]>;

/** Breaks ties between tables that read alike, in favour of the order of the page. */
const ORDER_WEIGHT = 1e-9;

const tablesIn = (units: readonly Unit[]): Unit[] => units.filter(({ table }) => table);

function paired(truth: Unit[], prediction: Unit[], maxDistance: number): [Unit, Unit[]][] {
  const distances = truth.map(({ text }) => prediction.map((other) => ned(text, other.text)));
  const costs = distances.map((row, i) => row.map((distance, j) => distance + ORDER_WEIGHT * Math.abs(i - j)));
  return assign(costs)
    .filter(([i, j]) => distances[i][j] <= maxDistance)
    .map(([i, j]) => [truth[i], [prediction[j]]]);
}

/** Pairs the tables that are recognisably the same, and rejoins one that was predicted in consecutive parts. */
export function pairTables(truth: readonly Unit[], prediction: readonly Unit[]): TablePairs {
  const pairs = new Map(paired(tablesIn(truth), tablesIn(prediction), 1 - RECOGNISABLE));
  const taken = new Set([...pairs.values()].flat());
  for (const [{ text }, parts] of pairs) {
    const distanceTo = (units: Unit[]): number => ned(text, units.map((unit) => unit.text).join(""));
    for (const step of [1, -1]) {
      for (
        let at = prediction.indexOf(parts[0]) + step;
        prediction[at]?.table && !taken.has(prediction[at]);
        at += step
      ) {
        const longer = step > 0 ? [...parts, prediction[at]] : [prediction[at], ...parts];
        if (distanceTo(longer) >= distanceTo(parts)) break;
        parts.splice(0, parts.length, ...longer);
        taken.add(prediction[at]);
      }
    }
  }
  return pairs;
}

function stacked(parts: readonly Unit[]): Table {
  const tables = parts.map(({ table }) => table as Table);
  if (tables.length === 1) return tables[0];
  let top = 0;
  const cells = tables.flatMap((table) => {
    top += table.rows;
    return table.cells.map((cell) => ({ ...cell, row: cell.row + top - table.rows }));
  });
  return tableOf(cells);
}

export interface TableMatch extends UnitMatch {
  structure: number;
}

/**
 * A match for every true table, and for every invented one. A predicted table that mostly holds other true content
 * is neither: it was read as text. So is any table on a page that has none. The others are marked as `accounted`.
 */
export function matchTables(alignment: Alignment, recognised: TablePairs, accounted: Set<Unit>): TableMatch[] {
  const { truth, prediction, stream } = alignment;
  const expected = tablesIn(truth);
  if (expected.length === 0) return [];
  const settled = new Set([...recognised.values()].flat());
  const spare = prediction.filter(
    (unit, index) => unit.table && !settled.has(unit) && alignment.portionOwned(index, ({ table }) => !table) < 0.5,
  );
  const pairs = new Map([
    ...recognised,
    ...paired(
      expected.filter((unit) => !recognised.has(unit)),
      spare,
      1,
    ),
  ]);
  const used = new Set([...pairs.values()].flat());
  for (const unit of spare) accounted.add(unit);

  const matchOf = (unit: Unit | undefined, parts: Unit[]): TableMatch => {
    const sides = unit?.table && parts.length > 0 ? ([unit.table, stacked(parts)] as const) : undefined;
    const index = prediction.indexOf(parts[0]);
    const readAsText = unit && alignment.places[truth.indexOf(unit)];
    const score = sides ? tableSimilarity(...sides) : 0;
    return {
      kind: "table",
      unit,
      truth: unit?.readable ?? "",
      prediction: parts.map(({ readable }) => readable).join(" "),
      trueBlock: unit?.source,
      predictedBlocks: sourcesOf(parts),
      score,
      structure: sides && score < 1 ? tableSimilarity(...sides, { structureOnly: true }) : score,
      // A table takes no room in the stream, so it goes just before what follows it.
      place: sides ? stream.blocks[index].start - 1 / (index + 2) : readAsText,
    };
  };
  return [
    ...expected.map((unit) => matchOf(unit, pairs.get(unit) ?? [])),
    ...spare.filter((unit) => !used.has(unit)).map((unit) => matchOf(undefined, [unit])),
  ];
}
