import { maxBy } from "../../../document/collections.ts";
import { boxAround, heightOf, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { sum } from "../../../document/numbers.ts";
import type { Component } from "../../../raster/components.ts";
import { classify, type Glyph } from "./classifier.ts";
import { seamsOf, upperAndLowerInk, withoutBar } from "./cuts.ts";
import { inkBetween, joinedInk } from "./ink.ts";
import { fitAt } from "./sizes.ts";

/** What each glyph costs, in log odds: ink is read as few signs as will explain it, so that `=` is not two minuses. */
const GLYPH_COST = 1.3;
/** Ink whose worth is above this is left whole. */
const SOUND = -2.6;
/** The parts of `i`, `=` and `≤` are at most this many ems apart, one above the other. */
const STACK_GAP = 0.36;
/** The parts of a broken letter are at most this many ems apart. */
const CRACK = 0.09;

const IN_PIECES = "ij=≡≤≥⩽⩾≦≧≲≳≈≃≅:;!?÷ΘΞ‖≪≫⊆⊇%±∓∴⊙⇌⋮⋱";

/** How well some ink serves as one sign, by shape and by size. */
const worthOf = (glyph: Glyph, em: number): number =>
  Math.max(-12, glyph.fit + 0.6 * (fitAt(glyph, em) - glyph.guesses[0].score)) - GLYPH_COST;

const totalWorth = (glyphs: readonly Glyph[], em: number): number => sum(glyphs.map((glyph) => worthOf(glyph, em)));
const textOf = (glyph: Glyph): string => glyph.guesses[0].shape.text;

function mayJoin(a: Glyph, b: Glyph, em: number): boolean {
  const [across, down] = [overlapX(a.ink, b.ink), overlapY(a.ink, b.ink)];
  if (across < -0.3 * em || down < -STACK_GAP * em) return false;
  const around = boxAround([a.ink, b.ink]);
  if (widthOf(around) > 1.5 * em || [a, b].some((glyph) => textOf(glyph) === "√" && glyph.fit > -0.5)) return false;
  if (textOf(a) === textOf(b) && "|<>".includes(textOf(a))) return down > 0;
  if (down < -CRACK * em) return across > -0.04 * em && Math.min(heightOf(a.ink), heightOf(b.ink)) < 0.4 * em;
  return across > -(Math.min(a.fit, b.fit) < -0.2 ? 1.5 * CRACK : 0.6 * CRACK) * em;
}

function gainOf(parts: readonly Glyph[], whole: Glyph, em: number): number {
  if (whole.fit < -3) return 0;
  const gain = worthOf(whole, em) - totalWorth(parts, em);
  if (IN_PIECES.includes(textOf(whole))) return gain;
  // Any other sign is in pieces only by damage, so sound parts are better left as they are: two primes are no `n`.
  const touching = (a: Glyph, b: Glyph): boolean =>
    a !== b && Math.min(overlapX(a.ink, b.ink), overlapY(a.ink, b.ink)) > -CRACK * em;
  if (!parts.every((a) => parts.some((b) => touching(a, b)))) return 0;
  return parts.every((part) => "′,/".includes(textOf(part)) && part.fit > -0.5) ? 0 : gain - 0.6 * GLYPH_COST;
}

/** Joins the parts of signs that are printed in several pieces, or broken. Only groups with a `fresh` glyph are tried. */
function joined(all: readonly Glyph[], fresh: readonly Glyph[], em: number): Glyph[] {
  const glyphs = new Set(all);
  const tried = new Set(all.filter((glyph) => !fresh.includes(glyph)));
  let options: { parts: Glyph[]; whole: Glyph; gain: number }[] = [];
  const offer = (parts: Glyph[]): void => {
    const whole = classify(joinedInk(parts.map(({ ink }) => ink)));
    const gain = gainOf(parts, whole, em);
    if (gain > 0) options.push({ parts, whole, gain });
  };
  const consider = (glyph: Glyph): void => {
    const near = [...tried].filter((other) => glyphs.has(other) && mayJoin(glyph, other, em)).slice(-5);
    for (const other of near) {
      offer([glyph, other]);
      const thirds = [...tried].filter(
        (third) =>
          third !== other &&
          glyphs.has(third) &&
          (mayJoin(third, other, em)
            ? !near.includes(third) || near.indexOf(third) > near.indexOf(other)
            : near.indexOf(third) > near.indexOf(other)),
      );
      for (const third of thirds.slice(-3)) {
        const parts = [glyph, other, third];
        const box = boxAround(parts.map(({ ink }) => ink));
        const slight = parts.filter((part) => part.fit < -0.5 || heightOf(part.ink) < 0.25 * em).length;
        if (slight >= 2 && widthOf(box) < 1.1 * em && heightOf(box) < 1.1 * em) offer(parts);
      }
    }
    tried.add(glyph);
  };
  for (const glyph of fresh) consider(glyph);
  for (let best = maxBy(options, ({ gain }) => gain); best; best = maxBy(options, ({ gain }) => gain)) {
    for (const part of best.parts) glyphs.delete(part);
    options = options.filter(({ parts }) => parts.every((part) => glyphs.has(part)));
    glyphs.add(best.whole);
    consider(best.whole);
  }
  return [...glyphs];
}

/** The best reading of touching glyphs as a row, cut along some of their seams. */
function cutIntoRow(ink: Component, em: number): Glyph[] {
  const seams = seamsOf(ink, em, Math.min(24, Math.ceil((5 * widthOf(ink)) / em)));
  const edge =
    (at: number) =>
    (y: number): number =>
      at === 0 ? 0 : at > seams.length ? Infinity : seams[at - 1][y - ink.top];
  const best: { glyphs: Glyph[]; worth: number }[] = [{ glyphs: [], worth: 0 }];
  for (let to = 1; to <= seams.length + 1; to++) {
    best[to] = { glyphs: [], worth: -Infinity };
    for (let from = to - 1; from >= 0; from--) {
      if (best[from].worth - GLYPH_COST < best[to].worth) continue;
      const part = inkBetween(ink, edge(from), edge(to));
      if (!part) best[to] = best[from];
      else if (widthOf(part) > 1.35 * em) break;
      else if (part.area > 0.008 * em * em) {
        const glyph = classify(part);
        // Slivers are easily taken for the simplest signs, which seldom touch anything.
        const worth = best[from].worth + worthOf(glyph, em) - (".,-′|".includes(textOf(glyph)) ? 2 : 0.3);
        if (worth > best[to].worth) best[to] = { glyphs: [...best[from].glyphs, glyph], worth };
      }
    }
  }
  return best[seams.length + 1].glyphs;
}

/** A root's sign and its bar are one stroke, and a fraction's parts may touch theirs. */
function freedOfBar(glyph: Glyph, em: number, depth: number): Glyph[] {
  const parts = withoutBar(glyph.ink, em);
  if (!parts) return [];
  const [bar, pieces] = [classify(parts[0]), parts[1].map(classify)];
  const root = pieces.some((piece) => textOf(piece) === "√");
  if (!root && widthOf(bar.ink) < 0.5 * em) return [];
  return [bar, ...pieces.flatMap((piece) => (textOf(piece) === "√" ? piece : parted(piece, em, depth + 1)))];
}

function parted(glyph: Glyph, em: number, depth = 0): Glyph[] {
  const root = textOf(glyph) === "√";
  if (depth > 2 || (!root && worthOf(glyph, em) > SOUND)) return [glyph];
  const freed = freedOfBar(glyph, em, depth);
  const long = freed.length > 1 && widthOf(freed[0].ink) > 1.3 * em;
  if (long || freed.some((part) => textOf(part) === "√")) return freed;
  const stacked = heightOf(glyph.ink) > 0.6 * em ? upperAndLowerInk(glyph.ink).map(classify) : [];
  const readings = [[glyph], freed, cutIntoRow(glyph.ink, em), stacked].filter((reading) => reading.length > 0);
  return maxBy(readings, (reading) => totalWorth(reading, em) - (reading.length > 1 ? 0.5 : 0)) ?? [glyph];
}

/** Connected pieces of ink, regrouped into one glyph for each sign. */
export function segmented(pieces: readonly Glyph[], em: number): Glyph[] {
  const whole = joined(pieces, pieces, em);
  const glyphs = whole.flatMap((glyph) => parted(glyph, em));
  return joined(
    glyphs,
    glyphs.filter((glyph) => !whole.includes(glyph)),
    em,
  );
}
