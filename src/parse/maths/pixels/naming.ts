import { maxBy } from "../../../document/collections.ts";
import { type Box, centreX, centreY, heightOf, iou, overlapX, overlapY } from "../../../document/geometry.ts";
import { median, sum } from "../../../document/numbers.ts";
import { AXIS_HEIGHT } from "../geometry/atom.ts";
import type { MathsSymbol } from "../symbol.ts";
import { FUNCTIONS } from "../vocabulary.ts";
import { type Glyph, type Guess, shapeOf } from "./classifier.ts";
import { LEVELS, sizeFit } from "./sizes.ts";

/** One way to read a glyph: which sign, how large, and so where its baseline is. */
interface Option extends MathsSymbol {
  score: number;
}

/** What it is worth, in log odds, to stand on a neighbour's line, and to stand where its script would. */
const ON_LINE = 2.2;
const AS_SCRIPT = 1.5;
/** What it is worth to be a digit among digits, or an upright letter among upright letters. */
const ALIKE = 1;
/** What it is worth for a script to be a low digit, as most are. */
const SCRIPT_DIGIT = 0.9;
/** What each letter of a function's name is worth. */
const SPELLING = 2.2;

const NAMES = [...FUNCTIONS, "mod", "div", "const"]
  .filter((name) => name.length > 2 || name === "ln")
  .sort((a, b) => b.length - a.length);

/** Signs whose shapes differ less than fonts do, so that size and place must tell them apart. */
const TWINS = ["cC", "oO0", "sS", "uU", "vV", "wW", "xX", "zZ", ",′", "Σ∑", "Π∏", "∪⋃", "∩⋂", "⊕⨁", "⊗⨂", "→⟶", "l1"];
/** The most that a sign's twin is behind it, in log odds. */
const TWIN_LAG = 2;
/** The classifier is surer of itself than unseen fonts allow. */
const SHAPE_WEIGHT = 0.75;

function withTwins(guesses: readonly Guess[]): Guess[] {
  const [{ shape, score }] = guesses;
  const face = shape.face === "calligraphic" ? "italic" : shape.face;
  const twins = Array.from(TWINS.find((texts) => texts.includes(shape.text)) ?? "");
  return [
    ...guesses,
    ...twins.flatMap((text) => shapeOf(text, face) ?? []).map((twin) => ({ shape: twin, score: score - TWIN_LAG })),
  ];
}

/** A character that a text recogniser saw, with its rough box in the ink's pixels. */
export interface Hint extends Box {
  text: string;
}

/** What it is worth, in log odds, that the recogniser saw the same letter or digit there. */
const HINTED = 4;

function withHint(glyph: Glyph, hints: readonly Hint[]): Glyph {
  const hint = maxBy(
    hints.filter((each) => iou(each, glyph.ink) > 0.4),
    (each) => iou(each, glyph.ink),
  );
  if (!hint || !/[-a-zA-Z\d=+()]/.test(hint.text)) return glyph;
  // It knows little of Greek and signs, and writes the nearest Latin letter for them.
  const bonus = /[a-zA-Z\d≈∼⟨⟩∘⊕*]/.test(glyph.guesses[0].shape.text) ? HINTED : HINTED / 3;
  return {
    ...glyph,
    guesses: glyph.guesses.map(({ shape, score }) => ({
      shape,
      score: shape.text === hint.text ? score + bonus : score,
    })),
  };
}

function optionsOf({ ink, guesses }: Glyph, em: number): Option[] {
  const { left, top, right, bottom } = ink;
  const options = withTwins(guesses).flatMap(({ shape, score: shapeScore }) =>
    LEVELS.flatMap(({ scale, prior }) => {
      const { text, face, height, depth } = shape;
      const size = em * scale;
      const score =
        SHAPE_WEIGHT * shapeScore +
        prior +
        (scale < 1 && /[0-4]/.test(text) ? SCRIPT_DIGIT : 0) +
        sizeFit(ink, shape, em, scale);
      const onAxis = centreY(ink) + AXIS_HEIGHT * size;
      const sits = /[\p{L}\d.,;!]/u.test(text);
      const centred = /[-=+()[\]{}|/⟨⟩∑∏∫]/.test(text);
      const baseline = sits ? bottom - depth * size : centred ? onAxis : centreY(ink) + (height / 2 - depth) * size;
      const option = { left, top, right, bottom, text, face, size, baseline, score };
      return text === "." ? [option, { ...option, text: "⋅", baseline: onAxis, score: score - 0.5 }] : [option];
    }),
  );
  return options.sort((a, b) => b.score - a.score);
}

const kindOf = ({ text, face }: Option): string => (/\d/.test(text) ? "digit" : /[a-zA-Z]/.test(text) ? face : "");

