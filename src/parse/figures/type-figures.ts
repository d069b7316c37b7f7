import { textOfAll } from "../../document/blocks.ts";
import { areaOf, type Box, scaled } from "../../document/geometry.ts";
import type { Content, Figure } from "../../document/model.ts";
import type { SourcePage } from "../../io/source.ts";
import { parseRegions } from "../in-regions.ts";
import type { Parser } from "../parser.ts";
import { figureTypeOf } from "./classify.ts";

/** Enough to tell letters from lines. */
const PIXELS = 500_000;

/** Icons and logos take less of the page than this. */
const SMALLEST = 0.01;

export function isWorthAnalysing<C extends Content>(content: C): content is C & Figure & { region: Box } {
  return content.kind === "figure" && content.region !== undefined && areaOf(content.region) > SMALLEST;
}

export async function typeOfFigure(
  page: SourcePage,
  { region, type, text }: Figure & { region: Box },
): Promise<Figure["type"]> {
  const scale = Math.min(
    page.unit === "pt" ? 3 : 1,
    Math.sqrt(PIXELS / areaOf(scaled(region, page.width, page.height))),
  );
  return type ?? figureTypeOf(await page.render({ scale, region, channels: 1 }), text);
}

/** A figure with its type and, if it is a text image whose words are not yet known, with those as `reader` reads them. */
export async function typedFigure(page: SourcePage, figure: Figure & { region: Box }, reader: Parser): Promise<Figure> {
  const { region } = figure;
  const type = await typeOfFigure(page, figure);
  if (type !== "textImage" || figure.text) return { ...figure, type };
  const { blocks } = await parseRegions(reader, page, [region], { stem: "", pageCount: 1, lines: false });
  return { ...figure, type, text: textOfAll(blocks) || undefined };
}
