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

/** Whether braces, environments and delimiters pair up, by count alone: the break `\\[2pt]` is an unclosed `\[`. */
export function isBalanced(source: string): boolean {
  let depth = 0;
  for (const [mark] of source.matchAll(/\\[{}]|[{}]/g)) {
    if (mark === "{") depth++;
    else if (mark === "}" && --depth < 0) return false;
  }
  const open: string[] = [];
  for (const [, edge, name] of source.matchAll(/\\(begin|end)\{([^{}]+)\}/g)) {
    if (edge === "begin") open.push(name);
    else if (open.pop() !== name) return false;
  }
  const count = (pattern: RegExp): number => source.match(pattern)?.length ?? 0;
  return (
    depth === 0 &&
    open.length === 0 &&
    count(/\\left\b/g) === count(/\\right\b/g) &&
    count(/\\\(/g) === count(/\\\)/g) &&
    count(/\\\[/g) === count(/\\\]/g) &&
    count(/(?<!\\)\$/g) % 2 === 0
  );
}
