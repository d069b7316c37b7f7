import { expect, it } from "vitest";
import { loopWatcher } from "./loops.ts";

/** How many characters a stream gives before it is stopped. */
function stoppedAt(text: string): number | undefined {
  const watch = loopWatcher();
  for (let at = 0; at < text.length; at += 3) if (watch(text.slice(at, at + 3))) return at;
  return undefined;
}

const lines = (count: number, line: (n: number) => string) => Array.from({ length: count }, (_, n) => line(n)).join("");

it.each([
  ["a word", "the ".repeat(5000), 700],
  ["Chinese", "营业收入".repeat(5000), 700],
  ["a paragraph", lines(50, (n) => `word${n} `).repeat(50), 2000],
  [
    "a block whose box drifts",
    lines(500, (n) => `<text><loc_1><loc_${n}><loc_9><loc_${n + 1}>Said before.</text>\n`),
    2000,
  ],
  ["empty cells", "<ecel>".repeat(5000), 8200],
  ["blank lines", "\n".repeat(5000), 1300],
])("a loop of %s is stopped soon", (_, loop, within) => expect(stoppedAt(loop)).toBeLessThan(within));

it.each([
  ["a blank form", `<table>${`<tr>${"<td></td>".repeat(10)}</tr>`.repeat(40)}</table>`],
  ["a table of equal rows", "| Yes | 0.00 | n/a |\n".repeat(80)],
  ["a table of counted rows", lines(2000, (n) => `<fcel>${n}<fcel>0<nl>`)],
  ["a matrix of zeros", `${"0 & ".repeat(15)}0 \\\\ `.repeat(16)],
  ["leaders and blanks", `Name ${"_".repeat(200)}\nIndex ${". ".repeat(150)}7`],
  ["a refrain", "And the rain it raineth every day.\n".repeat(6)],
])("%s is no loop", (_, text) => expect(stoppedAt(text)).toBeUndefined());
