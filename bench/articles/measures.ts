import { articlesOf, roleOf, threadsOf } from "../../src/document/articles.ts";
import { type Box, iou } from "../../src/document/geometry.ts";
import type { Block, Line, Page } from "../../src/document/model.ts";
import { sum } from "../../src/document/numbers.ts";

/** A block is a true one when they share this much of their union. */
const SAME_BLOCK = 0.5;
/** Lower for lines, whose true box takes in a drop capital. */
const SAME_LINE = 0.25;

/** Counts that pool over pages. */
export interface Tally {
  right: number;
  found: number;
  wanted: number;
}

export const f1Of = (tallies: readonly Tally[]): number =>
  (2 * sum(tallies.map(({ right }) => right))) / sum(tallies.map(({ found, wanted }) => found + wanted));

/** The true partner of each found thing that has one, one to one and best first. */
export function partners<T extends { region?: Box }>(
  truth: readonly T[],
  found: readonly T[],
  least: number,
): Map<T, T> {
  const pairs: { own: T; other: T; shared: number }[] = [];
  const regions = truth.map(({ region }) => region);
  for (const own of found) {
    const { region } = own;
    regions.forEach((box, at) => {
      if (!region || !box || box.top > region.bottom || box.bottom < region.top) return;
      const shared = iou(region, box);
      if (shared > least) pairs.push({ own, other: truth[at], shared });
    });
  }
  const [matched, taken] = [new Map<T, T>(), new Set<T>()];
  for (const { own, other } of pairs.sort((a, b) => b.shared - a.shared)) {
    if (matched.has(own) || taken.has(other)) continue;
    matched.set(own, other);
    taken.add(other);
  }
  return matched;
}

/** Links of "read directly after". One with an end that matches nothing true is wrong. */
function linkTally<T>(truth: readonly T[][], found: readonly T[][], partner: ReadonlyMap<T, T>): Tally {
  const linksOf = (threads: readonly T[][]): [T, T][] =>
    threads.flatMap((thread) => thread.slice(1).map((to, at): [T, T] => [thread[at], to]));
  const [next, links] = [new Map<T | undefined, T>(linksOf(truth)), linksOf(found)];
  const right = links.filter(([from, to]) => partner.has(to) && next.get(partner.get(from)) === partner.get(to));
  return { right: right.length, found: links.length, wanted: next.size };
}

/** Pairs of things that are in one group. */
function pairTally<T>(truth: readonly T[][], found: readonly T[][], partner: ReadonlyMap<T, T>): Tally {
  const pairsIn = (groups: readonly T[][]): number => sum(groups.map(({ length }) => (length * (length - 1)) / 2));
  const groupOf = new Map(truth.flatMap((group) => group.map((member): [T | undefined, T[]] => [member, group])));
  const shared = found.flatMap((group) => [
    ...Map.groupBy(
      group.filter((member) => partner.has(member)),
      (member) => groupOf.get(partner.get(member)),
    ).values(),
  ]);
  return { right: pairsIn(shared), found: pairsIn(found), wanted: pairsIn(truth) };
}

/** A chart's labels are in no order. */
const linesIn = (blocks: readonly Block[]): Line[] =>
  blocks.flatMap(({ kind, lines = [] }) => (kind === "figure" ? [] : lines));

export const MEASURES = ["lines", "paragraphs", "articles", "roles"] as const;

/** A parsed page against its label. Both must have their lines. */
export function talliesOf(truth: Page, page: Page): Record<(typeof MEASURES)[number], Tally> {
  const [threads, articles] = [
    [truth, page].map(threadsOf),
    [truth, page].map((one) => articlesOf(one).map(({ blocks }) => linesIn(blocks))),
  ];
  const blocks = partners(truth.blocks, page.blocks, SAME_BLOCK);
  const lines = partners(articles[0].flat(), articles[1].flat(), SAME_LINE);
  const right = Array.from(blocks).filter(([own, other]) => roleOf(own) === roleOf(other)).length;
  return {
    lines: linkTally(threads[0].map(linesIn), threads[1].map(linesIn), lines),
    paragraphs: linkTally(threads[0], threads[1], blocks),
    articles: pairTally(articles[0], articles[1], lines),
    roles: { right, found: page.blocks.length, wanted: truth.blocks.length },
  };
}
