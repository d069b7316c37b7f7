const TOKEN = /\\(?:[a-zA-Z]+|[\s\S])|\S/gu;

const DELIMITERS = [
  ["$$", "$$"],
  ["\\[", "\\]"],
  ["\\(", "\\)"],
  ["$", "$"],
] as const;

/** Commands and single characters, without white space: `\frac{a}{12}` gives `\frac { a } { 1 2 }`. */
export function latexTokens(latex: string): string[] {
  return latex.match(TOKEN) ?? [];
}

/** A formula without the `$$`, `$`, `\[` or `\(` pair around it, if it has one. */
export function withoutDelimiters(latex: string): string {
  const text = latex.trim();
  const pair = DELIMITERS.find(
    ([open, close]) => text.length >= 2 * open.length && text.startsWith(open) && text.endsWith(close),
  );
  return pair ? text.slice(pair[0].length, -pair[1].length).trim() : text;
}

/** A set of commands, from their names without backslashes and with spaces between. */
export function commandSet(list: string): ReadonlySet<string> {
  return new Set(
    list
      .trim()
      .split(/\s+/)
      .map((name) => `\\${name}`),
  );
}
