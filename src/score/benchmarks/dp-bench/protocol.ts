import { readText } from "../../../io/files.ts";
import { codePoints, indelRatio } from "../../metrics/levenshtein.ts";
import { treeSimilarity } from "../../metrics/teds.ts";
import { type Element, meanOfPresent, type PageResult, type Protocol, type TruthPage } from "../../protocol.ts";
import { labelsFolder, likelyImages, truthFiles } from "../../truth-files.ts";
import { collapseSpaces, strip } from "../python-text.ts";
import { mhs } from "./headings.ts";
import { withHtmlTables } from "./pipe-tables.ts";
import { jointTree, tablesIn } from "./tables.ts";

export interface DpBenchResult extends PageResult {
  figures: Record<"nid" | "teds" | "tedsStructure" | "mhs" | "overall", number | null>;
}

/** One page of Markdown against another, as opendataloader-bench scores DP-Bench. */
export function scoreDpBench(truthMarkdown: string, predictedMarkdown: string): DpBenchResult {
  const [truth, prediction] = [truthMarkdown, predictedMarkdown].map(withHtmlTables);
  const [trueText, predictedText] = [truth, prediction].map((page) => strip(collapseSpaces(page)));
  const nid = trueText ? indelRatio(codePoints(trueText), codePoints(predictedText)) : null;
  const elements: Element[] = [{ kind: "text", truth: trueText, prediction: predictedText, score: nid ?? 1 }];

  let teds: number | null = null;
  let tedsStructure: number | null = null;
  const trueTables = tablesIn(truth);
  if (trueTables.length > 0) {
    const predictedTables = tablesIn(prediction);
    const expected = jointTree(trueTables);
    const found = predictedTables.length > 0 ? jointTree(predictedTables) : undefined;
    teds = treeSimilarity(expected, found);
    tedsStructure = treeSimilarity(expected, found, true);
    elements.push({ kind: "table", truth: trueTables.join(""), prediction: predictedTables.join(""), score: teds });
  }

  const headings = mhs(truth, prediction);
  const overall = meanOfPresent([nid, teds, headings]);
  return { figures: { nid, teds, tedsStructure, mhs: headings, overall }, elements };
}

export const protocol: Protocol<string> = {
  figures: [
    { key: "overall", label: "Overall", better: "higher" },
    { key: "nid", label: "NID", better: "higher" },
    { key: "teds", label: "TEDS", better: "higher" },
    { key: "tedsStructure", label: "TEDS-S", better: "higher" },
    { key: "mhs", label: "MHS", better: "higher" },
  ],
  async loadTruth(path: string): Promise<TruthPage<string>[]> {
    const pages: TruthPage<string>[] = [];
    for (const file of await truthFiles(
      ".md",
      labelsFolder(path),
      "the benchmark's folder of Markdown, one file a page",
    )) {
      pages.push({ id: file.id, truth: await readText(file.path), images: likelyImages(file) });
    }
    return pages;
  },
  scorePage: scoreDpBench,
};
