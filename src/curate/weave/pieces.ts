import type { Language, WovenElement } from "../../corpus/woven-page.ts";
import { spansText } from "../../document/blocks.ts";
import { boxAround, type Size, scaled } from "../../document/geometry.ts";
import type { Line, Span } from "../../document/model.ts";
import { sum } from "../../document/numbers.ts";
import { joinSpans } from "../../document/spans.ts";
import { alignLines } from "./align.ts";
import { lettersOf, type Pool, type PooledPassage, type Stretch } from "./pool.ts";

/** An element, or the part of one that is in one passage of the edition. */
export interface Piece {
  element: WovenElement;
  /** Where the edition has it. */
  place?: Stretch & { passage: PooledPassage };
}

type Places = Map<Line, Stretch>;

/** Text that the print has for its own purposes, or whose lines have no one order. */
const UNALIGNED: readonly WovenElement["kind"][] = ["jump", "table", "chart", "figure"];

/** Consecutive lines may be this many letters apart in the edition, which allows for misreadings and small edits. */
const SLACK = 12;

/** An element of which the edition has less than this share only quotes it, or shares a stock sentence with it. */
const LEAST_SHARE = 0.4;

export function placesOf(elements: readonly WovenElement[], pool: Pool, page: Size, language: Language): Places {
  const printed = elements
    .filter(({ kind }) => !UNALIGNED.includes(kind))
    .flatMap(({ id, lines }) =>
      lines.map((line) => ({
        line,
        element: id,
        letters: lettersOf(line.text),
        box: scaled(line.region, page.width, page.height),
      })),
    )
    .filter(({ letters }) => letters);
  const stretches = alignLines(printed, pool, language);
  return new Map(stretches.flatMap((stretch, at) => (stretch ? [[printed[at].line, stretch] as const] : [])));
}

/** The edition's kind where it marks one. Otherwise layout's, unless that makes a paragraph's line something else. */
function kindOf({ kind }: WovenElement, { start, end, passage }: NonNullable<Piece["place"]>): WovenElement["kind"] {
  if (passage.kind !== "body") return passage.kind;
  const isWhole = passage.end - passage.start - (end - start) < SLACK;
  return isWhole && kind !== "advertisement" ? kind : "body";
}

/** An element cut wherever its lines pass into another passage. A line that the edition lacks stays with the last. */
export function piecesOf(element: WovenElement, places: Places, pool: Pool): Piece[] {
  const lengthOf = (lines: readonly Line[]): number => sum(lines.map(({ text }) => text.length));
  const placed = element.lines.filter((line) => places.has(line));
  if (placed.length === 0 || lengthOf(placed) < LEAST_SHARE * lengthOf(element.lines)) return [{ element }];
  const runs: { lines: WovenElement["lines"]; place?: Piece["place"] }[] = [{ lines: [] }];
  let skipped = 0;
  for (const line of element.lines) {
    const [stretch, run] = [places.get(line), runs[runs.length - 1]];
    const place = stretch && { start: stretch.start, end: stretch.end, passage: pool.passageOf(stretch) };
    const runsOn =
      place && place.passage === run.place?.passage && Math.abs(place.start - run.place.end) < SLACK + skipped;
    if (place && run.place && !runsOn) runs.push({ lines: [line], place });
    else {
      run.lines.push(line);
      if (place) run.place = { ...place, start: run.place?.start ?? place.start };
    }
    skipped = place ? 0 : skipped + line.text.length;
  }
  return runs.map(({ lines, place }, n) => {
    const kind = place ? kindOf(element, place) : element.kind;
    if (runs.length === 1) return { element: { ...element, kind }, place };
    const text = spansText(lines.reduce<Span[]>((spans, line) => joinSpans(spans, [{ text: line.text }]), []));
    const id = n === 0 ? element.id : `${element.id}.${n + 1}`;
    return {
      element: { ...element, id, kind, text, lines, region: boxAround(lines.map(({ region }) => region)) },
      place,
    };
  });
}
