import { join } from "node:path";
import { ingest } from "../../src/api/index.ts";
import { usablePages } from "../../src/corpus/selection.ts";
import { Store } from "../../src/corpus/store.ts";
import { recordWoven } from "../../src/corpus/woven.ts";
import type { WovenElement, WovenPage } from "../../src/corpus/woven-page.ts";
import { pdfOf, proseOf, put } from "./pages.ts";
import { scratchFolder } from "./scratch.ts";

export interface TypesetPage extends Partial<Pick<WovenPage, "language" | "publication">> {
  name: string;
  split?: "train" | "test";
  threads: WovenElement[][];
}

export async function withStore<T>(corpus: string, work: (store: Store) => T): Promise<T> {
  const store = await Store.open(corpus);
  try {
    return work(store);
  } finally {
    store.close();
  }
}

/** A corpus of one-page documents, whose ids count from 1, woven as given whatever their pictures show. */
export async function wovenCorpus(pages: readonly TypesetPage[]): Promise<string> {
  const root = scratchFolder();
  const output = join(root, "corpus");
  for (const { name, split } of pages) {
    const file = put(root, `docs/${name}.pdf`, await pdfOf(proseOf(name)));
    await ingest([file], { output, splits: split === "train" ? [1, 0, 0] : [0, 0, 1], jobs: 1 });
  }
  await withStore(output, (store) => {
    for (const [at, { id }] of [...usablePages(store, "all")].entries()) {
      const { language = "en", publication = "newspaper", threads } = pages[at];
      const ids = threads.map((thread) => thread.map((element) => element.id));
      const woven: WovenPage = {
        language,
        publication,
        strategy: "visual",
        elements: threads.flat(),
        threads: ids,
        invalid: [],
      };
      recordWoven(store, id, woven, { inputs: "", scales: { high: 0.5, random: 0.3 }, kept: true });
    }
  });
  return output;
}
