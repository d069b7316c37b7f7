import { linksOf, threadsOf, type WovenElement, type WovenPage } from "../../corpus/woven-page.ts";
import { type Box, centreX, centreY, type Size, scaled } from "../../document/geometry.ts";
import type { SourcePage } from "../../io/source.ts";
import { drawnOver, rectangle, tab } from "../../parse/overlay.ts";
import { colourOf, INVALID_COLOUR, LOOSE_COLOUR } from "./colours.ts";

export interface Overlay {
  woven: WovenPage;
  /** A note for the elements at which an article leaves the page or arrives, by their ids. */
  notes: Record<string, string>;
}

/** A broadsheet's lines are legible at this many pixels. */
const LONG_SIDE = 2000;

function arrow(from: Box, to: Box, colour: string, width: number): string {
  const [x, y] = [centreX(to), centreY(to)];
  const degrees = (Math.atan2(y - centreY(from), x - centreX(from)) * 180) / Math.PI;
  const line = `<path d="M${centreX(from)} ${centreY(from)}L${x} ${y}" stroke="${colour}" stroke-width="${width}"/>`;
  return `${line}<path d="M0 0l-10 -4v8z" fill="${colour}" transform="translate(${x} ${y}) rotate(${degrees})"/>`;
}

function shapesOf({ woven, notes }: Overlay, size: Size): string[] {
  const boxOf = (region: Box): Box => scaled(region, size.width, size.height);
  const threads = threadsOf(woven);
  const threadOf = new Map(woven.threads.flatMap((ids, n) => ids.map((id) => [id, n])));
  const articleOf = ({ id, inArticle }: WovenElement): number | undefined => threadOf.get(inArticle ?? id);
  const colour = (element: WovenElement): string => {
    const article = articleOf(element);
    return article === undefined ? LOOSE_COLOUR : colourOf(article);
  };
  const label = (element: WovenElement): string[] => {
    const text = [element.kind !== "body" && element.kind, notes[element.id]].filter(Boolean).join(", ");
    return text ? [tab(text, boxOf(element.region), colour(element), true)] : [];
  };
  return [
    ...woven.elements.map((element) =>
      rectangle(boxOf(element.region), `fill="${colour(element)}" fill-opacity="0.13" stroke="${colour(element)}"`),
    ),
    ...threads.flatMap(linksOf).map(([from, to]) => arrow(boxOf(from.region), boxOf(to.region), colour(from), 2)),
    ...woven.invalid.map(({ from, to }) => arrow(boxOf(from), boxOf(to), INVALID_COLOUR, 4)),
    ...woven.elements.flatMap(label),
  ];
}

/** A PNG of the page with each article in a colour of its own, arrows along its threads, and invalid links in red. */
export function drawWoven(source: SourcePage, overlay: Overlay): Promise<Uint8Array> {
  return drawnOver(source, LONG_SIDE, (size) => shapesOf(overlay, size));
}
