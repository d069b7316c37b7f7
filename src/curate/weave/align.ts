import type { Language } from "../../corpus/woven-page.ts";
import { maxBy } from "../../document/collections.ts";
import { type Box, heightOf, overlapX, overlapY, widthOf } from "../../document/geometry.ts";
import { sum } from "../../document/numbers.ts";
import { codePoints, distancesByEnd } from "../../score/metrics/levenshtein.ts";
import { ned } from "../../score/metrics/ned.ts";
import type { Pool, Stretch } from "./pool.ts";
import { LETTERS_PER_HAN } from "./traits.ts";

export interface PrintedLine {
  letters: string;
  /** In the page's own unit. */
  box: Box;
  /** The id of its element. */
  element: string;
}

/** DocWeaver's threshold of edit similarity. Unrelated English comes close to it, so it holds only with context. */
const LEAST_SIMILARITY = 0.3;

/** A line this similar needs no context. */
const SURE_SIMILARITY = 0.6;

/** Lines place themselves when they agree with the edition in this many Latin letters. Fewer may be a stock phrase. */
const TELLING_LETTERS = 24;

/** Candidates are found by exact runs of this many letters. */
const SEED_LENGTH: Record<Language, number> = { en: 8, zh: 3 };

/** A run that is in more places than this says nothing of where a line is. */
const MOST_PLACES = 60;

/** Lines are near each other within this many times the smaller one's size. */
const NEAR_EM = 4;

interface Match extends Stretch {
  line: number;
  similarity: number;
}

const gainOf = ({ start, end, similarity }: Match): number => (end - start) * (2 * similarity - 1);
const weightOf = (chain: readonly Match[]): number => sum(chain.map(gainOf));

function areNear(a: Box, b: Box): boolean {
  const size = Math.min(...[a, b].flatMap((box) => [widthOf(box), heightOf(box)]));
  return Math.min(overlapX(a, b), overlapY(a, b)) > -NEAR_EM * size;
}

/** For each line, where in the pool it would start if one of its runs of letters is the pool's. */
function candidatesOf(lines: readonly PrintedLine[], { letters: pool }: Pool, length: number): Set<number>[] {
  const places = new Map<string, number[]>();
  const seeds = lines.map(({ letters }) =>
    Array.from({ length: Math.floor(letters.length / length) }, (_, n) => letters.slice(n * length, (n + 1) * length)),
  );
  for (const seed of seeds.flat()) places.set(seed, []);
  for (let at = 0; at + length <= pool.length; at++) places.get(pool.slice(at, at + length))?.push(at);
  const startsOf = (seed: string, n: number): number[] => {
    const found = places.get(seed) as number[];
    return found.length > MOST_PLACES ? [] : found.map((at) => Math.max(0, at - n * length));
  };
  return seeds.map((own) => new Set(own.flatMap(startsOf)));
}

class Alignment {
  readonly matches: (Match | undefined)[];
  readonly #lines: readonly PrintedLine[];
  readonly #pool: Pool;

  constructor(lines: readonly PrintedLine[], pool: Pool) {
    this.#lines = lines;
    this.#pool = pool;
    this.matches = lines.map(() => undefined);
  }

  /** From each candidate, the lines that follow one another both on the page and in the edition. */
  chainsFrom(candidates: readonly Set<number>[]): Match[][] {
    const chains: Match[][] = [];
    for (const [first, starts] of candidates.entries()) {
      for (const start of starts) {
        const chain: Match[] = [];
        for (let match = this.#matchAt(first, start); match; match = this.#matchAt(match.line + 1, match.end)) {
          chain.push(match);
          if (match.line === first) continue;
          // A misread line has candidates a letter or two apart, which would each give the same chain again.
          for (let shift = -2; shift <= 2; shift++) candidates[match.line].delete(match.start + shift);
        }
        if (chain.length > 0) chains.push(chain);
      }
    }
    return chains;
  }

  /** The longest chains choose first. What is left of one that has lost lines or letters takes its turn again. */
  claimChains(chains: readonly Match[][], isTelling: (chain: Match[]) => boolean): void {
    const waiting = chains.filter(isTelling).map((chain) => ({ chain, weight: weightOf(chain) }));
    waiting.reverse().sort((a, b) => a.weight - b.weight);
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const runs: Match[][] = [[]];
      for (const match of next.chain) {
        if (this.matches[match.line] || !this.#pool.isFree(match)) runs.push([]);
        else runs[runs.length - 1].push(match);
      }
      if (runs.length === 1) for (const match of next.chain) this.#claim(match);
      else {
        for (const chain of runs.filter((run) => run.length > 0 && isTelling(run))) {
          const weight = weightOf(chain);
          waiting.splice(waiting.findLastIndex((other) => other.weight < weight) + 1, 0, { chain, weight });
        }
      }
    }
  }

