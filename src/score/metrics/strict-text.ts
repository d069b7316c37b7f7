/** Characters that print alike or are the same mark in another convention, each group led by the one that is kept. */
const VARIANTS = [
  "'‘’‚‛′`ʼ",
  '"“”„‟',
  "-‐‒–—―−",
  "·⋅∙・",
  "~∼〜",
  "*∗",
  "|∣",
  "/⁄∕",
  "°∘",
  "≤⩽≦",
  "≥⩾≧",
  "Δ∆△",
  ".。",
  "<⟨〈",
  ">⟩〉",
  "‖∥",
];
const KEPT_FOR = new Map(VARIANTS.flatMap(([kept, ...others]) => others.map((other) => [other, kept] as const)));
const VARIANT = new RegExp(`[${[...KEPT_FOR.keys()].join("")}]`, "g");

const RAISED = /[²³¹\u02b0-\u02b8\u02e1-\u02e3\u1d2c-\u1d61\u1d9c-\u1dbf\u2070-\u207f]/g;
const LOWERED = /[\u1d62-\u1d6a\u2080-\u209c\u2c7c]/g;
const UNSEEN = /\u00ad\s*|[\p{Cf}\p{VS}]/gu;
const BULLET = /[•◦▪▫‣⁃■●►▶➢❖](?= ?\S)/g;

/** A dash or an asterisk is a bullet only where a line starts and a word follows; a middle dot, also after a clause. */
const TYPED_BULLET = /(?:^[ \t]*[-*·]|·(?<=[.;:] ·)) (?=\p{L}{2})/gmu;

/** A letter of a script that puts spaces between words. */
const LETTER = "(?![\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}ー])[\\p{L}\\p{M}]";

/** Follows a space that parts two words or two numbers, or that breaks a decimal number. Only such spaces count. */
const AFTER_TELLING_SPACE = `(?<=${LETTER} )${LETTER}|(?<=\\d )\\.?\\d|(?<=\\d\\. )\\d`;
const IDLE_SPACE = new RegExp(` (?!${AFTER_TELLING_SPACE})`, "gu");
const TELLING_SPACE_HERE = new RegExp(` (?=${AFTER_TELLING_SPACE})`, "uy");

/** How long a leader, a blank to fill in or a dash is drawn is notation. A longer run is a model's loop, and counts. */
const STRETCHED = /\.{4,200}|_{4,200}|-{2,200}|''/g;

const HYPHEN_AT_LINE_END = /(\p{LC}{2})- (?=(\p{LC}{2}))/gu;
const HYPHEN_IN_WORD = /-(?<=\p{LC}{2}-)(?=\p{LC}{2}|$)/gu;

/** Raised or lowered text, with `^` or `_` before each letter, digit and sign, so that 10³ stays apart from 103. */
export function scripted(text: string, mark: "^" | "_"): string {
  return text.replace(/[\p{L}\p{N}+\-−–=()]/gu, `${mark}$&`);
}

/** One spelling for each character, and one space for any white space. Still fit to be read. */
export function folded(text: string): string {
  const spelt = /[^\0-_a-~]/.test(text)
    ? text
        .replace(RAISED, "^$&")
        .replace(LOWERED, "_$&")
        .replace(/[¼-¾⅐-⅞]/g, " $&")
        .replaceAll("´", "'")
        .normalize("NFKC")
        .replace(UNSEEN, "")
        .replace(VARIANT, (variant) => KEPT_FOR.get(variant) as string)
        .replace(BULLET, " ")
    : text;
  return spelt
    .replace(TYPED_BULLET, "")
    .replace(/\s{2,}|[^\S ]/g, " ")
    .trim();
}

/** Whether two strict texts are joined with a space. */
export function needSpace(before: string, after: string): boolean {
  const end = before.slice(-2);
  TELLING_SPACE_HERE.lastIndex = end.length;
  return TELLING_SPACE_HERE.test(`${end} ${after.slice(0, 2)}`);
}

/**
 * Turns folded texts into the form that strict metrics compare. It is made from all the texts of a comparison,
 * because a hyphen at the end of a line may or may not belong to its word: once a word is seen broken on either
 * side, its hyphen is dropped on both.
 */
export class StrictSpelling {
  /** The two letters on each side of a break, as `os-si`; and as `os-` for a break at the end of a block. */
  readonly #breaks = new Set<string>();

  /** Each flow is a run of folded texts that are read one after another. */
  constructor(flows: readonly (readonly string[])[]) {
    for (const flow of flows) {
      for (const [index, text] of flow.entries()) {
        if (text.includes("- ")) this.#noteBreaks(text);
        const next = flow[index + 1] ?? "";
        if (!text.endsWith("-") || !/^\p{Ll}{2}/u.test(next)) continue;
        this.#breaks.add(text.slice(-3));
        this.#noteBreaks(`${text.slice(-3)} ${next.slice(0, 2)}`);
      }
    }
  }

  #noteBreaks(text: string): void {
    for (const [, before, after] of text.matchAll(HYPHEN_AT_LINE_END)) this.#breaks.add(`${before}-${after}`);
  }

  /** Apart from `''`, which becomes `"`, this only deletes characters. */
  of(foldedText: string): string {
    const text = foldedText.replace(IDLE_SPACE, "").replace(STRETCHED, shortened);
    if (this.#breaks.size === 0) return text;
    return text.replace(HYPHEN_IN_WORD, (hyphen, at: number) =>
      this.#breaks.has(text.slice(at - 2, at + 3)) ? "" : hyphen,
    );
  }
}

function shortened(run: string): string {
  if (run === "''") return '"';
  return run.slice(0, run[0] === "-" ? 1 : 3);
}

/**
 * Plain texts as the strict metrics compare them: blind to line wrapping, bullets, spaces around punctuation and
 * variants of quotes, dashes and ligatures. Case, punctuation, signs, digits and scripts count.
 *
 * @example strictTexts("“well-\nknown” ﬁt, −1.5", '"well-known" fit,-1.5') // two equal strings
 */
export function strictTexts(...texts: string[]): string[] {
  const foldedTexts = texts.map(folded);
  const spelling = new StrictSpelling(foldedTexts.map((text) => [text]));
  return foldedTexts.map((text) => spelling.of(text));
}
