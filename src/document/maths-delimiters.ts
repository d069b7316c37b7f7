export interface DelimitedMaths {
  start: number;
  end: number;
  latex: string;
  display: boolean;
}

/** Each body stops at the next opener of its kind, so that text full of unclosed ones is still read in linear time. */
const TOKEN = new RegExp(
  [
    /^ {0,3}(?<fence>`{3,}|~{3,})[^\n`]*\n.*?(?:^ {0,3}\k<fence>|$(?!\n))/,
    /(?<!`)(?<ticks>`+)(?!`)[^\n]{1,2000}?(?<!`)\k<ticks>(?!`)/,
    /\$\$(?<dollars>(?:[^$\\]|\\.|\$(?!\$))+)\$\$/,
    /\\\[(?<brackets>(?:[^\\]|\\[^[\]])+)\\\]/,
    /\\\((?<parentheses>(?:[^\\]|\\[^()])+)\\\)/,
    /(?<environment>\\begin\{(?<name>(?:equation|align|gather|multline|eqnarray)\*?)\}(?:(?!\\begin\{\k<name>\}).)*?\\end\{\k<name>\})/,
    /\$(?<dollar>(?:[^$\\\n]|\\.|\n(?!\n))+)\$/,
    /\\./,
  ]
    .map((part) => part.source)
    .join("|"),
  "gms",
);

const LATEX_SIGN = /[\\^_{=]/;
const LEAVES_ITS_CELL = /<\/(?:td|th|p|li)>/i;

/** Dollar signs are money unless they hug their content, or are evenly padded around something that looks like LaTeX. */
function isInlineMaths(body: string, after: string): boolean {
  const [paddedStart, paddedEnd] = [/^\s/.test(body), /\s$/.test(body)];
  if (paddedStart || paddedEnd)
    return paddedStart === paddedEnd && (LATEX_SIGN.test(body) || /^\s[a-z]\s$/i.test(body));
  if (LATEX_SIGN.test(body)) return true;
  return (
    !(/^\d/.test(body) && /\d/.test(after)) && !/\s\|\s/.test(body) && !/[a-z]{3,} [a-z]{2,} [a-z]{3,}/i.test(body)
  );
}

function mathsOf(match: RegExpExecArray, text: string): DelimitedMaths | undefined {
  const { dollars, brackets, parentheses, environment, dollar } = match.groups ?? {};
  const body = dollars ?? brackets ?? parentheses ?? environment ?? dollar;
  const [start, end] = [match.index, match.index + match[0].length];
  if (!body?.trim() || LEAVES_ITS_CELL.test(body)) return undefined;
  if (dollar !== undefined && !isInlineMaths(dollar, text[end] ?? "")) return undefined;
  // `\[12\]` within a line is an escaped citation.
  const standsAlone = (text[start - 1] ?? "\n") === "\n" && (text[end] ?? "\n") === "\n";
  if (brackets !== undefined && !standsAlone && !LATEX_SIGN.test(brackets)) return undefined;
  return { start, end, latex: body.trim(), display: (dollar ?? parentheses) === undefined };
}

/** The formulas in Markdown or HTML text, in any of the usual delimiters, outside code. */
export function findMaths(text: string): DelimitedMaths[] {
  const found: DelimitedMaths[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const maths = mathsOf(match, text);
    if (maths) found.push(maths);
    else if (match[0][0] === "$") TOKEN.lastIndex = match.index + 1;
  }
  return found;
}

/** Noncharacters, which no document may contain, bracket the index of a formula that was set aside. */
export const MATHS_PLACEHOLDER = /\ufdd0(\d+)\ufdd1/;

/** A placeholder as it stands in text, or in a link's address. */
const ANY_PLACEHOLDER = /(?:\ufdd0|%EF%B7%90)(\d+)(?:\ufdd1|%EF%B7%91)/g;

export interface SetAside extends DelimitedMaths {
  /** As it was written, with its delimiters. */
  source: string;
}

/** Swaps each formula for a placeholder, so that no markup parser reads its `*`, `_`, `<` or `|`. */
export function setMathsAside(source: string): { text: string; formulas: SetAside[] } {
  const clean = source.replace(/[\ufdd0\ufdd1]/g, "");
  const formulas = findMaths(clean).map((found) =>
    Object.assign(found, { source: clean.slice(found.start, found.end) }),
  );
  const pieces = formulas.map(({ start }, n) => `${clean.slice(formulas[n - 1]?.end ?? 0, start)}\ufdd0${n}\ufdd1`);
  return { text: pieces.join("") + clean.slice(formulas.at(-1)?.end ?? 0), formulas };
}

/** Undoes `setMathsAside` where no formula can stand, such as in code or an address. */
export function withMathsBack(text: string, formulas: readonly SetAside[]): string {
  return text.replace(ANY_PLACEHOLDER, (placeholder, n: string) => formulas[Number(n)]?.source ?? placeholder);
}
