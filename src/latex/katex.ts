import { createRequire } from "node:module";
import type { KatexOptions } from "katex";
import { PACKAGE_MACROS } from "./macros.ts";

/** A node of KaTeX's HTML tree: a span, a run of symbols (with `text`), a picture or a fragment. Lengths are in ems. */
export interface HtmlNode {
  classes?: string[];
  style?: Partial<Record<string, string>>;
  children?: HtmlNode[];
  text?: string;
  height?: number;
  depth?: number;
  width?: number;
  italic?: number;
}

/** A node of KaTeX's MathML tree: an element (with `type`), text or a fragment. */
export interface MathmlNode {
  type?: string;
  attributes?: Partial<Record<string, string>>;
  children?: MathmlNode[];
  text?: string;
}

/** The calls that KaTeX exports for other renderers but does not declare. Its version is pinned for their sake. */
interface Katex {
  __parse(latex: string, options: KatexOptions): unknown;
  __renderToDomTree(latex: string, options: KatexOptions): HtmlNode & MathmlNode;
  renderToString(latex: string, options: KatexOptions): string;
}

/** Over ten times the longest real formula. KaTeX needs about 10 ms for each thousand characters. */
export const MAX_LATEX_LENGTH = 20_000;

export interface Settings {
  /** False for a formula inside a line of text. */
  display?: boolean;
  /** A longer formula counts as one that does not compile. */
  maxLength?: number;
}

let loaded: Katex | undefined;

function katex(): Katex {
  loaded ??= createRequire(import.meta.url)("katex") as Katex;
  return loaded;
}

/** KaTeX writes definitions into the `macros` it is given, so each call gets its own and none leaks into the next. */
function optionsFor(latex: string, output: KatexOptions["output"], settings: Settings = {}): KatexOptions {
  const { display = true, maxLength = MAX_LATEX_LENGTH } = settings;
  if (latex.length > maxLength) {
    throw new RangeError(`The formula has ${latex.length} characters; the limit is ${maxLength}.`);
  }
  // Only runaway macros reach this: a spacing command takes a handful of expansions.
  const maxExpand = 1000 + 4 * latex.length;
  return { output, displayMode: display, strict: "ignore", maxExpand, macros: { ...PACKAGE_MACROS } };
}

/** KaTeX warns on the console about every character that its fonts lack, and has no option to stop it. */
function quietly<T>(render: () => T): T {
  const { warn } = console;
  console.warn = (): void => {};
  try {
    return render();
  } finally {
    console.warn = warn;
  }
}

/** Throws if the LaTeX does not compile, as do the functions below. */
export function parseLatex(latex: string): void {
  katex().__parse(latex, optionsFor(latex, undefined));
}

export function htmlTree(latex: string, settings?: Settings): HtmlNode {
  return quietly(() => katex().__renderToDomTree(latex, optionsFor(latex, "html", settings)));
}

export function mathmlTree(latex: string): MathmlNode {
  return quietly(() => katex().__renderToDomTree(latex, optionsFor(latex, "mathml")));
}

/** A formula as MathML markup, which browsers show without fonts or scripts; undefined if it does not compile. */
export function toMathml(latex: string, settings?: Settings): string | undefined {
  try {
    return quietly(() => katex().renderToString(latex, optionsFor(latex, "mathml", settings)));
  } catch {
    return undefined;
  }
}
