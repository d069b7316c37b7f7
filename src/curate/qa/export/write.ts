import { join } from "node:path";
import { nameOf } from "../../../corpus/pages.ts";
import { pagesOfPair } from "../../../corpus/pair.ts";
import { pairsOn, type StoredPair } from "../../../corpus/pairs.ts";
import type { Split } from "../../../corpus/splits.ts";
import type { Store } from "../../../corpus/store.ts";
import { type Resolution, type Woven, wovenPages } from "../../../corpus/woven.ts";
import { type OutputFolder, RECORDS_SERIES } from "../../../io/output-folder.ts";
import type { Listeners } from "../../../run/progress.ts";
import { mapInOrder } from "../../../run/streams.ts";
import { TRUTH_FILE } from "../../../score/benchmarks/mosaicdoc/format.ts";
import type { Exported } from "../../export/export.ts";
import { withoutPictureTags } from "../../export/records.ts";
import { tallyOf } from "../tally.ts";
import { cardOf, factsOf, type PageFacts } from "./card.ts";
import { cardMarkdown } from "./card-text.ts";
import { evidenceOf, type Pages, paragraphsOf, pictureOf, picturesFor, truthOf } from "./truth.ts";

export interface PairWriter extends Listeners {
  store: Store;
  folder: OutputFolder;
  split: Split | "all";
  resolution: Resolution;
  /** How many pages to have under way at once. */
  width: number;
  /** A woven page as a JPEG. */
  draw(woven: Woven): Promise<Uint8Array>;
}

function pagesIn({ store, split }: PairWriter): Pages {
  const pages = new Map<number, Woven["page"]>();
  for (const { page } of wovenPages(store, split)) pages.set(page.id, page);
  return pages;
}

/** A page's pairs, dropped ones too, without any that needs a page from outside the export. */
function pairsWithin(store: Store, page: number, pages: Pages): StoredPair[] {
  return pairsOn(store, page).filter(({ pair }) => pagesOfPair(pair).every((id) => pages.has(id)));
}

const isKept = ({ dropped }: StoredPair): boolean => dropped === undefined;

/** Writes the pictures that are wanted, and yields every page. */
async function* withPictures(
  writer: PairWriter,
  series: string,
  total: number,
  wanted: ReadonlySet<string>,
): AsyncGenerator<Woven> {
  const { store, folder, split, resolution, width, onProgress } = writer;
  const progress = { task: "Exporting", done: 0, total, unit: "pages" };
  yield* mapInOrder(wovenPages(store, split), width, async (woven) => {
    const [name, key] = [pictureOf(woven.page), `${woven.page.document} ${woven.scales[resolution]}`];
    if (wanted.has(name) && !folder.isCurrent(name, key))
      await folder.writeFor(series, key, name, await writer.draw(woven));
    onProgress?.({ ...progress, done: ++progress.done });
    return woven;
  });
}

/** The four tasks as truth for the `mosaicdoc` protocol, with the pages' pictures and a data card. */
export async function writeBenchmark(writer: PairWriter): Promise<Exported> {
  const { store, folder, split } = writer;
  const [series, pages] = ["benchmark", pagesIn(writer)];
  const pictures = new Set(Array.from(pages.values(), pictureOf));
  const facts: PageFacts[] = [];
  async function* lines(): AsyncGenerator<string> {
    for await (const woven of withPictures(writer, series, pages.size, pictures)) {
      const [paragraphs, pairs] = [paragraphsOf(woven), pairsWithin(store, woven.page.id, pages).filter(isKept)];
      facts.push(factsOf(woven, paragraphs, pairs));
      yield `${JSON.stringify(truthOf(woven, paragraphs, pairs, pages))}\n`;
    }
  }
  function* proposed(): Generator<StoredPair> {
    for (const id of pages.keys()) yield* pairsWithin(store, id, pages);
  }
  await folder.writeFor(series, "", TRUTH_FILE, lines());
  const card = cardOf(split, facts, tallyOf(proposed()));
  await folder.writeFor(series, "", "card.json", `${JSON.stringify(card, null, 2)}\n`);
  await folder.writeFor(series, "", "README.md", cardMarkdown(card));
  await folder.prune(series, new Set([...pictures, TRUTH_FILE, "card.json", "README.md"]));
  return { records: { page: pages.size, question: card.pairs.kept }, files: [folder.path] };
}

function recordOf(stored: StoredPair, pages: Pages): object {
  const { question, answer, type, language } = stored.pair;
  const [page, images] = [pages.get(stored.page) as Woven["page"], picturesFor(stored, pages)];
  const messages = [
    { role: "user", content: "<image>".repeat(images.length) + withoutPictureTags(question) },
    { role: "assistant", content: withoutPictureTags(answer.map(({ text }) => text).join("\n")) },
  ];
  const { document, split } = page;
  const about = { id: stored.id, task: "question", type, language, page: nameOf(page), document, split };
  return { ...about, messages, images, ...evidenceOf(stored, pages) };
}

/** One split's kept pairs as chat JSONL, with the pictures that they need. */
export async function writeQuestions(writer: PairWriter): Promise<Exported> {
  const { store, folder, split } = writer;
  const [series, file, pages] = [`${RECORDS_SERIES} qa ${split}`, `qa-${split}.jsonl`, pagesIn(writer)];
  const keptOn = (page: number): StoredPair[] => pairsWithin(store, page, pages).filter(isKept);
  const pictures = new Set([...pages.keys()].flatMap((id) => keptOn(id).flatMap((pair) => picturesFor(pair, pages))));
  let question = 0;
  async function* lines(): AsyncGenerator<string> {
    for await (const { page } of withPictures(writer, series, pages.size, pictures)) {
      for (const pair of keptOn(page.id)) {
        question++;
        yield `${JSON.stringify(recordOf(pair, pages))}\n`;
      }
    }
  }
  await folder.writeFor(series, "", file, lines());
  await folder.prune(series, new Set([...pictures, file]));
  return { records: { question }, files: [join(folder.path, file)] };
}
