import { isFurniture } from "../../document/blocks.ts";
import type { Content, Formula, Table } from "../../document/model.ts";
import type { StreamBlock } from "../match/stream.ts";
import { type PrintedMaths, printedMarker, printedMaths, printedSpans, printedText } from "../metrics/printed-text.ts";
import { folded, StrictSpelling } from "../metrics/strict-text.ts";

/**
 * - `number` is an equation number: scored as text, but with no place of its own in the reading order.
 * - `aside` is furniture, or the words inside a figure: neither demanded nor held against a parser.
 */
export type Role = "text" | "number" | "aside" | "formula" | "table";

/** The smallest thing that is scored: a block, or one block of a list item. Its `text` is strict. */
export interface Unit extends StreamBlock {
  role: Role;
  /** The page's own block that it is, or is part of. */
  source: Content;
  /** Its text with all its spaces, for people. */
  readable: string;
  /** The formula that it is, or those inside it. */
  maths: PrintedMaths[];
  table?: Table;
  headingLevel?: number;
}

/** An equation number that is spaced off by hand, and not given as a `\tag`. */
const SPACED_NUMBER =
  /\\(?:q?quad|eqno|hfill)\s*(?:\\text\s*\{\s*)?(\(\d[\w.-]{0,8}\))(?:\s*\}(?<=\\text[^}]{1,20}\}))?\s*$/;

function unit(role: Role, source: Content, printed: string, rest: Partial<Unit> = {}): Unit {
  return { role, source, readable: folded(printed), text: "", maths: [], ...rest };
}

function formulaUnits({ latex, number }: Formula, source: Content): Unit[] {
  const spaced = number ? null : SPACED_NUMBER.exec(latex);
  const maths = printedMaths(spaced ? latex.slice(0, spaced.index) : latex);
  return [
    unit("formula", source, "", { maths: [maths], readable: maths.texts.join("") }),
    unit("number", source, number ?? spaced?.[1] ?? ""),
  ];
}

function unitsOf(content: Content, source: Content): Unit[] {
  switch (content.kind) {
    case "formula":
      return formulaUnits(content, source);
    case "table":
      return [unit("table", source, printedText([content]), { table: content })];
    case "code":
      return [unit("text", source, content.text)];
    case "figure":
      return (content.text ?? "").split("\n").map((line) => unit("aside", source, line));
    case "list":
      return content.items.flatMap((item) => {
        const units = item.blocks.flatMap((block) => unitsOf(block, source));
        const marker = unit("text", source, printedMarker(item));
        if (units[0]?.role !== "text") return [marker, ...units];
        units[0].readable = `${marker.readable} ${units[0].readable}`.trim();
        return units;
      });
    default: {
      const maths: PrintedMaths[] = [];
      const printed = printedSpans(content.spans, maths);
      const headingLevel = content.kind === "heading" ? content.level : undefined;
      return [unit(isFurniture(content) ? "aside" : "text", source, printed, { maths, headingLevel })];
    }
  }
}

/** The units of two readings of a page, spelt alike. */
export function readUnits(...pages: (readonly Content[])[]): Unit[][] {
  const sides = pages.map((page) =>
    page.flatMap((content) => unitsOf(content, content)).filter(({ readable, table }) => readable || table),
  );
  const spelling = new StrictSpelling(sides.map((units) => units.map(({ readable }) => readable)));
  for (const one of sides.flat()) {
    one.text = one.role === "formula" ? one.readable : spelling.of(one.readable);
    one.broken = one.readable.endsWith("-") && !one.text.endsWith("-");
  }
  return sides;
}
