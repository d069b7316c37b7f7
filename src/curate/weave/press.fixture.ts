import type { ElementKind, WovenElement, WovenPage } from "../../corpus/woven-page.ts";
import { boxAround } from "../../document/geometry.ts";

export const PAGE = { width: 1000, height: 1000 };

/** An element in one of five columns, from a given row down. `|` ends a line. */
export function set(id: string, kind: ElementKind, text: string, column = 0, row = 0): WovenElement {
  const lines = text.split("|").map((line, n) => {
    const [left, top] = [column * 0.2, (row + n) * 0.012];
    const region = { left, top, right: left + 0.18, bottom: top + 0.01 };
    return { text: line, region, words: [{ text: line, region }] };
  });
  const space = /\p{sc=Han}/u.test(text) ? "" : " ";
  return { id, kind, text: text.replaceAll("|", space), lines, region: boxAround(lines.map(({ region }) => region)) };
}

export const idsOf = (threads: readonly WovenElement[][]): string[] =>
  threads.map((thread) => thread.map(({ id }) => id).join(" "));

export function wovenPageOf(threads: WovenElement[][], folio?: string): WovenPage {
  const elements = [...threads.flat(), ...(folio ? [set("folio", "furniture", folio)] : [])];
  const ids = threads.map((thread) => thread.map(({ id }) => id));
  return { language: "en", publication: "magazine", strategy: "visual", elements, threads: ids, invalid: [] };
}
