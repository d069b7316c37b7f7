import { type Box, boxAround } from "../../document/geometry.ts";
import type { Content, Span } from "../../document/model.ts";
import type { Sheet } from "../../document/sheet.ts";
import { mergeSpans } from "../../document/spans.ts";
import { listingText } from "./code.ts";
import type { Vocabulary } from "./hyphens.ts";
import { isList, listOf } from "./lists.ts";
import type { Style } from "./rows.ts";
import { withSmallCapitalsLowered } from "./small-capitals.ts";
import { spansOf } from "./spans.ts";
import type { Zone } from "./zones.ts";

/** The spans without a mark that sets nothing apart, joined where they are then alike. */
function without(spans: readonly Span[], marks: readonly ("bold" | "italic" | "code")[]): Span[] {
  const plain = spans.map((span) => ({ ...span }));
  for (const span of plain) for (const mark of marks) delete span[mark];
  return mergeSpans(plain);
}

/** What a zone, or the zones of one list, hold. Regions are in the sheet's points. */
export function contentOf(sheet: Sheet, group: readonly Zone[], body: Style, isKnown: Vocabulary): Content {
  const spansOfZone = (zone: Zone): Span[] => {
    const spans = spansOf(sheet, zone.rows, { isKnown });
    return body.monospace ? without(spans, ["code"]) : spans;
  };
  const [zone] = group;
  const { kind, style } = zone;
  const region = boxAround(group);
  if (zone.content) return { ...zone.content, region };
  if (isList(group)) return listOf(group, spansOfZone);
  switch (kind) {
    case "code":
      return { kind, text: listingText(sheet.glyphs, zone), region };
    case "heading": {
      const { size, bold, italic } = style;
      const look = { size: Math.round(size * 10) / 10, bold, italic, stated: zone.level !== undefined };
      const printed = without(spansOfZone(zone), italic ? ["bold", "italic"] : ["bold"]);
      const spans = sheet.approximate ? printed : withSmallCapitalsLowered(sheet.glyphs, zone.words, printed);
      return { kind, level: Math.min(6, zone.level ?? 1), spans, look, region };
    }
    case "list":
    case "table":
    case "formula":
    case "figure":
      throw new Error(`A ${kind} zone must come with its content.`);
    default:
      return { kind, spans: spansOfZone(zone), region };
  }
}

/** The content with every region in it passed through `map`. */
export function withRegions(content: Content, map: (box: Box) => Box): Content {
  const mapped = <P extends { region?: Box }>(placed: P): P =>
    placed.region ? { ...placed, region: map(placed.region) } : placed;
  const within = <P extends { blocks: Content[] }>(part: P): P => ({
    ...part,
    blocks: part.blocks.map((block) => withRegions(block, map)),
  });
  if (content.kind === "table") return mapped({ ...content, cells: content.cells.map((cell) => mapped(within(cell))) });
  return mapped(content.kind === "list" ? { ...content, items: content.items.map(within) } : content);
}
