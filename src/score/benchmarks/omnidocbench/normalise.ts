import { ANY_MATHS, count, INLINE_MATHS, replaceEnclosed } from "./delimited.ts";
import { plainText } from "./plain-text.ts";

const MAX_CONVERTED_LENGTH = 128;

/** Deleted as plain substrings, in this order. Quirk: `\rightarrow` and `\leftarrow` both become `arrow`. */
const DELETED = [
  /\\math(?:bf|rm|normal|it|bb|cal|scr|frak|sf|tt)|\\text(?:bf)?/g,
  /\\(?:bold(?:math|symbol)|operatorname|bm|symbf(?:it)?|scriptscriptstyle|notag|setlength|coloneqq|substackw)/g,
  /\\(?:(?:thick|thin|med|nobreak|negmed|en)?space|q?quad)| /g,
  /\$\$|\\(?:left|right|displaystyle|text)/g,
];

function uncircled(text: string): string {
  return text
    .replace(/\\textcircled\s*\{([^{}]+)\}/g, (_, inner: string) => inner.trim())
    .replace(/[①-⑳Ⓐ-ⓩ]/g, (circled) => circled.normalize("NFKC"));
}

/** Text with its short inline formulas printed as plain characters. */
export function withPlainMaths(text: string): string {
  const print = (inner: string): string | undefined => {
    const latex = inner.replace(/\\[\\_&%^]/g, "").trim();
    const simple =
      latex.length <= MAX_CONVERTED_LENGTH &&
      !/\\(?:begin\{|end\{|array|matrix|tabular|cases|align|\\)|&/.test(latex) &&
      count(latex, /\{/g) === count(latex, /\}/g);
    return simple && /[\\^_]/.test(latex) ? plainText(latex).trim() : undefined;
  };
  return replaceEnclosed(uncircled(text), INLINE_MATHS, print, "line");
}

/** Only letters, digits and `_` count. Quirk: `\t`, `\n`, `/t` and `/n` go first, so `km/t` is `km`. */
export function normalisedText(text: string): string {
  return uncircled(withPlainMaths(text))
    .replace(/\\t/g, "")
    .replace(/\\n/g, "")
    .replace(/[\t\n]/g, "")
    .replace(/\/t/g, "")
    .replace(/\/n/g, "")
    .replace(/[^\p{L}\p{N}_]+/gu, "");
}

/** Without every layer of maths delimiters around it. */
export function unwrapped(formula: string): string {
  for (let text = formula.trim(); ;) {
    const pair = ANY_MATHS.find(
      ([open, close]) => text.length >= 2 * open.length && text.startsWith(open) && text.endsWith(close),
    );
    if (!pair) return text;
    text = text.slice(pair[0].length, -pair[1].length).trim();
  }
}

/** Removes each match of `opener`, which ends in `{`, with the rest of its group. An unclosed one keeps its content. */
function withoutCommand(text: string, opener: RegExp): string {
  if (text.search(opener) < 0) return text;
  const closers = new Map<number, number>();
  const open: number[] = [];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === "{") open.push(index);
    else closers.set(open.pop() ?? -1, index);
  }
  let result = "";
  let from = 0;
  for (const { 0: head, index } of text.matchAll(opener)) {
    if (index < from) continue;
    const brace = index + head.length - 1;
    result += text.slice(from, index);
    from = (closers.get(brace) ?? brace - 1) + 1;
  }
  return result + text.slice(from);
}

export function withoutTags(latex: string): string {
  return withoutCommand(latex, /\\tag\s*(?:\*\s*)?\{/g).replace(/\\notag|\\nonumber/g, "");
}

/** A formula as CDM gets it. */
export function bareFormula(formula: string): string {
  return withoutTags(unwrapped(formula)).trim();
}

/** For matching and for the formula edit distance. */
export function normalisedFormula(formula: string): string {
  const whole = withoutTags(unwrapped(uncircled(formula)));
  const nested = /\\[\])]/.test(whole) ? /\\\[([^\n]+?)(?<!\\)\\\]|\\\(([^\n]+?)(?<!\\)\\\)/.exec(whole) : null;
  const unspaced = withoutCommand(nested ? (nested[1] ?? nested[2]).trim() : whole, /\\phantom\{/g)
    .replace(/\\[!,;:]/g, "")
    .replace(/(?<!\\)&/g, "")
    .replace(/\\mid|\\vert/g, "|")
    .replace(/\\[{}]|~/g, "");
  const layout = ["\\hspace{", "\\begin{", "\\end{", "\\arraycolsep"].map((open) => [open, "}"] as const);
  let text = replaceEnclosed(unspaced, layout, () => "", "line")
    // Meant for column specifications. Quirk: `x^{c}` loses its `c`.
    .replace(/\{[lcr| ]+\}/g, "")
    .replace(/^\.+|(?<!\.)\.+$/g, "");
  for (const pattern of DELETED) text = text.replace(pattern, "");
  return withoutPlainGroups(text).toLowerCase().replace(/\s+/g, "");
}

/** Each pass opens one level of braces. Real formulas need a handful. */
const MAX_PASSES = 64;

function withoutPlainGroups(latex: string): string {
  let text = latex;
  for (let pass = 0, before = ""; text !== before && pass < MAX_PASSES; pass++) {
    before = text;
    text = text
      .replace(/\{([A-Za-z0-9.+-]+)\}/g, "$1")
      .replaceAll("{}", "")
      .replace(/\{\{+/g, "{")
      .replace(/\}\}+/g, "}")
      .replace(/\{([^{}]{1,160})\}/g, (group, inner: string) => (/[=+\-^_[\]()]|\\\\/.test(inner) ? inner : group));
  }
  return text;
}
