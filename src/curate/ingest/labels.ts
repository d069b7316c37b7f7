import { posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { decide, decisionsOn } from "../../corpus/labels.ts";
import { nameOf, pagesWhere, type StoredPage } from "../../corpus/pages.ts";
import type { Ruling } from "../../corpus/resolve.ts";
import type { Store } from "../../corpus/store.ts";
import { withoutLines } from "../../document/blocks.ts";
import { PageloomError } from "../../document/errors.ts";
import { DOCUMENT_FORMAT } from "../../document/json.ts";
import { readDocumentJson } from "../../document/json-schema.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import type { Page } from "../../document/model.ts";
import { readOmniDocBench } from "../../document/omnidocbench.ts";
import { nameKey, pageStem } from "../../document/page-names.ts";
import { readText } from "../../io/files.ts";
import { filesWith, type NamedFile } from "../../score/truth-files.ts";

type Named = [name: string, ruling: Ruling];

const keyOf = (page: StoredPage): string => nameKey(nameOf(page));

function rulingOf({ blocks }: Page): Ruling {
  const synthetic = blocks.some(({ lineage }) => lineage.text?.includes("synthetic"));
  return {
    source: synthetic ? "synthetic" : "imported",
    contents: blocks.map(withoutLines),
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

/** A set may keep its truth in `labels/` or `markdown/`, which is no part of a page's name. */
function withoutLabelsFolder(id: string): string {
  return id.replace(/^(?:labels|markdown)\//, "");
}

/** Labels by page name. JSON has boxes and kinds, so it wins over Markdown of the same name. */
async function* labelsAt(path: string): AsyncGenerator<Named> {
  const seen = new Set<string>();
  for (const file of await filesWith(".json", path)) {
    for (const [name, ruling] of inJson(await readText(file.path), file, file.path === path)) {
      seen.add(posix.basename(name)).add(withoutLabelsFolder(name));
      yield [withoutLabelsFolder(name), ruling];
    }
  }
  for (const { path: file, id } of await filesWith(".md", path)) {
    const name = withoutLabelsFolder(id);
    if (!seen.has(name)) yield [name, { source: "imported", contents: readMarkdown(await readText(file)) }];
  }
}

/** Finds the pages that a label's name means: those of that name, or else those whose name ends so and is not shared. */
function pageFinder(store: Store): (name: string) => StoredPage[] {
  const byEnding = Map.groupBy(pagesWhere(store, "state = 'usable'"), (page) => posix.basename(keyOf(page)));
  return (name) => {
    const wanted = nameKey(name);
    const namesakes = byEnding.get(posix.basename(wanted)) ?? [];
    const exact = namesakes.filter((page) => keyOf(page) === wanted);
    if (exact.length > 0) return exact;
    const nested = namesakes.filter(
      (page) => `/${keyOf(page)}`.endsWith(`/${wanted}`) || wanted.endsWith(`/${keyOf(page)}`),
    );
    return new Set(nested.map(({ group }) => group)).size === 1 ? nested : [];
  };
}

/** Of the labels that may mean a page, the one with its very name, or else the only one. */
function labelFor(page: StoredPage, labels: readonly Named[]): Ruling {
  const exact = labels.find(([name]) => nameKey(name) === keyOf(page));
  const [name, ruling] = exact ?? labels[0];
  const rival = exact ? undefined : labels.find(([other]) => other !== name);
  if (!rival) return ruling;
  throw new PageloomError(
    "invalid-data",
    `The labels ${name} and ${rival[0]} could both be for the page ${nameOf(page)}.`,
    {
      hint: "Give --labels the sub-folder that is meant.",
    },
  );
}

/** Records existing truth for the corpus's pages. Importing the same labels again changes nothing. */
export async function importLabels(store: Store, path: string): Promise<{ matched: number; unmatched: string[] }> {
  const pagesNamed = pageFinder(store);
  const labelled = new Map<StoredPage, Named[]>();
  const unmatched: string[] = [];
  for await (const label of labelsAt(path)) {
    const pages = pagesNamed(label[0]);
    if (pages.length === 0) unmatched.push(label[0]);
    for (const page of pages) labelled.set(page, [...(labelled.get(page) ?? []), label]);
  }
  // All are chosen before any is recorded, so that a refusal changes nothing.
  for (const [page, ruling] of Array.from(labelled, ([each, labels]) => [each, labelFor(each, labels)] as const)) {
    const latest = [...decisionsOn(store, page).values()].findLast(
      (decision) => "source" in decision && decision.source === ruling.source,
    );
    if (!isDeepStrictEqual(latest, JSON.parse(JSON.stringify(ruling)))) decide(store, page, ruling);
  }
  if (labelled.size > 0) return { matched: labelled.size, unmatched };
  throw new PageloomError("invalid-data", `No label at ${path} is named after a page of the corpus.`, {
    hint: "Give OmniDocBench JSON, or a folder with <stem>.md for each one-page input and <stem>_p<N>.md for page N of a longer one.",
  });
}
