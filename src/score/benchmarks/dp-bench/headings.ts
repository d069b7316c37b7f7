import { clamp } from "../../../document/numbers.ts";
import { codePoints } from "../../metrics/levenshtein.ts";
import { type Tree, treeDistance } from "../../metrics/tree-distance.ts";
import { collapseSpaces, linesWithEnds, strip } from "../python-text.ts";

function leaf(label: string, text: string): Tree {
  return { label, content: codePoints(text), children: [] };
}

/** The headings side by side, whatever their levels, each above the text that follows it. */
function outline(markdown: string): Tree {
  const root = leaf("document", "");
  let section = root;
  let body = "";
  const closeSection = (): void => {
    const text = strip(collapseSpaces(body));
    if (text) section.children.push(leaf("content", text));
    body = "";
  };
  for (const line of linesWithEnds(markdown)) {
    const marks = /^#{1,6}[^\S\n\f]/.exec(line);
    if (marks) {
      closeSection();
      section = leaf("heading", strip(collapseSpaces(line.slice(marks[0].length))));
      root.children.push(section);
    } else body += line;
  }
  closeSection();
  return root;
}

const hasHeading = (root: Tree): boolean => root.children.some(({ label }) => label === "heading");
const sizeOf = (node: Tree): number => node.children.reduce((size, child) => size + sizeOf(child), 1);

/** Markdown hierarchical similarity; null when the truth has no heading. */
export function mhs(truth: string, prediction: string): number | null {
  const expected = outline(truth);
  if (!hasHeading(expected)) return null;
  const found = outline(prediction);
  if (!hasHeading(found)) return 0;
  return clamp(1 - treeDistance(expected, found) / Math.max(sizeOf(expected), sizeOf(found)), 0, 1);
}
