import type { Random } from "../../document/random.ts";

/** Each rule is its alternatives, parted by `|`. In them `{name}` calls a rule and `{3-40}` draws a whole number. */
export type Rules = Readonly<Record<string, string>>;

export const TOPICS = ["science", "business", "civic", "life"] as const;
export type Topic = (typeof TOPICS)[number];

/** One language's rules, and the vocabulary that each topic adds to them. */
export interface Grammar {
  rules: Rules;
  topics: Record<Topic, Rules>;
}

const alternatives = new Map<string, string[]>();

/** One of the texts that `pattern` describes. A rule called with a capital, `{Noun}`, starts with one. */
export function expand(pattern: string, rules: Rules, random: Random): string {
  const choices = alternatives.getOrInsertComputed(pattern, () => pattern.split(/\|\n?/));
  return random.pick(choices).replace(/\{(?:(\d+)-(\d+)|([a-zA-Z]+))\}/g, (_, low, high, name?: string) => {
    if (!name) return String(random.integer(Number(low), Number(high)));
    const rule = name[0].toLowerCase() + name.slice(1);
    const text = expand(rules[rule], rules, random);
    return rule === name ? text : capitalised(text);
  });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A rule whose alternatives are parted by white space; `_` stands for a space inside one. */
export function words(list: string): string {
  return list.trim().split(/\s+/).join("|").replaceAll("_", " ");
}
