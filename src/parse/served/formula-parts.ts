import { textOf } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import { taggedLatex } from "../../document/formulas.ts";
import { type Box, boxAround, centreX, overlapY } from "../../document/geometry.ts";
import type { Block, Formula } from "../../document/model.ts";
import type { LayoutNote } from "./dialect.ts";
import { stacked } from "./syntax/text.ts";

type NoteOf = (block: Block) => LayoutNote | undefined;

const isFormula = (block: Block): block is Block<Formula> => block.kind === "formula";

function withNumbers(blocks: readonly Block[], noteOf: NoteOf): Block[] {
  const numbers = new Map<Block, Block>();
  for (const number of blocks.filter((block) => noteOf(block)?.isNumber)) {
    const place = number.region as Box;
    const level = blocks.filter(
      (block) => isFormula(block) && !block.number && !numbers.has(block) && overlapY(block.region as Box, place) > 0,
    );
    const formula = maxBy(level, ({ region }) => -Math.abs(centreX(region as Box) - centreX(place)));
    if (formula) numbers.set(formula, number);
  }
  const used = new Set(numbers.values());
  return blocks.flatMap((block) => {
    const number = numbers.get(block);
    if (!number) return used.has(block) ? [] : block;
    return { ...block, number: textOf(number), region: boxAround([block.region as Box, number.region as Box]) };
  });
}

/** `\tag` cannot stand inside an array, so a row's number is set beside it. */
function rowOf(formula: Formula): string {
  return taggedLatex(formula).replace(
    /\\tag(\*?)\{(.*)\}$/,
    (_, bare, label) => `\\qquad \\text{${bare ? label : `(${label})`}}`,
  );
}

/** Blocks with each equation number on its formula, and the rows of a group of equations as one formula. */
export function withWholeFormulas(parts: readonly Block[], noteOf: NoteOf): Block[] {
  const blocks = withNumbers(parts, noteOf);
  const stacks = Map.groupBy(blocks.filter(isFormula), (block) => noteOf(block)?.stack);
  stacks.delete(undefined);
  return blocks.flatMap((block) => {
    const rows = (isFormula(block) && stacks.get(noteOf(block)?.stack)) || [];
    if (rows.length < 2) return block;
    const region = boxAround(rows.map((row) => row.region as Box));
    return block === rows[0] ? { ...rows[0], latex: stacked(rows.map(rowOf)), number: undefined, region } : [];
  });
}
