import { existsSync } from "node:fs";
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { synthesise } from "../../src/api/index.ts";
import { threadsOf, type WovenElement, type WovenPage } from "../../src/corpus/woven-page.ts";
import { type Decomposition, decompose } from "../../src/curate/weave/decompose.ts";
import { pageOf } from "../../src/document/blocks.ts";
import type { Block, Document, Page, Relation } from "../../src/document/model.ts";
import { openFile } from "../../src/io/open.ts";
import { textParser } from "../../src/parse/text-parser.ts";

export const CORPUS = "../shared/corpus";

export interface Publication {
  name: string;
  truth: Document;
  pages: Decomposition[];
}

/** Every page of a PDF, from its text layer. */
export async function decomposed(path: string): Promise<Decomposition[]> {
  const document = await openFile(path, { bare: true });
  const pages: Decomposition[] = [];
  for (let number = 1; number <= document.pageCount; number++) {
    const source = await document.page(number);
    pages.push(await decompose(source, await textParser.parsePage(source, { stem: "", pageCount: 1, lines: true })));
    source.close();
  }
  document.close();
  return pages;
}

/** Newspapers and magazines of several pages each, which are made once and kept. */
export async function* generated(seed: number, count: number): AsyncGenerator<Publication> {
  const output = join(".cache", "weave", `${seed}-${count}`);
  const kinds = ["newspaper", "magazine"] as const;
  if (!existsSync(join(output, "manifest.jsonl")))
    await synthesise({ output, seed, count, kinds: [...kinds], features: ["cross-page"], dpi: 72, jobs: 1 });
  for (const file of (await readdir(join(output, "documents"))).filter((name) => name.endsWith(".json")).sort()) {
    const [name, path] = [file.replace(".json", ""), join(output, "documents", file)];
    const truth = JSON.parse(await readFile(path, "utf8"));
    yield { name, truth, pages: await decomposed(path.replace(/json$/, "pdf")) };
  }
}

/** A woven page in the document model, in which it can be compared with a label. */
export function asPage(woven: WovenPage): Page {
  const blockOf = ({ id, kind, region, text, lines }: WovenElement): Block => {
    const content =
      kind === "figure" || kind === "chart"
        ? { kind: "figure" as const }
        : { kind: "paragraph" as const, spans: [{ text }] };
    return { ...content, id, role: kind, region, lines, lineage: {}, confidence: 1 };
  };
  const threads = threadsOf(woven);
  const firstOf = new Map(threads.flatMap((thread) => thread.map(({ id }) => [id, thread[0].id])));
  const relations = woven.elements.flatMap(({ id, inArticle, captionOf }): Relation[] => [
    { type: "inArticle", from: id, to: firstOf.get(inArticle ?? id) ?? id },
    ...(captionOf ? [{ type: "captionOf" as const, from: id, to: captionOf }] : []),
  ]);
  return { ...pageOf(1, [], "weave"), blocks: woven.elements.map(blockOf), relations };
}
