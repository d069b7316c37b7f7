import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { decide, decisionsOn } from "../../corpus/labels.ts";
import { nameOf, pagesWhere, type StoredPage } from "../../corpus/pages.ts";
import type { Ruling } from "../../corpus/resolve.ts";
import type { Store } from "../../corpus/store.ts";
import { groupBy } from "../../document/collections.ts";
import { PageloomError } from "../../document/errors.ts";
import { DOCUMENT_FORMAT } from "../../document/json.ts";
import { readDocumentJson } from "../../document/json-schema.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import type { Block, Page } from "../../document/model.ts";
import { readOmniDocBench } from "../../document/omnidocbench.ts";
import { pageStem } from "../../document/page-names.ts";
import { readText } from "../../io/files.ts";
import { filesWith, type NamedFile } from "../../score/truth-files.ts";

type Named = [name: string, ruling: Ruling];

function rulingOf({ blocks }: Page): Ruling {
  const synthetic = blocks.some(({ lineage }) => lineage.text?.includes("synthetic"));
  return {
    source: synthetic ? "synthetic" : "imported",
    contents: blocks.map(({ lines: _, ...block }): Block => block),
  };
}

/** In a folder, JSON of another kind is passed over. */
function inJson(json: string, { path, id }: NamedFile, named: boolean): Named[] {
  if (json.includes(`"${DOCUMENT_FORMAT}"`)) {
    const { pages } = readDocumentJson(json, path);
    const count = pages.length === 1 && !/_p\d+$/.test(id) ? pages[0].number : pages.length;
    return pages
      .filter(({ status }) => status !== "failed")
      .map((page) => [pageStem(id, page.number, count), rulingOf(page)]);
  }
  return named || json.includes('"layout_dets"')
    ? readOmniDocBench(json, path).map(({ id: name, page }) => [name, rulingOf(page)])
    : [];
}

/** Labels by page name. JSON has boxes and kinds, so it wins over Markdown of the same name. */
async function* labelsAt(path: string): AsyncGenerator<Named> {
  const seen = new Set<string>();
  for (const file of await filesWith(".json", path)) {
    for (const label of inJson(await readText(file.path), file, file.path === path)) {
      seen.add(posix.basename(label[0])).add(label[0]);
      yield label;
    }
  }
  for (const { path: file, id } of await filesWith(".md", path)) {
    if (!seen.has(id) && !seen.has(id.replace(/^markdown\//, "")))
      yield [id, { source: "imported", contents: readMarkdown(await readText(file)) }];
  }
}

/** Finds the pages that a label's name means: those of that name, or else those whose name ends so and is not shared. */
function pageFinder(store: Store): (name: string) => StoredPage[] {
  const byEnding = groupBy(pagesWhere(store, "state = 'usable'"), (page) => posix.basename(nameOf(page)).toLowerCase());
  return (name) => {
    const wanted = name.toLowerCase();
    const namesakes = byEnding.get(posix.basename(wanted)) ?? [];
    const exact = namesakes.filter((page) => nameOf(page).toLowerCase() === wanted);
    if (exact.length > 0) return exact;
    const nested = namesakes.filter(
      (page) =>
        `/${nameOf(page).toLowerCase()}`.endsWith(`/${wanted}`) || wanted.endsWith(`/${nameOf(page).toLowerCase()}`),
    );
    return new Set(nested.map(({ group }) => group)).size === 1 ? nested : [];
  };
}

/** Records existing truth for the corpus's pages. Importing the same labels again changes nothing. */
export async function importLabels(store: Store, path: string): Promise<{ matched: number; unmatched: string[] }> {
  const pagesNamed = pageFinder(store);
  const labelled = new Set<number>();
  const unmatched: string[] = [];
  for await (const [name, ruling] of labelsAt(path)) {
    const pages = pagesNamed(name);
    if (pages.length === 0) unmatched.push(name);
    for (const page of pages.filter(({ id }) => !labelled.has(id))) {
      labelled.add(page.id);
      const latest = [...decisionsOn(store, page).values()].findLast(
        (decision) => "source" in decision && decision.source === ruling.source,
      );
      if (!isDeepStrictEqual(latest, JSON.parse(JSON.stringify(ruling)))) decide(store, page, ruling);
    }
  }
  if (labelled.size > 0) return { matched: labelled.size, unmatched };
  throw new PageloomError("invalid-data", `No label at ${path} is named after a page of the corpus.`, {
    hint: "Give OmniDocBench JSON, or a folder with <stem>.md for each one-page input and <stem>_p<N>.md for page N of a longer one.",
  });
}
