import { dirname, join } from "node:path";
import { contentToHtml } from "../../document/html/write.ts";
import { DOCUMENT_FORMAT } from "../../document/json.ts";
import { readMarkdown } from "../../document/markdown/read.ts";
import type { Content } from "../../document/model.ts";
import { readOmniDocBench } from "../../document/omnidocbench.ts";
import { readText } from "../../io/files.ts";
import { orderFound } from "../metrics/order.ts";
import type { Element, PageResult, Protocol, TruthPage } from "../protocol.ts";
import { filesWith, labelsFolder, likelyImages, type NamedFile, truthFiles } from "../truth-files.ts";
import type { Match } from "./matches.ts";
import { scorePage, strictOverall } from "./page.ts";

/** Markdown, or blocks. Blocks from a source that gives all its headings one level are `levelless`. */
export type StrictTruth = string | { blocks: Content[]; levelless?: boolean };

/** Characters by which a block is named in a note on the order. */
const EXCERPT_LENGTH = 60;

function omniDocBenchPages({ path }: NamedFile, json: string): TruthPage<StrictTruth>[] {
  return readOmniDocBench(json, path).map(({ id, imagePath, attributes, page }) => ({
    id,
    truth: { blocks: page.blocks, levelless: true },
    attributes,
    images: ["images", ""].map((folder) => join(dirname(path), folder, imagePath)),
  }));
}

/** OmniDocBench's annotations if there are any; otherwise Markdown, or the fuller JSON document of the same name. */
async function loadTruth(given: string): Promise<TruthPage<StrictTruth>[]> {
  const path = labelsFolder(given);
  const annotated: TruthPage<StrictTruth>[] = [];
  const pages = new Map<string, TruthPage<StrictTruth>>();
  for (const file of await filesWith(".json", path)) {
    const json = await readText(file.path);
    // An empty file is a label that was lost. Passing over it would drop its page from the benchmark unnoticed.
    if (json.includes(`"${DOCUMENT_FORMAT}"`) || !json.trim()) {
      const { readDocumentJson } = await import("../../document/json-schema.ts");
      const blocks = readDocumentJson(json, file.path).pages.flatMap((page) =>
        page.blocks.map(({ lines: _lines, ...block }) => block),
      );
      pages.set(file.id, { id: file.id, truth: { blocks }, images: likelyImages(file) });
    } else if (file.path === path || json.includes('"layout_dets"')) annotated.push(...omniDocBenchPages(file, json));
  }
  if (annotated.length > 0) return annotated;
  const wanted = "a folder of Markdown, an OmniDocBench annotation file or a corpus";
  for (const file of await (pages.size > 0 ? filesWith(".md", path) : truthFiles(".md", path, wanted))) {
    if (!pages.has(file.id))
      pages.set(file.id, { id: file.id, truth: await readText(file.path), images: likelyImages(file) });
  }
  return [...pages.values()];
}

function elementOf({ kind, truth, prediction, score, trueBlock, predictedBlocks }: Match): Element {
  if (kind !== "table") return { kind, truth, prediction, score };
  const htmlOf = (blocks: Content[]): string => blocks.map((block) => contentToHtml(block)).join("\n");
  return { kind, truth: htmlOf(trueBlock ? [trueBlock] : []), prediction: htmlOf(predictedBlocks), score };
}

/** A note wherever the prediction steps back in the true order. */
function orderNotes(matches: readonly Match[]): Element[] {
  const order = orderFound(matches.map(({ place }) => place));
  const excerpt = (index: number): string => `“${matches[index].truth.slice(0, EXCERPT_LENGTH)}”`;
  return order.flatMap((index, at): Element[] =>
    index < order[at - 1]
      ? [
          {
            kind: "check",
            truth: `${excerpt(index)} comes before ${excerpt(order[at - 1])}`,
            prediction: "It was read after.",
            score: 0,
          },
        ]
      : [],
  );
}

const withOneLevel = (block: Content): Content => (block.kind === "heading" ? { ...block, level: 1 } : block);

export const protocol: Protocol<StrictTruth> = {
  figures: [
    { key: "overall", label: "Overall", better: "higher", outOf: 100 },
    { key: "textEdit", label: "Text edit", better: "lower" },
    { key: "cdm", label: "CDM", better: "higher" },
    { key: "teds", label: "TEDS", better: "higher" },
    { key: "tedsStructure", label: "TEDS-S", better: "higher" },
    { key: "orderEdit", label: "Order edit", better: "lower" },
    { key: "headings", label: "Headings", better: "higher" },
  ],
  loadTruth,
  combine: (means) => ({ overall: strictOverall(means) }),
  scorePage(truth: StrictTruth, markdown: string): PageResult {
    const { blocks, levelless = false } = typeof truth === "string" ? { blocks: readMarkdown(truth) } : truth;
    const prediction = readMarkdown(markdown);
    const { figures, matches } = scorePage(blocks, levelless ? prediction.map(withOneLevel) : prediction);
    return { figures, elements: [...matches.map(elementOf), ...orderNotes(matches)] };
  },
};
