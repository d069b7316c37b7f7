import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { z } from "zod";
import { PageloomError, toPageloomError, toProblem } from "../document/errors.ts";
import type { AnnotatedPage } from "../document/omnidocbench.ts";
import { encodePng } from "../io/images/codec.ts";
import { decodeImage } from "../io/images/document.ts";
import { OutputFolder } from "../io/output-folder.ts";
import { cropped } from "../raster/pixels.ts";
import { checked, type OptionsOf } from "./options.ts";

export const cropsOptions = z.object({
  output: z.string().min(1).describe("folder for the crops"),
  images: z.string().optional().describe("folder of page pictures (default: images/ beside the annotations)"),
});

export type CropsOptions = OptionsOf<typeof cropsOptions>;

export interface CropsSummary {
  crops: number;
  /** The pages that could not be cut, by the name of their picture. */
  failed: { page: string; message: string }[];
}

/**
 * Cuts each scored text, formula and table of an OmniDocBench annotation file out of its page, as `<page>_<anno_id>.png`.
 * A parser's answers for these are what the `omnidocbench-elements` protocol scores.
 */
export async function cutCrops(annotations: string, options: CropsOptions): Promise<CropsSummary> {
  const { output, images: folder } = checked(cropsOptions, options);
  const { loadAnnotations } = await import("../score/benchmarks/omnidocbench/protocol.ts");
  const [pages, out] = await Promise.all([loadAnnotations(annotations), OutputFolder.open(output)]).catch((error) => {
    throw toPageloomError(error);
  });
  const summary: CropsSummary = { crops: 0, failed: [] };
  for (const [index, { page, images }] of pages.entries()) {
    options.signal?.throwIfAborted();
    const name = basename(images[0]);
    try {
      summary.crops += await cutPage(page, folder ? join(folder, name) : (images.find(existsSync) ?? images[0]), out);
    } catch (error) {
      summary.failed.push({ page: name, message: toProblem(error).message });
    }
    options.onProgress?.({ task: "Cutting", done: index + 1, total: pages.length, unit: "pages" });
  }
  return summary;
}

async function cutPage(page: AnnotatedPage, picture: string, out: OutputFolder): Promise<number> {
  const { cropsOf } = await import("../score/benchmarks/omnidocbench/crops.ts");
  const raster = await decodeImage(await readFile(picture));
  const crops = cropsOf(page);
  for (const { id, box } of crops) {
    if (!box) throw new PageloomError("invalid-data", `${id} has no poly.`);
    await out.write(`${id}.png`, await encodePng(cropped(raster, box)));
  }
  return crops.length;
}
