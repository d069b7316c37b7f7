import { type Box, boxAround, centreX, centreY, overlapX, overlapY, widthOf } from "../../../document/geometry.ts";
import { type MathsSymbol, UNKNOWN } from "../symbol.ts";

/** Each entry is a tall sign followed by the pieces that only it is built from. */
const STACKS = "(⎛⎝ )⎞⎠ {⎨ }⎬ [⎡⎣ ]⎤⎦ ∫⌠⌡ √⎷".split(" ");
const EXTENDERS = "⎜⎟⎢⎥⎪⎮⏐⎧⎩⎫⎭|‖";
const VERTICAL = new Set([...STACKS.flatMap((stack) => [...stack].slice(1)), ...EXTENDERS]);

/** The stroke that negates a relation, and the tail of `↦` and the hooks of `↪`, which TeX sets as signs of their own. */
export const NEGATION = "\u0338";
export const MAPS_TAIL = "↦";
export const LEFT_HOOK = "˓";
export const RIGHT_HOOK = "˒";
/** The four curled ends that a horizontal brace is built from: two that point down, and two up. */
export const BRACE_ENDS = "⏞⏞⏟⏟";

/** Two signs that touch, from left to right, and the one that they make. */
const LIGATURES = new Map(
  `--- -→⟶ -⟶⟶ ←-⟵ ⟵-⟵ ←→⟷ ⟵→⟷ =⇒⟹ ⇐=⟸ ⇐⇒⟺ |=⊨ ${MAPS_TAIL}→↦ ${MAPS_TAIL}-${MAPS_TAIL} ${LEFT_HOOK}→↪ ←${RIGHT_HOOK}↩ ▷◁⋈ ∫∫∬ ∬∫∭`
    .split(/\s+/)
    .map((entry) => [entry.slice(0, 2), entry[2]]),
);

function stackedText(pieces: readonly MathsSymbol[]): string {
  const has = (piece: string): boolean => pieces.some(({ text }) => text === piece);
  if (has("⎡") !== has("⎣")) return has("⎡") ? "⌈" : "⌊";
  if (has("⎤") !== has("⎦")) return has("⎤") ? "⌉" : "⌋";
  const whole = STACKS.find((stack) => [...stack].slice(1).some(has));
  if (whole) return whole[0];
  if (has("⎧") || has("⎫")) return has("⎧") ? "{" : "}";
  return has("‖") ? "‖" : "|";
}

/** Tall brackets, bars and roots that were built from pieces, each as one symbol. */
export function withStacksJoined(symbols: readonly MathsSymbol[]): MathsSymbol[] {
  const stacks: MathsSymbol[][] = [];
  for (const piece of symbols.filter(({ text }) => VERTICAL.has(text)).sort((a, b) => a.top - b.top)) {
    const stack = stacks.find((pieces) => {
      const last = pieces[pieces.length - 1];
      const ended = "⎝⎠⎣⎦⎩⎭⌡".includes(last.text) || "⎛⎞⎡⎤⎧⎫⌠".includes(piece.text);
      return !ended && overlapX(last, piece) > 0 && overlapY(last, piece) > -0.06 * piece.size;
    });
    if (stack) stack.push(piece);
    else stacks.push([piece]);
  }
  return [
    ...symbols.filter(({ text }) => !VERTICAL.has(text)),
    ...stacks.map((pieces) => ({ ...pieces[0], ...boxAround(pieces), text: stackedText(pieces) })),
  ];
}

function ligatureOf(first: MathsSymbol, second: MathsSymbol): string | undefined {
  const touch = overlapX(first, second) > -0.02 * first.size;
  if (!touch || Math.abs(centreY(first) - centreY(second)) > 0.25 * first.size) return undefined;
  if (first.text === "→" && second.text === MAPS_TAIL) return "↦";
  const long = first.text === MAPS_TAIL && second.text === "→" && widthOf(first) > 0.5 * first.size;
  return long ? "⟼" : LIGATURES.get(first.text + second.text);
}

/** `∼` set on `=`, as `\cong` is. */
function isCongruence(a: MathsSymbol, b: MathsSymbol): boolean {
  const pair = a.text + b.text;
  const aligned = Math.abs(centreX(a) - centreX(b)) < 0.1 * a.size && Math.abs(a.size - b.size) < 0.1 * a.size;
  return (pair === "∼=" || pair === "=∼") && aligned && overlapY(a, b) > -0.25 * a.size;
}

/** Long arrows and other signs that were built from left to right. */
function withLigaturesJoined(symbols: readonly MathsSymbol[]): MathsSymbol[] {
  const joined: MathsSymbol[] = [];
  const joinable: number[] = [];
  for (const symbol of symbols.toSorted((a, b) => a.left - b.left)) {
    if (/^[\p{L}\d]/u.test(symbol.text)) {
      joined.push(symbol);
      continue;
    }
    const textWith = (at: number): string | undefined =>
      isCongruence(joined[at], symbol) ? "≅" : ligatureOf(joined[at], symbol);
    const at = joinable.slice(-6).findLast(textWith);
    if (at === undefined) joinable.push(joined.push(symbol) - 1);
    else {
      const baseline = Math.max(symbol.baseline, joined[at].baseline);
      joined[at] = { ...symbol, ...boxAround([joined[at], symbol]), baseline, text: textWith(at) ?? UNKNOWN };
    }
  }
  return joined;
}

/** Horizontal braces, which are built from curled ends and the rules between them. The leftmost end tells which way. */
function withBracesJoined(symbols: readonly MathsSymbol[], rules: readonly Box[]): MathsSymbol[] {
  const braces: MathsSymbol[] = [];
  for (const end of symbols.filter(({ text }) => BRACE_ENDS.includes(text)).sort((a, b) => a.left - b.left)) {
    const touches = (a: Box, b: Box): boolean => Math.min(overlapX(a, b), overlapY(a, b)) > -0.1 * end.size;
    const at = braces.findIndex(
      (brace) => touches(brace, end) || rules.some((rule) => touches(brace, rule) && touches(rule, end)),
    );
    if (at < 0) braces.push(end);
    else braces[at] = { ...braces[at], ...boxAround([braces[at], end]) };
  }
  return [...symbols.filter(({ text }) => !BRACE_ENDS.includes(text)), ...braces];
}

/** The symbols, with every sign that was printed in pieces made whole. */
export function wholeSymbols(symbols: readonly MathsSymbol[], rules: readonly Box[]): MathsSymbol[] {
  return withLigaturesJoined(withBracesJoined(withStacksJoined(symbols), rules));
}
