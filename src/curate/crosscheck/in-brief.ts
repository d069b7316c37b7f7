import { withoutLines } from "../../document/blocks.ts";
import type { Hearing } from "./panel.ts";

/** What a comparison needs of a hearing. Words' boxes are most of its bulk, and serve only to read a table by its cells. */
export function inBrief(hearing: Hearing): Hearing {
  if (hearing.readings.some(({ page }) => page.blocks.some(({ kind }) => kind === "table"))) return hearing;
  const readings = hearing.readings.map((reading) => ({
    ...reading,
    page: { ...reading.page, blocks: reading.page.blocks.map(withoutLines) },
  }));
  return { ...hearing, readings };
}
