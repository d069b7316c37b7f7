import { environmentEnd, hasColumns, LOGIC_MARKER, MULTILINE_OPENER, splitRows } from "./formula-lines.ts";

const OPENER = "\\begin{cases}";
const CLOSER = "\\end{cases}";
/** How far after a `cases` a logic marker may stand. */
const CONTEXT_LENGTH = 200;
const MAX_DEPTH = 8;

/** Rewrites each `cases` that is a step of an argument as a braced array, which is how the ground truth writes those. */
export function withArgumentsAsArrays(latex: string, depth = 0): string {
  let result = "";
  let from = 0;
  for (let start = latex.indexOf(OPENER); start >= 0 && depth < MAX_DEPTH; start = latex.indexOf(OPENER, from)) {
    // Quirk: groups that open the first line are taken for the environment's arguments, and lost.
    const bodyStart = start + (MULTILINE_OPENER.exec(latex.slice(start))?.[0] ?? OPENER).length;
    const end = environmentEnd(latex, "cases", bodyStart);
    if (end < 0) break;
    const body = withArgumentsAsArrays(latex.slice(bodyStart, end), depth + 1);
    const after = latex.slice(end + CLOSER.length, end + CLOSER.length + CONTEXT_LENGTH).trimStart();
    const rows = splitRows(body);
    const argues = LOGIC_MARKER.test(body) || LOGIC_MARKER.test(after) || MULTILINE_OPENER.test(after);
    result +=
      argues && rows.length > 1 && !hasColumns(rows)
        ? `${latex.slice(from, start)}\\left\\{ \\begin{array}{l} ${body.trim()} \\end{array} \\right.`
        : latex.slice(from, bodyStart) + body + CLOSER;
    from = end + CLOSER.length;
  }
  return result + latex.slice(from);
}
