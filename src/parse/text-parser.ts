import { pageOf } from "../document/blocks.ts";
import type { Page } from "../document/model.ts";
import type { SourcePage } from "../io/source.ts";
import { layOut } from "./layout/page.ts";
import type { PageRequest, Parser } from "./parser.ts";
import { missingFonts, NO_TEXT_LAYER, textGaps } from "./text-gaps.ts";

/** Raise it when the same page would be read differently. */
const VERSION = 3;

/** Reads a PDF's own text and geometry, with no model. A page is `degraded` where that leaves text unread. */
export const textParser: Parser = {
  name: "text",
  fingerprint: async () => `text-${VERSION}`,
  async parsePage(source: SourcePage, { lines }: PageRequest): Promise<Page> {
    const { number, width, height } = source;
    const sheet = source.textLayer();
    if (!sheet) {
      return { ...pageOf(number, [], ""), width, height, engines: [], status: "degraded", problems: [NO_TEXT_LAYER] };
    }
    const problems = [...(await textGaps(source, sheet)), ...missingFonts(sheet)];
    const page = layOut(sheet, { pageNumber: number, lines });
    return problems.length === 0 ? page : { ...page, status: "degraded", problems };
  },
};
