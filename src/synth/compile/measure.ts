/**
 * Reads the laid-out DOM, in the browser, into plain data. These functions are sent as source, so they use no imports
 * or constants. Boxes are in points from the page's top left.
 */
import type { Box } from "../../document/geometry.ts";

/** A run of characters on one line with no space in it, or a whole formula. */
export interface Piece extends Box {
  /** A formula's is its LaTeX. */
  text: string;
  spaceBefore: boolean;
}

export interface MeasuredText {
  text: string;
  pieces: Piece[];
  maths?: true;
}

export interface MeasuredElement {
  tag: string;
  data: Record<string, string | undefined>;
  box: Box;
  children: MeasuredNode[];
  /** Of a table cell: its row span and column span. */
  spans?: [number, number];
  /** Where a frame or the page sets the writing mode. */
  vertical?: boolean;
  /** The value of `class`. */
  role: string;
}

export type MeasuredNode = MeasuredElement | MeasuredText;

/** Each document's pages. */
function measureDocuments(): MeasuredElement[][] {
  const range = document.createRange();
  return Array.from(document.querySelectorAll("body > .document"), (root) =>
    Array.from(root.children, (page) => measureElement(page as HTMLElement, page.getBoundingClientRect(), range)),
  );
}

function boxOf({ left, top, right, bottom }: Box, origin: DOMRect): Box {
  const points = (pixels: number): number => Math.round(pixels * 75) / 100;
  return {
    left: points(left - origin.left),
    top: points(top - origin.top),
    right: points(right - origin.left),
    bottom: points(bottom - origin.top),
  };
}

/** One `range` serves throughout: the browser updates every range that was ever made on each later change. */
function measureElement(element: HTMLElement, origin: DOMRect, range: Range): MeasuredElement {
  const { writingMode, display } = getComputedStyle(element);
  const vertical = writingMode !== "horizontal-tb";
  const children = Array.from(display === "none" ? [] : element.childNodes).flatMap((child): MeasuredNode[] => {
    if (child instanceof Text) return [{ text: child.data, pieces: piecesOf(child, origin, vertical, range) }];
    if (!(child instanceof HTMLElement || child instanceof SVGElement)) return [];
    const { latex } = child.dataset;
    if (latex === undefined) return [measureElement(child as HTMLElement, origin, range)];
    return [
      {
        text: latex,
        maths: true,
        pieces: [{ ...boxOf(child.getBoundingClientRect(), origin), text: latex, spaceBefore: false }],
      },
    ];
  });
  return {
    tag: element.localName,
    role: element.getAttribute("class") ?? "",
    data: { ...element.dataset },
    box: boxOf(element.getBoundingClientRect(), origin),
    children,
    spans: element instanceof HTMLTableCellElement ? [element.rowSpan || 1, element.colSpan] : undefined,
    vertical: vertical || undefined,
  };
}

function piecesOf(node: Text, origin: DOMRect, vertical: boolean, range: Range): Piece[] {
  const boxesOf = (start: number, end: number): DOMRect[] => {
    range.setStart(node, start);
    range.setEnd(node, end);
    return Array.from(range.getClientRects());
  };
  const pieces: Piece[] = [];
  for (const { index, 0: word } of node.data.matchAll(/\S+/g)) {
    const end = index + word.length;
    const lines = lineBoxes(boxesOf(index, end), vertical);
    let start = index;
    for (const [number, line] of lines.entries()) {
      const isOnLine = (at: number): boolean => onOneLine(boxesOf(at, at + 1).at(-1) ?? line, line, vertical);
      const stop = number === lines.length - 1 ? end : firstFailing(start + 1, end, isOnLine);
      const text = node.data
        .slice(start, stop)

        .replace(/[\u00ad\u200b]/g, "");
      if (text) pieces.push({ ...boxOf(line, origin), text, spaceBefore: start === index && index > 0 });
      start = stop;
    }
  }
  return pieces;
}

function onOneLine(a: Box, b: Box, vertical: boolean): boolean {
  return Math.abs(vertical ? a.left - b.left : a.top - b.top) < 1;
}

/** The browser gives a box for each fragment, such as a run in another direction; this gives one for each line. */
function lineBoxes(fragments: DOMRect[], vertical: boolean): Box[] {
  const lines: Box[] = [];
  for (const { left, top, right, bottom } of fragments) {
    const [box, last] = [{ left, top, right, bottom }, lines.at(-1)];
    if (last && onOneLine(last, box, vertical))
      Object.assign(last, { right: Math.max(right, last.right), bottom: Math.max(bottom, last.bottom) });
    else lines.push(box);
  }
  return lines;
}

function firstFailing(start: number, end: number, holds: (at: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

export const MEASURE_DOCUMENTS = [
  measureDocuments,
  boxOf,
  measureElement,
  piecesOf,
  onOneLine,
  lineBoxes,
  firstFailing,
] as const;
