import { type Box, boxAround, centreY, overlapX, widthOf } from "../../document/geometry.ts";
import { quantile } from "../../document/numbers.ts";
import { glyphCount, lineText, type TextLine } from "../layout/text.ts";
import { isWalled } from "./columns.ts";
import { type Candidate, type Field, linesAcross } from "./field.ts";
import { extended } from "./growth.ts";
import { isWordy, type Tier, textOfTier } from "./pieces.ts";
import { bandAt, isData, isRecord, type Plan } from "./plan.ts";
import { lengthOf, strokesBetween } from "./ruling.ts";
import { share } from "./suspect.ts";
import { tiersOf } from "./tiers.ts";
import { isCaption, isNote, saysContinued, startsInLowerCase } from "./wording.ts";

/** How far to the left of a table's figures its labels can end, in ems. */
const MAX_STUB_EM = 30;
/** Room in the source for a label that comes before the first cell found. */
const FIRST_LABEL_GLYPHS = 25;

/** The box with the lines beside it that the source gives in among its own, as it does the cells of a row. */
function withSourceNeighbours(field: Field, { tiers, box }: Plan): Box {
  if (field.sheet.approximate) return box;
  const words = tiers.flatMap((tier) => tier.pieces.flatMap((piece) => piece.words));
  const starts = words.map((word) => word.start);
  const [start, end] = [quantile(starts, 0), quantile(starts, 1)];
  const isAmong = ({ words: [first], top }: TextLine): boolean =>
    first.start < end &&
    first.start > start - (top < tiers[Math.min(1, tiers.length - 1)].bottom ? FIRST_LABEL_GLYPHS : 0);
  const beside = linesAcross(field, { ...box, left: -Infinity, right: Infinity }).filter(
    (line) => overlapX(line, box) < 0 && line.turn === 0 && isAmong(line),
  );
  const interleaved = glyphCount(words) + glyphCount(beside.flatMap((line) => line.words)) > 0.8 * (end - start);
  const flows = share(beside, (line) => line.words.length > 3 && startsInLowerCase(lineText(line))) > 0.3;
  if (beside.length < 2 || !interleaved || flows) return box;
  const { left, right } = boxAround([box, ...beside]);
  return { ...box, left: left - 1, right: right + 1 };
}

/** The box with the column of labels that stands to the left of its figures, row for row. */
function withStub(field: Field, { tiers, em, box }: Plan): Box {
  const figures = tiers.filter((tier) => tier.pieces[0].value);
  if (figures.length < 0.6 * tiers.length) return box;
  const strip = { ...box, left: box.left - MAX_STUB_EM * em, right: box.left - 1 };
  const beside = tiersOf(field.sheet, linesAcross(field, strip), []).map(
    (tier) => tier.pieces.findLast((piece) => !piece.value) ?? tier.pieces[0],
  );
  const labels = beside.filter((piece) => figures.some((tier) => Math.abs(tier.baseline - piece.baseline) < 0.2 * em));
  if (labels.length < Math.max(2, 0.7 * figures.length, 0.6 * beside.length)) return box;
  if (share(labels, (piece) => piece.value || startsInLowerCase(piece.text)) > 0.35) return box;
  return { ...box, left: boxAround(labels).left - 1 };
}

/** The box without a caption or notes that its frame encloses. */
function withoutCaptions(plan: Plan): Box {
  const { tiers, levels, box, borders } = plan;
  const isPlain = (tier: Tier): boolean => !borders.some((border) => isWalled(border, centreY(tier)));
  const bandOf = (tier: Tier): number => bandAt(plan, centreY(tier));
  const bounds = { ...box };
  const [first, last] = [bandOf(tiers[0]), bandOf(tiers[tiers.length - 1])];
  if (first === last) return bounds;
  const head = tiers.filter((tier) => bandOf(tier) === first);
  const title = textOfTier(head[0]);
  if (head.every(isPlain) && (isCaption(title) || (head[0].pieces.length === 1 && saysContinued(title))))
    bounds.top = levels[first + 1].y;
  const foot = tiers.filter((tier) => bandOf(tier) === last);
  const isText = foot.every(isPlain) && foot[0].pieces.length <= 2 && !foot.some(isRecord);
  const small = foot[0].size < 0.92 * plan.em || foot.length > 1 || /^[*†‡]/.test(textOfTier(foot[0]));
  if (isText && (isNote(textOfTier(foot[0])) || (small && isWordy(foot[0].pieces[0])))) bounds.bottom = levels[last].y;
  return bounds;
}

/** Takes in the rules just above and below a box that was found from its text. */
function withOuterRules({ ruling }: Field, box: Box, em: number): Box {
  const near = strokesBetween(ruling.horizontal, box.top - em, box.bottom + em).filter(
    (rule) => rule.from < box.left + em && rule.to > box.right - em && lengthOf(rule) < widthOf(box) + 8 * em,
  );
  return boxAround([box, ...near.map(({ at, from, to }) => ({ left: from, top: at, right: to, bottom: at }))]);
}

/** Where the table really ends, which its rules or its best-aligned rows only suggest. */
export function boundsOf(field: Field, plan: Plan, { closed, evidence }: Candidate): Box {
  const { box, em } = plan;
  if (plan.borders.length === 0) return box;
  let widened = evidence === "alignment" ? withSourceNeighbours(field, plan) : box;
  if (widened === box && !closed) widened = withStub(field, plan);
  if (widened !== box) return widened;
  let bounds = withoutCaptions(plan);
  if (bounds.top === box.top && (!closed || isData(plan.tiers[0]))) bounds = extended(field, plan, bounds, true);
  if (bounds.bottom === box.bottom && !closed) bounds = extended(field, plan, bounds, false);
  return bounds.top < box.top || bounds.bottom > box.bottom ? withOuterRules(field, bounds, em) : bounds;
}
