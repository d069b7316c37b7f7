import { collapseSpaces } from "../python-text.ts";
import { nearMatchStarts, normalise, partialRatioReaches, thresholdFor } from "./fuzzy.ts";
import type { Failure, TestOf } from "./tests.ts";

const DEFAULT_MAX_REPEATS = 30;
const LONGEST_REPEATED_ENDING = 5;
const DISALLOWED = /[\u4e00-\u9fff\u3040-\u30ff\u{1f300}-\u{1f64f}\u{1f680}-\u{1f6ff}\u{1f1e0}-\u{1f1ff}]/u;

/** How far from a footnote's marker its neighbouring text is sought, in characters. */
const FOOTNOTE_REACH = 200;

/** An element that is never closed takes the rest of the text and captures nothing, so the text is searched once. */
function element(name: string): RegExp {
  return new RegExp(`<${name}[^>]*(?:>(.*?)</${name}>|.*)`, "gis");
}

const FORMATS = {
  heading: [/^#{1,6}\s+(.+?)$/gm, element("h[1-6]")],
  bold: [/\*\*(.*?)\*\*/gs, /__(.*?)__/gs, element("b"), element("strong")],
  italic: [/(?<!\*)\*(?!\*)(.*?)(?<!\*)\*(?!\*)/gs, /(?<!_)_(?!_)(.*?)(?<!_)_(?!_)/gs, element("i"), element("em")],
};

const lettersAndDigits = (text: string): string[] => text.match(/[\p{L}\p{N}]/gu) ?? [];

function holds(test: TestOf<"present" | "absent" | "format">, text: string): boolean {
  const folded = (side: string): string => (test.case_sensitive === false ? side.toLowerCase() : side);
  const query = folded(normalise(test.text));
  return partialRatioReaches(query, folded(text), thresholdFor(query, test.max_diffs));
}

function ends(text: string, first: number, last: number): string {
  if (!first && !last) return text;
  const characters = [...text];
  return [...characters.slice(0, first), ...(last ? characters.slice(-last) : [])].join("");
}

export function presenceFailure(test: TestOf<"present" | "absent">, normalised: string): Failure {
  const found = holds(test, ends(normalised, test.first_n ?? 0, test.last_n ?? 0));
  if (found === (test.type === "present")) return undefined;
  return found ? "The text is there." : "The text was not found.";
}

export function orderFailure(test: TestOf<"order">, normalised: string): Failure {
  const startsOf = (text: string): number[] => nearMatchStarts(normalise(text), normalised, test.max_diffs ?? 0);
  const before = startsOf(test.before).at(0);
  if (before === undefined) return "The first text was not found.";
  const after = startsOf(test.after).at(-1);
  if (after === undefined) return "The second text was not found.";
  return before < after ? undefined : "The texts are in the other order.";
}

export function formatFailure(test: TestOf<"format">, markdown: string): Failure {
  const formatted = FORMATS[test.format].flatMap((pattern) =>
    [...markdown.matchAll(pattern)].flatMap((match) => match[1] ?? []),
  );
  return formatted.some((text) => holds(test, normalise(text))) ? undefined : `No ${test.format} text holds it.`;
}

function markersIn(markdown: string, marker: string): RegExpExecArray[] {
  const literal = marker.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const patterns = [new RegExp(`\\[\\^${literal}\\](?!:)`, "g"), new RegExp(`<sup[^>]*>${literal}</sup>`, "gi")];
  if (/^\d+$/.test(marker))
    patterns.push(
      new RegExp(
        marker.replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]),
        "g",
      ),
    );
  return patterns.flatMap((pattern) => [...markdown.matchAll(pattern)]);
}

export function footnoteFailure(test: TestOf<"footnote">, markdown: string): Failure {
  const markers = markersIn(markdown, test.marker);
  if (markers.length === 0) return "The marker is neither a footnote reference nor a superscript.";
  const cleaned = (text: string): string => lettersAndDigits(normalise(text)).join("").toLowerCase();
  for (const side of ["before", "after"] as const) {
    const expected = test[`appears_${side}_marker`];
    if (!expected) continue;
    const query = cleaned(expected);
    const found = markers.some(({ index, 0: { length } }) => {
      const near =
        side === "before"
          ? ends(cleaned(markdown.slice(Math.max(0, index - FOOTNOTE_REACH), index)), 0, 2 * query.length)
          : ends(cleaned(markdown.slice(index + length, index + length + FOOTNOTE_REACH)), 2 * query.length, 0);
      return near !== "" && partialRatioReaches(query, near, thresholdFor(normalise(expected), test.max_diffs));
    });
    if (!found) return `The expected text is not ${side} the marker.`;
  }
  return undefined;
}

function repeatsAtEnd(characters: string[], size: number): number {
  let start = characters.length - size;
  while (start > 0 && characters[start - 1] === characters[start - 1 + size]) start--;
  return Math.floor((characters.length - start) / size);
}

export function baselineFailure(test: TestOf<"baseline">, markdown: string): Failure {
  if (typeof test.max_length === "number") {
    const text = test.max_length_skips_image_alt_tags ? markdown.replace(/!\[[^\n]*?\]\([^\n]*?\)/g, "") : markdown;
    const { length } = lettersAndDigits(text);
    return length > test.max_length ? `A blank page gave ${length} letters and digits.` : undefined;
  }
  if (lettersAndDigits(markdown).length === 0) return "There is no letter or digit.";
  const characters = [...collapseSpaces(markdown)];
  for (let size = 1; size <= Math.min(LONGEST_REPEATED_ENDING, characters.length); size++) {
    const repeats = repeatsAtEnd(characters, size);
    if (repeats > (test.max_repeats ?? DEFAULT_MAX_REPEATS)) return `The ending is repeated ${repeats} times.`;
  }
  const disallowed = test.check_disallowed_characters === false ? null : DISALLOWED.exec(markdown);
  return disallowed ? `The benchmark does not allow ${disallowed[0]}.` : undefined;
}
