import { type Box, centreX, overlapX, widthOf } from "../../../document/geometry.ts";
import { SENTENCE_END } from "../patterns.ts";
import type { Zone } from "../zones.ts";
import type { Head } from "./heads.ts";
import type { Leg } from "./legs.ts";
import { shareColumn } from "./neighbours.ts";
import type { Setting } from "./setting.ts";
import { flowsInto } from "./wording.ts";

/** A head, a leg, or an aside: an exhibit with its captions, or a pull quote. */
export type Part = Head | Leg;

/** A reason to think that `part` is in the article of `owner`. */
export interface Claim {
  owner: Part;
  part: Part;
  strength: number;
}

export interface Parts {
  heads: Head[];
  legs: Leg[];
  asides: Leg[];
}

/** The kinds of evidence, strongest first. Only their order counts. */
export const STRENGTH = {
  underHead: 100,
  sameFrame: 95,
  sentenceRunsAcross: 80,
  sentenceRunsDown: 75,
  underHeadPastPicture: 70,
  underOpening: 68,
  closeBelow: 65,
  sentenceRunsBack: 60,
  alignedColumns: 50,
  besideUprightHead: 46,
  below: 40,
  nextInOrder: 30,
  alignedPastRule: 28,
  beside: 20,
  belowPastRule: 15,
  besidePastRule: 5,
};

/** No gutter is wider, in ems, even between ragged columns. */
export const GUTTER_EM = 5;
/** Text starts within this many ems of its head unless a picture stands between them. */
export const HEAD_REACH_EM = 5;

export const isHead = (part: Part): part is Head => "headline" in part;
export const lastOf = ({ zones }: Part): Zone => zones[zones.length - 1];

/** A short line without a stop is a label or a signature, and no part of a sentence that the column's end has cut. */
export function isLabel({ zones: [first, ...others] }: Leg, { measure }: Setting): boolean {
  const isShort = others.length === 0 && first.rows.length === 1 && widthOf(first) < 0.7 * measure;
  return isShort && !SENTENCE_END.test(first.text);
}

export function flows(earlier: Leg, later: Leg, setting: Setting): boolean {
  const last = lastOf(earlier);
  if (!flowsInto(last, later.zones[0]) || isLabel(earlier, setting) || isLabel(later, setting)) return false;
  return widthOf(last.rows[last.rows.length - 1]) > 0.5 * widthOf(earlier);
}

export function standsBefore(earlier: Box, later: Box, { body, rightToLeft }: Setting): boolean {
  const gap = -overlapX(earlier, later);
  return (
    centreX(earlier) < centreX(later) !== rightToLeft && gap < GUTTER_EM * body.size && !shareColumn(earlier, later)
  );
}
