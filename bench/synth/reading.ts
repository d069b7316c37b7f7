import { parse } from "../../src/api/parse.ts";
import { textOfAll } from "../../src/document/blocks.ts";
import type { Content } from "../../src/document/model.ts";
import { mean, quantile } from "../../src/document/numbers.ts";

/** What the `ocr` parser reads in an image. */
export async function ocrBlocks(image: Uint8Array): Promise<Content[]> {
  return (await parse(image, { parser: "ocr", jobs: 1 })).pages[0].blocks;
}

/** Letters and digits only: the benchmarks ask whether print can be read, not how it is spaced or punctuated. */
export function lettersOf(contents: readonly Content[]): string {
  return textOfAll(contents)
    .normalize("NFKC")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

export const percent = (share: number): number => Number((100 * share).toFixed(1));

export function distribution(shares: readonly number[]): Record<string, number> {
  const at = (share: number): number => percent(quantile(shares, share));
  return {
    copies: shares.length,
    least: at(0),
    "25%": at(0.25),
    median: at(0.5),
    "75%": at(0.75),
    "95%": at(0.95),
    most: at(1),
    mean: percent(mean(shares)),
  };
}
