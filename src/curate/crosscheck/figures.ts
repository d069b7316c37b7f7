import { paragraph } from "../../document/blocks.ts";
import type { Figure, Table } from "../../document/model.ts";
import { shareKnown, termsOf } from "../../verify/support.ts";
import { significantText } from "./significant.ts";

/** What one witness says that a figure is and holds. */
export interface FigureReading {
  witness: string;
  figure: Figure;
}

/** Two descriptions are never the same words. They agree when each has this share of the other's. */
const SHARED_TERMS = 0.6;

function gridOf({ cells }: Table): string {
  return JSON.stringify(cells.map(({ row, column, blocks }) => [row, column, significantText(blocks)]));
}

function agree(a: Figure, b: Figure): boolean {
  if (a.type !== b.type) return false;
  if (a.type === "chart") return a.data !== undefined && b.data !== undefined && gridOf(a.data) === gridOf(b.data);
  if (a.type === "textImage") {
    const [ours, theirs] = [a, b].map(({ text = "" }) => significantText([paragraph(text)]));
    return ours !== "" && ours === theirs;
  }
  const [ours, theirs] = [a, b].map(({ description = "" }) => termsOf(description));
  return Math.min(shareKnown(ours, new Set(theirs)), shareKnown(theirs, new Set(ours))) >= SHARED_TERMS;
}

/** The first analysis that an independent witness confirms: the same type, and the same table, words or gist. */
export function agreedFigure(readings: readonly FigureReading[]): Figure | undefined {
  return readings.find((one) =>
    readings.some((other) => other.witness !== one.witness && agree(one.figure, other.figure)),
  )?.figure;
}
