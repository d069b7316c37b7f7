/** The last steps of the published CDM: pair the tokens of two pictures, then keep the pairs that agree in place. */
import { centreX, centreY } from "../../../document/geometry.ts";
import { mean } from "../../../document/numbers.ts";
import { assign } from "../../match/assignment.ts";
import { pairSampler } from "./samples.ts";
import { canonicalToken } from "./synonyms.ts";
import type { Rendering } from "./typeset.ts";

const SYNONYM_COST = 0.005;
const POSITION_WEIGHT = 0.05;
const ORDER_WEIGHT = 0.15;

const ROUNDS = 5;
const TRIALS = 500;
const SAMPLE_SIZE = 2;
const TOLERANCE_PIXELS = 30;

/** The assignment takes cubic time. Tokens past this many, more than fill a page, count as unmatched. */
const MAX_PAIRED = 1500;

/** The centres of a true token and its partner. */
interface Pair {
  x: number;
  y: number;
  toX: number;
  toY: number;
  sameSymbol: boolean;
}

/** How many tokens have a partner that is the same symbol in an agreeing place. */
export function passingTokens(truth: Rendering, prediction: Rendering): number {
  let waiting = pairTokens(truth, prediction);
  const same = (pairs: readonly Pair[]): number => pairs.filter(({ sameSymbol }) => sameSymbol).length;
  const candidates = same(waiting);
  if (waiting.length <= SAMPLE_SIZE) return candidates;
  for (let round = 0; round < ROUNDS && waiting.length > SAMPLE_SIZE; round++) {
    const rest = outliers(waiting);
    if (rest.length === waiting.length) break;
    waiting = rest;
  }
  return candidates - same(waiting);
}

function pairTokens(truth: Rendering, prediction: Rendering): Pair[] {
  const longer = Math.max(truth.tokens.length, prediction.tokens.length);
  const [rows, columns] = [truth, prediction].map(({ tokens, width, height }) =>
    tokens.slice(0, MAX_PAIRED).map((box, index) => ({
      token: box.token,
      symbol: canonicalToken(box.token),
      left: box.left / width,
      top: box.top / height,
      right: box.right / width,
      bottom: box.bottom / height,
      order: index / longer,
    })),
  );
  const costs = rows.map((a) =>
    columns.map((b) => {
      const token = a.token === b.token ? 0 : a.symbol === b.symbol ? SYNONYM_COST : 1;
      const edges =
        Math.abs(a.left - b.left) +
        Math.abs(a.top - b.top) +
        Math.abs(a.right - b.right) +
        Math.abs(a.bottom - b.bottom);
      return token + POSITION_WEIGHT * (edges / 4) + ORDER_WEIGHT * Math.abs(a.order - b.order);
    }),
  );
  return assign(costs).map(([row, column]) => {
    const [from, to] = [truth.tokens[row], prediction.tokens[column]];
    const sameSymbol = rows[row].symbol === columns[column].symbol;
    return { x: centreX(from), y: centreY(from), toX: centreX(to), toY: centreY(to), sameSymbol };
  });
}

/** One round of RANSAC over shifts and scales: the pairs that the best sample does not explain. */
function outliers(pairs: readonly Pair[]): Pair[] {
  // Quirk: the scaling is about the mean of all the true centres, not that of the sample.
  const meanX = mean(pairs.map(({ x }) => x));
  const meanY = mean(pairs.map(({ y }) => y));
  const sample = pairSampler(pairs.length);
  const errors = new Float64Array(pairs.length);
  let best = { count: 0, error: Infinity, errors: errors.map(() => Infinity) };
  for (let trial = 0; trial < TRIALS; trial++) {
    const [first, second] = sample();
    const [a, b] = [pairs[first], pairs[second]];
    const scale = lengthOf(a.toX - b.toX, a.toY - b.toY) / (lengthOf(a.x - b.x, a.y - b.y) + 2e-10);
    const offsetX = meanX + (a.toX + b.toX - a.x - b.x) / 2;
    const offsetY = meanY + (a.toY + b.toY - a.y - b.y) / 2;
    let count = 0;
    let error = 0;
    for (let index = 0; index < pairs.length; index++) {
      const { x, y, toX, toY } = pairs[index];
      errors[index] = lengthOf(scale * (x - meanX) + offsetX - toX, scale * (y - meanY) + offsetY - toY);
      if (errors[index] >= TOLERANCE_PIXELS) continue;
      count++;
      error += errors[index];
    }
    if (count === pairs.length) return [];
    if (count > best.count || (count === best.count && error < best.error))
      best = { count, error, errors: errors.slice() };
  }
  return pairs.filter((_, index) => best.errors[index] >= TOLERANCE_PIXELS);
}

/** `Math.hypot` is several times slower. */
const lengthOf = (x: number, y: number): number => Math.sqrt(x * x + y * y);
