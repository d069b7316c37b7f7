import { taskOf } from "../../corpus/resolve.ts";
import type { Content } from "../../document/model.ts";
import { ned } from "../../score/metrics/ned.ts";
import { printedMaths, printedText } from "../../score/metrics/printed-text.ts";
import { strictTexts } from "../../score/metrics/strict-text.ts";

function spelt(content: Content): string {
  if (content.kind === "formula") return `${printedMaths(content.latex).symbols.join("")}${content.number ?? ""}`;
  if (content.kind !== "table") return strictTexts(printedText([content]))[0];
  const cells = content.cells.map(
    ({ column, rowSpan, columnSpan, blocks }) =>
      `${column === 0 ? "¶" : "|"}${"↓".repeat(rowSpan - 1)}${"→".repeat(columnSpan - 1)}${spelling(blocks)}`,
  );
  return cells.join("");
}

/** What a label says, whatever its notation, emphasis, boxes and paragraph breaks. */
function spelling(contents: readonly Content[] | null): string {
  return contents ? contents.filter(taskOf).map(spelt).join("").replace(/\s/g, "") : "\0";
}

export function saySame(a: readonly Content[] | null, b: readonly Content[] | null): boolean {
  return spelling(a) === spelling(b);
}

/** One less the normalised edit distance between what two labels say. */
export function similarity(a: readonly Content[] | null, b: readonly Content[] | null): number {
  return 1 - ned(spelling(a), spelling(b));
}