  /** Gives the letters on either side of a placed line to the nearby line that is most like them. */
  fillGaps(): void {
    const pending = this.matches.filter((match) => match !== undefined);
    for (let placed = pending.pop(); placed; placed = pending.pop()) {
      for (const direction of [1, -1] as const) {
        const best = maxBy(this.#beside(placed, direction), (match) => match.similarity * (match.end - match.start));
        if (!best) continue;
        this.#claim(best);
        pending.push(best);
      }
    }
  }

  /** Places the lines that are a whole passage, as a short headline is. */
  claimWholePassages(): void {
    const { passages, letters } = this.#pool;
    const free = Map.groupBy(
      passages.filter((passage) => passage.kind !== "body" && this.#pool.isFree(passage)),
      ({ start, end }) => letters.slice(start, end),
    );
    const unplaced = [...this.#lines.keys()].filter((line) => !this.matches[line]);
    for (const [text, lines] of Map.groupBy(unplaced, (line) => this.#lines[line].letters)) {
      const found = free.get(text) ?? [];
      if (found.length === 1 && lines.length === 1) this.#claim({ ...found[0], line: lines[0], similarity: 1 });
    }
  }

  #matchAt(line: number, start: number): Match | undefined {
    const letters = this.#lines[line]?.letters;
    if (!letters) return undefined;
    const { length } = letters;
    if (this.#pool.letters.startsWith(letters, start)) return { line, start, end: start + length, similarity: 1 };
    const stretch = this.#pool.letters.slice(start, start + Math.ceil(1.3 * length));
    const distances = distancesByEnd(codePoints(letters), codePoints(stretch), "start");
    const taken = maxBy(distances.keys(), (end) => -distances[end] - Math.abs(end - length) / (4 * length)) as number;
    const similarity = 1 - distances[taken] / Math.max(length, taken);
    return similarity < SURE_SIMILARITY ? undefined : { line, start, end: start + taken, similarity };
  }

  *#beside(placed: Match, direction: 1 | -1): Generator<Match> {
    const edge = direction > 0 ? placed.end : placed.start;
    const isEmpty = ({ start, end }: Stretch): boolean => start === end;
    if (isEmpty(this.#pool.freeFrom(edge, direction, 1))) return;
    const anchor = this.#lines[placed.line];
    for (const [line, { letters, box, element }] of this.#lines.entries()) {
      const isNext = line === placed.line + direction;
      if (this.matches[line] || !(isNext || areNear(anchor.box, box))) continue;
      const stretch = this.#pool.freeFrom(edge, direction, letters.length);
      const similarity = 1 - ned(letters, this.#pool.letters.slice(stretch.start, stretch.end));
      const least = isNext && element === anchor.element ? LEAST_SIMILARITY : SURE_SIMILARITY;
      if (similarity > least) yield { ...stretch, line, similarity };
    }
  }

  #claim(match: Match): void {
    this.matches[match.line] = match;
    this.#pool.claim(match);
  }
}

/**
 * Where each of a page's lines stands in the HTML edition, if it does. The lines come in layout's order, which gives
 * each its context: a sentence that the edition has twice goes where its neighbours go. None may be without letters.
 */
export function alignLines(lines: readonly PrintedLine[], pool: Pool, language: Language): (Stretch | undefined)[] {
  const alignment = new Alignment(lines, pool);
  const chains = alignment.chainsFrom(candidatesOf(lines, pool, SEED_LENGTH[language]));
  const telling = TELLING_LETTERS / (language === "zh" ? LETTERS_PER_HAN : 1);
  const isWholePassage = (chain: readonly Match[]): boolean => {
    const { start, end } = pool.passageOf(chain[0]);
    return chain[0].start === start && chain[chain.length - 1].end === end;
  };
  alignment.claimChains(chains, (chain) => weightOf(chain) >= telling);
  alignment.fillGaps();
  alignment.claimChains(chains, isWholePassage);
  alignment.claimWholePassages();
  alignment.fillGaps();
  return alignment.matches;
}
