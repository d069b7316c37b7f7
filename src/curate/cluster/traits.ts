import { clamp } from "../../document/numbers.ts";

/** Something that can be measured of a page or a crop, and said in plain words. */
export interface Trait {
  /** The measurement at which it is as pronounced as it gets. */
  full: number;
  /** How far apart it sets two things that differ in nothing else. */
  weight: number;
  /** What to call a cluster with this mean; nothing where it is unremarkable. */
  phrase(mean: number): string | false;
}

export type Traits = Record<string, Trait>;
export type Measured<T extends Traits = Traits> = Record<keyof T, number>;

export function structureOf(traits: Traits, measured: Measured): number[] {
  return Object.entries(traits).map(([name, { full, weight }]) => weight * clamp(measured[name] / full, 0, 1));
}

/** The mean measurements that the last coordinates of a centre stand for. */
export function profileOf<T extends Traits>(traits: T, centre: readonly number[]): Measured<T> {
  const structure = centre.slice(-Object.keys(traits).length);
  const means = Object.entries(traits).map(([name, { full, weight }], at) => [name, (structure[at] / weight) * full]);
  return Object.fromEntries(means);
}

export function describe(traits: Traits, centre: readonly number[]): string {
  const profile = profileOf(traits, centre);
  return Object.entries(traits)
    .flatMap(([name, { phrase }]) => phrase(profile[name]) || [])
    .join(", ");
}

/** The share of a text's characters, white space aside, that a global pattern matches. */
function shareOf(text: string, pattern: RegExp): number {
  return (text.match(pattern)?.length ?? 0) / (text.replace(/\s/g, "").length || 1);
}

export const TEXT_TRAITS = {
  han: { full: 0.6, weight: 1, phrase: (mean) => mean > 0.2 && "Chinese characters" },
  digits: { full: 0.4, weight: 0.7, phrase: (mean) => mean > 0.12 && "many numbers" },
  maths: { full: 0.03, weight: 0.7, phrase: (mean) => mean > 0.01 && "maths" },
} satisfies Traits;

export function measureText(text: string): Measured<typeof TEXT_TRAITS> {
  return {
    han: shareOf(text, /\p{sc=Han}/gu),
    digits: shareOf(text, /\d/g),
    maths: shareOf(text, /[\p{Sm}\\^\u{1D400}-\u{1D7FF}]/gu),
  };
}
