import { join } from "node:path";
import { ingest } from "../../src/api/corpus/ingest.ts";
import { contentsOf, labelOf, recordVerdict } from "../../src/corpus/labels.ts";
import { pagesWhere } from "../../src/corpus/pages.ts";
import { refinementsOf } from "../../src/corpus/refinements.ts";
import { Store } from "../../src/corpus/store.ts";
import type { ElementVerdict } from "../../src/corpus/verdict.ts";
import { htmlOf, LATEX, REGIONS, ROWS, SENTENCE, samplePdf } from "../../src/curate/refine/sample.fixture.ts";
import { pageOf } from "../../src/document/blocks.ts";
import { readMarkdown } from "../../src/document/markdown/read.ts";
import { toMarkdown } from "../../src/document/markdown/write.ts";
import { put } from "./pages.ts";
import { scratchFolder } from "./scratch.ts";

type Part = keyof typeof REGIONS;

const TRUTH: Record<Part, string> = {
  text: SENTENCE,
  formula: `$$${LATEX}$$`,
  ruled: htmlOf(ROWS),
  unruled: htmlOf(ROWS),
};

/** A corpus of the sample page, on which each named part is Hard with the given readings. `null` leaves a part out. */
export async function disputedCorpus(disputes: Partial<Record<Part, string[] | null>>): Promise<string> {
  const root = scratchFolder();
  const output = join(root, "corpus");
  await ingest([put(root, "sample.pdf", await samplePdf())], { output, splits: [1, 0, 0], jobs: 1 });
  const elements = (Object.keys(REGIONS) as Part[]).flatMap((part): ElementVerdict[] => {
    if (disputes[part] === null) return [];
    const [own, ...others] = (disputes[part] ?? [TRUTH[part]]).map((markdown) => readMarkdown(markdown));
    const block = { ...pageOf(1, own, "a").blocks[0], region: REGIONS[part] };
    const rivals = Object.fromEntries(others.map((contents, at) => ["bc"[at], contents]));
    return [
      disputes[part]
        ? { block, from: "a", tier: "hard", reason: "digits", rivals }
        : { block, from: "a", tier: "easy" },
    ];
  });
  const store = await Store.open(output);
  const [page] = pagesWhere(store, "1");
  recordVerdict(store, page, "a", { tier: "hard", reasons: [], elements, layoutAgreed: false, engines: {} }, "planted");
  store.close();
  return output;
}

/** What has become of a corpus's only page. */
export async function outcomeIn(corpus: string) {
  const store = await Store.open(corpus);
  const [page] = pagesWhere(store, "1");
  const refinements = refinementsOf(store, page);
  const markdown = toMarkdown(contentsOf(labelOf(store, page)));
  store.close();
  const rounds = refinements.flatMap((each) => each.rounds.map(({ judge, outcome }) => `${judge} ${outcome}`));
  return { standing: page.standing, markdown, refinements, rounds };
}
