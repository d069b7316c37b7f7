import { spansText } from "../../document/blocks.ts";
import { maxBy } from "../../document/collections.ts";
import type { Block, Heading, HeadingLook } from "../../document/model.ts";
import { isInCapitals } from "./heading-evidence.ts";
import { CHAPTER, SECTION_NUMBER, STOCK_HEADING } from "./patterns.ts";

const DEEPEST = 6;
/** Sizes within this ratio of the largest of their kind are one size. */
const SAME_SIZE = 1.06;

interface Entry {
  block: Block<Heading>;
  look: HeadingLook;
  capitals: boolean;
  /** The form of its number, such as `1.1` or `A`; empty without one. */
  numbering: string;
}

function numberingOf(text: string, romanCount: number): string {
  if (CHAPTER.test(text)) return "chapter";
  const number = SECTION_NUMBER.exec(text)?.[0].replace(/\.$/, "");
  if (!number) return "";
  if (/^[IVX]{2,}$/.test(number) || (/^[IVX]$/.test(number) && (number === "I" || romanCount > 0))) return "I";
  if (/^[A-Z]$/.test(number)) return "A";
  return number
    .replace(/[\dA-Z一二三四五六七八九十百]+/g, "1")
    .replace("(", "（")
    .replace(")", "）");
}

/** Where numbers of one form rank among headings that look the same: chapters first, deeper numbers later. */
function depthOf(numbering: string): number {
  const order = ["chapter", "第1篇", "第1部", "第1章", "第1节", "第1節", "I", "1、", "（1）", "1", "A"].indexOf(
    numbering,
  );
  return order >= 0 ? order : 10 + numbering.length;
}

function entriesOf(blocks: readonly Block[]): Entry[] {
  const headings = blocks.filter((block): block is Block<Heading> => block.kind === "heading");
  const romanCount = headings.filter((block) => /^II\.? /.test(spansText(block.spans))).length;
  return headings.flatMap((block) => {
    const text = spansText(block.spans);
    return block.look
      ? [{ block, look: block.look, capitals: isInCapitals(text), numbering: numberingOf(text, romanCount) }]
      : [];
  });
}

/** A number for each entry that is greater the more prominent its type is. */
function prominences(entries: readonly Entry[]): Map<Entry, number> {
  const result = new Map<Entry, number>();
  let size = Infinity;
  for (const entry of entries.toSorted((a, b) => b.look.size - a.look.size)) {
    if (entry.look.size * SAME_SIZE < size) size = entry.look.size;
    result.set(
      entry,
      Math.round(size * 10) * 8 + (entry.look.bold ? 4 : 0) + (entry.capitals ? 2 : 0) + (entry.look.italic ? 0 : 1),
    );
  }
  return result;
}

/** Each entry's rank: headings with one form of number share a rank, and others take that of those they look like. */
function ranksOf(entries: readonly Entry[]): Map<Entry, number> {
  const prominence = prominences(entries);
  const lookOf = (entry: Entry): number => prominence.get(entry) ?? 0;
  const ranks = new Map<Entry, number>();
  const rankOfLook = new Map<number, number>();
  const forms = Map.groupBy(
    entries.filter((entry) => entry.numbering),
    (entry) => entry.numbering,
  );
  let top: number | undefined;
  for (const [numbering, members] of Array.from(forms).sort(([a], [b]) => depthOf(a) - depthOf(b))) {
    const look = maxBy(Map.groupBy(members, lookOf), ([, alike]) => alike.length)?.[0] ?? 0;
    const outer = forms.get(numbering.replace(/\.1$/, ""))?.[0];
    const rank = Math.min(look - depthOf(numbering) / 100, ((outer && ranks.get(outer)) ?? Infinity) - 0.01);
    for (const member of members) ranks.set(member, rank);
    if (!rankOfLook.has(look)) rankOfLook.set(look, rank);
    top = Math.max(top ?? rank, rank);
  }
  for (const entry of entries.filter(({ numbering }) => !numbering)) {
    const own = rankOfLook.get(lookOf(entry)) ?? lookOf(entry);
    const isSection = STOCK_HEADING.test(spansText(entry.block.spans)) && !forms.has("chapter");
    ranks.set(entry, isSection ? Math.max(own, top ?? own) : own);
  }
  return ranks;
}

/** Levels by nesting: a heading is one deeper than the nearest before it that outranks it. */
function levelsOf(entries: readonly Entry[]): Map<Block, number> {
  const ranks = ranksOf(entries);
  const levels = new Map<Block, number>();
  const open: { rank: number; level: number }[] = [];
  let offset: number | undefined;
  for (const entry of entries) {
    const rank = ranks.get(entry) ?? 0;
    while (open.length > 0 && open[open.length - 1].rank <= rank) open.pop();
    let level = (open.at(-1)?.level ?? 0) + 1;
    if (entry.look.stated) {
      offset ??= Math.min(1, Math.max(0, level - entry.block.level));
      level = entry.block.level + offset;
      while (open.length > 0 && open[open.length - 1].level >= level) open.pop();
    }
    open.push({ rank, level });
    levels.set(entry.block, Math.min(DEEPEST, level));
  }
  return levels;
}

/** The pages' blocks with their headings ranked across them all. Headings that have no `look` keep their level. */
export function levelHeadings(pages: readonly (readonly Block[])[], keepStated: boolean = true): Block[][] {
  const levels = levelsOf(entriesOf(pages.flat()));
  return pages.map((blocks) =>
    blocks.map((block) =>
      block.kind === "heading" && !(keepStated && block.look?.stated)
        ? { ...block, level: levels.get(block) ?? block.level }
        : block,
    ),
  );
}