/** What it is worth that `next` follows `first`, by their sizes and baselines. */
function agreement(first: Option, next: Option, em: number): number {
  const drop = (next.baseline - first.baseline) / first.size;
  if (next.text === "′") return centreY(next) < first.baseline - 0.38 * first.size || first.text === "′" ? ON_LINE : -1;
  if (first.text === "′") return 0;
  if (first.size === next.size) {
    const level = Math.exp(-(((drop * first.size) / (0.085 * em)) ** 2));
    const alike = kindOf(first) !== "" && kindOf(first) === kindOf(next) && next.left - first.right < 0.16 * em;
    return level * (ON_LINE + (alike ? ALIKE : 0));
  }
  if (next.size > first.size || /[.,⋅=+-]/.test(first.text) || /[.,⋅]/.test(next.text)) return 0;
  const tall = heightOf(first) > 1.1 * em;
  return next.left - first.right < 0.3 * em &&
    ((drop > 0.08 && (tall || drop < 0.42)) || (drop < -0.2 && (tall || drop > -0.65)))
    ? AS_SCRIPT
    : 0;
}

function inContext(options: readonly Option[][], em: number): Option[] {
  const chosen = options.map(([best]) => best);
  const neighbours = chosen.map((own) =>
    [...chosen.keys()].filter(
      (at) => chosen[at] !== own && overlapX(chosen[at], own) > -1.3 * em && overlapY(chosen[at], own) > -0.45 * em,
    ),
  );
  for (let round = 0; round < 2; round++) {
    for (const [at, own] of options.entries()) {
      const support = (option: Option): number => {
        let [before, after] = [0, 0];
        for (const other of neighbours[at].map((index) => chosen[index])) {
          const nearness = overlapX(other, option) > -0.5 * em ? 1 : 0.75;
          if (centreX(other) < centreX(option)) before = Math.max(before, nearness * agreement(other, option, em));
          else after = Math.max(after, nearness * agreement(option, other, em));
        }
        return Math.max(before, after) + 0.5 * Math.min(before, after);
      };
      const plausible = own.filter(({ score }) => score > own[0].score - 5);
      chosen[at] = maxBy(plausible, (option) => option.score + support(option)) ?? chosen[at];
    }
  }
  return chosen;
}

/** Reads `1og` as `log`, and an italic `s` before `in` as upright, where the shapes allow it. */
function spellNames(chosen: Option[], options: readonly Option[][], em: number): void {
  const following = chosen.map((own, at) =>
    chosen.findIndex(
      (other, index) => index > at && Math.abs(other.left - own.right) < 0.2 * em && overlapY(other, own) > 0.2 * em,
    ),
  );
  const spelt = new Set<number>();
  for (const start of chosen.keys()) {
    const run = [start];
    while (run.length < 6 && following[run[run.length - 1]] >= 0) run.push(following[run[run.length - 1]]);
    for (const name of spelt.has(start) ? [] : NAMES) {
      if (name.length > run.length) continue;
      const letters = Array.from(name, (letter, at) =>
        options[run[at]].find(
          ({ text, face, size }) => text === letter && face === "roman" && size === chosen[run[1]].size,
        ),
      );
      const loss = sum(letters.map((letter, at) => chosen[run[at]].score - (letter?.score ?? -Infinity)));
      if (loss > SPELLING * (name.length - 1)) continue;
      const baseline = median(letters.map((letter) => letter?.baseline ?? 0));
      for (const [at, letter] of letters.entries()) {
        if (letter) chosen[run[at]] = { ...letter, baseline };
        spelt.add(run[at]);
      }
      break;
    }
  }
}

/** The width of a glyph's stems, in its own ems. */
function weightOf({ ink: { runs } }: Glyph, size: number): number {
  return median(Array.from({ length: runs.length / 3 }, (_, run) => runs[3 * run + 2] - runs[3 * run + 1])) / size;
}

/** Each glyph's sign, size and baseline, settled among its neighbours. The glyphs must be in order from the left. */
export function named(glyphs: readonly Glyph[], em: number, hints: readonly Hint[]): MathsSymbol[] {
  const options = glyphs.map((glyph) => optionsOf(withHint(glyph, hints), em));
  const chosen = inContext(options, em);
  spellNames(chosen, options, em);
  const weights = glyphs.map((glyph, at) => weightOf(glyph, chosen[at].size));
  const usual = median(weights.filter((_, at) => kindOf(chosen[at]) !== "" && chosen[at].size === em));
  return chosen.map((symbol, at) => {
    const bold = kindOf(symbol) === "roman" && symbol.size === em && weights[at] > 1.5 * usual;
    return bold ? { ...symbol, face: "bold" } : symbol;
  });
}
