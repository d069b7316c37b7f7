import { basename, dirname, join } from "node:path";
import {
  type AnnotatedPage,
  imageName,
  pageAttributes,
  pageId,
  readAnnotations,
} from "../../../document/omnidocbench.ts";
import { readText } from "../../../io/files.ts";
import type { FigureInfo, Figures, Protocol, TruthPage } from "../../protocol.ts";
import { truthFiles } from "../../truth-files.ts";
import { cropsOf, scoreCrop } from "./crops.ts";
import { overallOf, scorePage } from "./score.ts";
import { type TruthBlock, truthBlocks } from "./truth.ts";

const ELEMENT_FIGURES: FigureInfo[] = [
  { key: "overall", label: "Overall", better: "higher", outOf: 100 },
  { key: "textEdit", label: "Text edit", better: "lower" },
  { key: "cdm", label: "CDM", better: "higher" },
  { key: "teds", label: "TEDS", better: "higher" },
  { key: "tedsStructure", label: "TEDS-S", better: "higher" },
];

/** A set of pages without text, tables or formulas has no Overall. */
function combine(means: Figures): Figures {
  const complete = [means.textEdit, means.teds, means.cdm].every((mean) => typeof mean === "number");
  return { overall: complete ? overallOf(means) : null };
}

/** `path` is the annotation file or a folder with it. Each page comes with the places where its picture may be. */
export async function loadAnnotations(path: string): Promise<{ page: AnnotatedPage; images: string[] }[]> {
  const pages: { page: AnnotatedPage; images: string[] }[] = [];
  for (const file of await truthFiles(".json", path, "the benchmark's annotation file, OmniDocBench.json")) {
    const folder = dirname(file.path);
    for (const page of readAnnotations(await readText(file.path), basename(file.path))) {
      pages.push({ page, images: [join(folder, "images", imageName(page)), join(folder, imageName(page))] });
    }
  }
  return pages;
}

/** OmniDocBench v1.6, end to end, as its own scorer computes it. */
export const protocol: Protocol<TruthBlock[]> = {
  figures: [...ELEMENT_FIGURES, { key: "orderEdit", label: "Order edit", better: "lower" }],
  async loadTruth(path: string): Promise<TruthPage<TruthBlock[]>[]> {
    return (await loadAnnotations(path)).map(({ page, images }) => {
      const id = pageId(page);
      const bare = id.replaceAll(".pdf", "");
      const otherNames = [`${bare}.mmd`, `${bare}.md`, `${imageName(page)}.md`];
      return { id, truth: truthBlocks(page), otherNames, images, attributes: pageAttributes(page) };
    });
  },
  scorePage,
  combine,
};

/** Recognition alone: each true box is a page of its own, `<page>_<anno_id>`, and nothing is matched. */
export const elementProtocol: Protocol<TruthBlock> = {
  figures: ELEMENT_FIGURES,
  async loadTruth(path: string): Promise<TruthPage<TruthBlock>[]> {
    return (await loadAnnotations(path)).flatMap(({ page }) =>
      cropsOf(page).map(({ id, block }) => ({
        id,
        truth: block,
        attributes: { ...pageAttributes(page), category: [block.category] },
      })),
    );
  },
  scorePage: scoreCrop,
  combine,
};
