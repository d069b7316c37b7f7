import { CHANNELS, type Channel, type Content } from "../../document/model.ts";
import { meanOfPresent } from "../../score/protocol.ts";
import { scorePage } from "../../score/strict/page.ts";

/** `page` is the mean of the channels that the page has. */
export type Measure = "page" | Channel;

/** From 0 to 1, and null for a channel that the label lacks: text NED, 1 - TEDS, 1 - CDM, and the edit of the order. */
export type Errors = Record<Measure, number | null>;

export function errorsOf({ truth, reading }: { truth: readonly Content[]; reading: readonly Content[] }): Errors {
  const { textEdit, teds, cdm, orderEdit } = scorePage(truth, reading).figures;
  const lack = (score: number | null): number | null => (score === null ? null : 1 - score);
  const channels = { text: textEdit, table: lack(teds), formula: lack(cdm), order: orderEdit };
  return { page: meanOfPresent(CHANNELS.map((channel) => channels[channel])), ...channels };
}
