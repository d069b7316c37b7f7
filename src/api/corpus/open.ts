import { contentsOf } from "../../corpus/labels.ts";
import { nameOf } from "../../corpus/pages.ts";
import { isAccepted, type Label } from "../../corpus/resolve.ts";
import { labelledPages } from "../../corpus/selection.ts";
import type { Split } from "../../corpus/splits.ts";
import { type DocumentStatus, documentsOf, type Status, statusOf } from "../../corpus/status.ts";
import { Store } from "../../corpus/store.ts";
import { type Article, articlesOf, type Woven, wovenPages } from "../../corpus/woven.ts";
import { toPageloomError } from "../../document/errors.ts";
import type { Content } from "../../document/model.ts";

export interface CorpusPage extends Label {
  /** As in exports: the document's stem, with `_p<N>` if it has several pages. */
  name: string;
  /** The SHA-256 of its file. */
  document: string;
  /** The corpus's copy of that file. */
  file: string;
  number: number;
  split: Split;
  /** Whether the whole label may be trained on. */
  accepted: boolean;
  /** The label's blocks, for `toMarkdown`. */
  contents: Content[];
}

/** A corpus, open for reading. It may be read while another process builds it. */
export interface Corpus {
  status(): Status;
  documents(): DocumentStatus[];
  /** The usable pages of a split, `train` by default, with their labels. */
  pages(split?: Split | "all"): Generator<CorpusPage>;
  /** The woven pages of a split, `all` by default, that passed the geometric filter. */
  woven(split?: Split | "all"): Generator<Woven>;
  /** Their articles, each whole across its pages. */
  articles(split?: Split | "all"): Generator<Article>;
  close(): void;
}

/**
 * @example
 * const corpus = await openCorpus("./corpus");
 * for (const page of corpus.pages()) if (page.accepted) console.log(page.name, toMarkdown(page.contents));
 * corpus.close();
 */
export async function openCorpus(path: string): Promise<Corpus> {
  const store = await Store.open(path).catch((error) => Promise.reject(toPageloomError(error)));
  return {
    status: () => statusOf(store),
    documents: () => documentsOf(store),
    *pages(wanted: Split | "all" = "train"): Generator<CorpusPage> {
      for (const { page, label } of labelledPages(store, wanted)) {
        const { document, number, split } = page;
        yield {
          ...label,
          name: nameOf(page),
          document,
          file: store.blobs.pathOf(page.blob),
          number,
          split,
          accepted: isAccepted(label),
          contents: contentsOf(label),
        };
      }
    },
    woven: (split = "all") => wovenPages(store, split),
    *articles(split: Split | "all" = "all"): Generator<Article> {
      for (const woven of wovenPages(store, split)) yield* articlesOf(store, woven);
    },
    close: () => store.close(),
  };
}
