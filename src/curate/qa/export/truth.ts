import { nameOf, type StoredPage } from "../../../corpus/pages.ts";
import { pagesOfPair, type Quotation } from "../../../corpus/pair.ts";
import type { StoredPair } from "../../../corpus/pairs.ts";
import type { Woven } from "../../../corpus/woven.ts";
import { type ElementKind, runningLinesOf, threadsOf, type WovenElement } from "../../../corpus/woven-page.ts";
import type { Box } from "../../../document/geometry.ts";
import type { Line, Word } from "../../../document/model.ts";
import { cutApart } from "../passage.ts";

export interface Paragraph {
  kind: ElementKind;
  thread: number;
  lines: Required<Line>[];
}

/** A page's whole text. Each line that has no place in an order is a thread of its own. */
export function paragraphsOf(woven: Woven): Paragraph[] {
  const isOrdered = (element: WovenElement): boolean => runningLinesOf(element).length > 0;
  const threads = threadsOf(woven).map((elements) => elements.filter(isOrdered));
  const paragraphs: Paragraph[] = [];
  for (const [thread, elements] of threads.entries()) {
    for (const { kind, lines, continues } of elements) {
      const last = paragraphs.at(-1);
      if (continues && last?.thread === thread) last.lines.push(...lines);
      else paragraphs.push({ kind, thread, lines: [...lines] });
    }
  }
  const threaded = new Set(threads.flat());
  const loose = woven.elements
    .filter((element) => !threaded.has(element))
    .flatMap(({ kind, lines }) => lines.map((line) => ({ kind, lines: [line] })));
  return [...paragraphs, ...loose.map((own, at) => ({ ...own, thread: threads.length + at }))];
}

/** In thousandths of the page, so that one box serves every resolution. */
function boxOf({ left, top, right, bottom }: Box): number[] {
  return [left, top, right, bottom].map((edge) => Math.round(edge * 10_000) / 10);
}

const wordOf = ({ text, region }: Word): object => ({ text, box: boxOf(region) });

export function pictureOf(page: StoredPage): string {
  return `images/${nameOf(page)}.jpg`;
}

/** The exported pages, by id. */
export type Pages = ReadonlyMap<number, StoredPage>;

/** The pictures that a question needs, in the corpus's order, which says nothing of where the answer is. */
export function picturesFor({ page, pair }: StoredPair, pages: Pages): string[] {
  const ids = new Set([page, ...pagesOfPair(pair)].sort((a, b) => a - b));
  return Array.from(ids, (id) => pictureOf(pages.get(id) as StoredPage));
}

/** Where a pair's answer and context are printed, and who made it. */
export function evidenceOf({ pair, reviewer }: StoredPair, pages: Pages): object {
  const located = ({ text, places }: Quotation): object => ({
    text,
    places: places.map(({ page, region, words }) => ({
      page: nameOf(pages.get(page) as StoredPage),
      box: boxOf(region),
      words: words.map(wordOf),
    })),
  });
  const { answer, context, reasoning, generator, guard } = pair;
  return {
    gold: reviewer !== undefined,
    spans: answer.map(located),
    context: context.map(located),
    reasoning,
    generator,
    guard,
  };
}

function questionOf(stored: StoredPair, pages: Pages): object {
  const { question, answer, alternatives, context, type } = stored.pair;
  const images = picturesFor(stored, pages);
  const boxesOf = (quotations: Quotation[]): number[][] =>
    quotations.flatMap(({ places }) => places.map(({ region }) => boxOf(region)));
  return {
    id: stored.id,
    type,
    question,
    answer: answer.map(({ text }) => text),
    alternatives,
    // A box does not say on which of several pictures it lies.
    ...(images.length > 1 ? { images } : { boxes: boxesOf(answer), contextBoxes: boxesOf(context) }),
    ...evidenceOf(stored, pages),
  };
}

/** A line of the `mosaicdoc` protocol's truth file. */
export function truthOf(
  woven: Woven,
  paragraphs: readonly Paragraph[],
  pairs: readonly StoredPair[],
  pages: Pages,
): object {
  const { page, language, publication, recognised, reviewer } = woven;
  return {
    id: nameOf(page),
    image: pictureOf(page),
    attributes: { language, publication, split: page.split, text: recognised ? "ocr" : "text layer" },
    gold: reviewer !== null,
    paragraphs: paragraphs.map(({ lines }) =>
      lines.map((line) => ({ ...wordOf(line), words: line.words.flatMap(cutApart).map(wordOf) })),
    ),
    threads: paragraphs.map(({ thread }) => thread),
    kinds: paragraphs.map(({ kind }) => kind),
    questions: pairs.map((pair) => questionOf(pair, pages)),
  };
}
