import { textOf, walk } from "../../document/blocks.ts";
import { heightOf, WHOLE_PAGE, widthOf } from "../../document/geometry.ts";
import type { TrainingRecord } from "../export/records.ts";
import { type Measured, measureText, TEXT_TRAITS, type Traits } from "./traits.ts";

export const CROP_TASKS = ["region", "table", "formula"] as const;
export type CropTask = (typeof CROP_TASKS)[number];

/** What is known of a crop from its box and its label. */
export const CROP_TRAITS = {
  // The logarithm of the number of characters.
  length: { full: 8, weight: 2, phrase: (mean) => (mean < 4 ? "short" : mean < 6 ? "of middling length" : "long") },
  width: { full: 0.8, weight: 0.7, phrase: (mean) => (mean < 0.25 ? "narrow" : mean > 0.6 && "wide") },
  height: { full: 0.4, weight: 0.7, phrase: (mean) => mean > 0.2 && "tall" },
  scanned: { full: 1, weight: 0.6, phrase: (mean) => mean > 0.5 && "from images" },
  list: { full: 1, weight: 0.6, phrase: (mean) => mean > 0.5 && "list items" },
  columns: { full: 10, weight: 1, phrase: (mean) => mean > 0.5 && `about ${Math.round(mean)} columns` },
  merged: { full: 1, weight: 0.8, phrase: (mean) => mean > 0.5 && "merged cells" },
  stacked: { full: 1, weight: 0.8, phrase: (mean) => mean > 0.5 && "several lines or a matrix" },
  ...TEXT_TRAITS,
} satisfies Traits;

export function isCropTask(task: string): task is CropTask {
  return CROP_TASKS.includes(task as CropTask);
}

export function measureCrop({ contents, page, region = WHOLE_PAGE }: TrainingRecord): Measured<typeof CROP_TRAITS> {
  const [block] = contents;
  const text = textOf(block);
  const cells = block.kind === "table" ? block.cells : [];
  return {
    length: Math.log1p(text.length),
    width: widthOf(region),
    height: heightOf(region),
    scanned: Number(page.format !== "pdf"),
    list: Number(block.kind === "list"),
    columns: block.kind === "table" ? block.columns : 0,
    merged: Number(cells.some(({ rowSpan, columnSpan }) => rowSpan * columnSpan > 1)),
    stacked: Number([...walk(contents)].some((part) => part.kind === "formula" && part.latex.includes("\\\\"))),
    ...measureText(text),
  };
}
