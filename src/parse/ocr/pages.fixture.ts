import type { Page } from "../../document/model.ts";
import { encodePng } from "../../io/images/codec.ts";
import { openSource } from "../../io/open.ts";
import { pdfOf, show, showLines } from "../../io/pdf/pdf.fixture.ts";
import type { Raster } from "../../raster/raster.ts";
import type { Parser } from "../parser.ts";

export const TITLE = "Report of the harbour board";
export const PROSE = [
  "The board met twice during the winter and agreed that the",
  "eastern pier should be repaired before the fleet returns.",
  "Its treasurer reported a balance of 12,400.75 in the fund,",
  "which is enough for the timber but not for all the labour.",
  "Members will therefore ask the county for a further grant",
  "and expect to receive an answer by the end of the spring.",
];
export const LETTER = show(TITLE, 50, 60, { font: "B", size: 16 }) + showLines(PROSE, 50, 90);
export const LETTER_TEXT = `${TITLE}\n${PROSE.join(" ")}`;

/** The top left 360 by 200 points of a page, in grey at 180 dpi. */
export async function printed(content: string): Promise<Raster> {
  const document = await openSource(await pdfOf(content));
  const region = { left: 0, top: 0, right: 0.6, bottom: 0.25 };
  const raster = await (await document.page(1)).render({ scale: 2.5, region, channels: 1 });
  document.close();
  return raster;
}

export async function parsed(parser: Parser, input: Raster | Uint8Array): Promise<Page> {
  const document = await openSource(input instanceof Uint8Array ? input : await encodePng(input));
  const page = await parser.parsePage(await document.page(1), { stem: "page", pageCount: 1, lines: true });
  document.close();
  return page;
}
