import { type Box, boxAround, heightOf, type Size, toRegion, widthOf } from "../../document/geometry.ts";
import type { Line } from "../../document/model.ts";
import type { MeasuredElement, MeasuredNode, Piece } from "./measure.ts";

/** Elements that run within a line. Any other starts a new one. */
export const INLINE_TAGS = new Set("span b strong i em u s sup sub code a small mark cite abbr tspan br".split(" "));

interface Word extends Box {
  text: string;
}

/** The printed lines of some nodes, in their order. */
export function linesOf(nodes: readonly MeasuredNode[], vertical: boolean, page: Size): Line[] {
  const lines: Word[][] = [];
  let previous: Piece | undefined;
  let separated = false;

  function add(piece: Piece, maths: boolean): void {
    const line = previous && follows(piece, previous, vertical) ? lines[lines.length - 1] : lines[lines.push([]) - 1];
    const word = line.at(-1);
    if (word && !(separated || maths || piece.spaceBefore))
      Object.assign(word, boxAround([word, piece]), { text: word.text + piece.text });
    else line.push({ ...piece, text: maths ? `$${piece.text}$` : piece.text });
    [previous, separated] = [piece, maths];
  }

  function visit(node: MeasuredNode): void {
    if ("tag" in node) {
      separated ||= standsApart(node);
      if (node.spans || node.tag === "br") previous = undefined;
      node.children.forEach(visit);
      separated ||= standsApart(node);
    } else {
      for (const piece of node.pieces) add(piece, !!node.maths);
      separated ||= /\s$/.test(node.text);
    }
  }

  nodes.forEach(visit);
  return lines.map((words) => ({
    text: words.map(({ text }) => text).join(" "),
    region: toRegion(boxAround(words), page),
    words: words.map((word) => ({ text: word.text, region: toRegion(word, page) })),
  }));
}

function standsApart({ tag, role }: MeasuredElement): boolean {
  return !INLINE_TAGS.has(tag) || role === "drop" || role === "marker";
}

/** On the same line: further along it, and not a line's distance across. */
function follows(piece: Box, previous: Box, vertical: boolean): boolean {
  const reach = Math.max(5, ...[piece, previous].map((box) => (vertical ? widthOf(box) : heightOf(box)) / 2));
  return vertical
    ? piece.top > Math.max(previous.top, previous.bottom - reach) &&
        piece.right > previous.left - reach &&
        piece.bottom > previous.bottom - 1
    : piece.left > Math.max(previous.left, previous.right - reach) &&
        piece.top < previous.bottom + reach &&
        piece.right > previous.right - 1;
}
