import type { DatasetSummary } from "../synth/dataset-writer.ts";
import { counted } from "./problems.ts";

export function datasetText({ output, images, rejected }: DatasetSummary): string {
  const reasons = Object.entries(rejected).map(([reason, count]) => `${count} ${reason}`);
  const written = `Wrote ${counted(images, "image")} to ${output}.`;
  return reasons.length > 0 ? `${written} Rejected: ${reasons.join(", ")} (see rejected.jsonl).` : written;
}
