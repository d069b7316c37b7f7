// The reference scorers are written in Python, whose white space and line ends are not JavaScript's.

const SPACE = "\\t-\\r\\x1c-\\x20\\x85\\xa0\\u1680\\u2000-\\u200a\\u2028\\u2029\\u202f\\u205f\\u3000";
const SPACES = new RegExp(`[${SPACE}]{2,}|(?! )[${SPACE}]`, "g");
const UNSPACED = new RegExp(`[^${SPACE}](?:.*[^${SPACE}])?`, "s");
const LINE_END = "\\n-\\r\\x1c-\\x1e\\x85\\u2028\\u2029";
const LINE = new RegExp(`[^${LINE_END}]*(?:\\r\\n|[${LINE_END}])|[^${LINE_END}]+`, "g");

/** Each run of white space as one space. */
export function collapseSpaces(text: string): string {
  return text.replace(SPACES, " ");
}

/** `str.strip()` */
export function strip(text: string): string {
  return UNSPACED.exec(text)?.[0] ?? "";
}

/** `str.splitlines(keepends=True)` */
export function linesWithEnds(text: string): string[] {
  return text.match(LINE) ?? [];
}
