import { join } from "node:path";
import { ingest } from "../../src/api/index.ts";
import { recordVerdict } from "../../src/corpus/labels.ts";
import { pagesWhere } from "../../src/corpus/pages.ts";
import { Store } from "../../src/corpus/store.ts";
import type { ElementVerdict, Reason } from "../../src/corpus/verdict.ts";
import { pageOf } from "../../src/document/blocks.ts";
import { readMarkdown } from "../../src/document/markdown/read.ts";
import { pdfOf, proseOf, put } from "./pages.ts";

/** A block as Markdown. With a rival reading it is Hard, and otherwise Easy. */
type Reading = string | [own: string, rival: string];

export interface PlannedPage {
  blocks: Reading[];
  reasons?: Reason[];
}

export const FORMULA: PlannedPage = { blocks: ["Energy is conserved.", ["$$E = mc2$$", "$$E = mc^3$$"]] };
export const TABLE: PlannedPage = {
  blocks: [["| Sales | |\n|---|---|\n| North | 12.5 |\n| South | 7 |", "| Sales | |\n|---|---|\n| North | 125 |"]],
};
export const DISORDERED: PlannedPage = {
  blocks: ["The second part.", "A title", ["The frst part.", "The first part."]],
  reasons: ["order"],
};

function elementOf(reading: Reading, n: number): ElementVerdict {
  const [own, rival] = [reading].flat();
  const region = { left: 0.1, top: (3 + 2 * n) / 20, right: 0.9, bottom: (4.5 + 2 * n) / 20 };
  const block = { ...pageOf(1, readMarkdown(own), "a").blocks[0], region };
  if (!rival) return { block, tier: "easy", from: "a" };
  return { block, tier: "hard", reason: "digits", from: "a", rivals: { b: readMarkdown(rival) } };
}

/** Records a verdict as if the page had been cross-checked. */
export function plant(store: Store, page: { id: number; number: number }, { blocks, reasons = [] }: PlannedPage): void {
  const elements = blocks.map(elementOf);
  const tier = reasons.length > 0 || elements.some((element) => element.tier === "hard") ? "hard" : "easy";
  recordVerdict(store, page, "a", { tier, reasons, elements, layoutAgreed: false, engines: {} }, "planted");
}

/** A corpus of real PDF pages, `page0` onwards, whose cross-check came out as planned. Gives its path. */
export async function plannedCorpus(root: string, pages: PlannedPage[], splits = [1, 0, 0]): Promise<string> {
  for (const n of pages.keys()) put(root, `docs/page${n}.pdf`, await pdfOf(proseOf(n)));
  const output = join(root, "corpus");
  await ingest([join(root, "docs")], { output, splits, jobs: 1 });
  const store = await Store.open(output);
  for (const page of pagesWhere(store, "1")) plant(store, page, pages[Number(page.stem.slice(4))]);
  store.close();
  return output;
}
