import type { Box } from "../document/geometry.ts";
import { type HtmlNode, htmlTree, type Settings } from "./katex.ts";

/**
 * One mark of a typeset formula. Lengths are in ems of the formula's own size; y grows downwards from its baseline.
 * The box spans the glyph's advance and the height of its ink.
 */
export interface FormulaGlyph extends Box {
  /** One character; empty for what is drawn instead: a rule, a radical, a stretched arrow or bracket. */
  text: string;
  baseline: number;
  /** 1, or less in a script. */
  size: number;
  /** As set by `\color`. */
  colour: string | undefined;
}

/** What a node inherits. */
interface Pen {
  baseline: number;
  size: number;
  colour: string | undefined;
  /** The share of a stack's spare width that goes to the left of a row. */
  alignment: number;
}

type Metrics = Required<Pick<HtmlNode, "width" | "height" | "depth">>;

// These tables restate the rules of KaTeX's style sheet that move anything.
const FONT_SIZES = [0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.44, 1.728, 2.074, 2.488];
const ALIGNMENTS = new Map([
  ...["mfrac", "op-limits", "katex-accent", "col-align-c", "x-arrow", "mover", "munder"].map(
    (name) => [name, 0.5] as const,
  ),
  ...["msupsub", "col-align-l", "svg-align"].map((name) => [name, 0] as const),
  ["col-align-r", 1],
]);
const PADDINGS = new Map([
  ["nulldelimiter", [0.12, 0]],
  ["katex-root", [5 / 18, -10 / 18]],
  ["x-arrow-pad", [0.5, 0.5]],
  ["boxpad", [0.3, 0.3]],
]);
/** For boxes of no width, the share of their content that hangs to the left. */
const OVERHANGS = new Map([
  ["rlap", 0],
  ["accent-body", 0],
  ["clap", 0.5],
  ["llap", 1],
]);
const STRETCHING = new Set([
  "frac-line",
  "overline-line",
  "underline-line",
  "katex-hline",
  "hide-tail",
  "katex-stretchy",
]);
const FONT_CLASS = /^(?:math(?:normal|it|bf|bb|cal|frak|tt|scr|sf)|boldsymbol|text(?:bf|it|sf|tt))$/;

/** The distance between the baselines of a formula broken with `\\`, beyond what its lines need. */
const LINE_GAP = 0.3;
const IDEOGRAPH: Metrics = { width: 1, height: 0.8, depth: 0.1 };
const FIRST_IDEOGRAPH = "\u2e80";

const ems = (length: string | undefined): number => (length === undefined ? 0 : Number.parseFloat(length) || 0);

/**
 * The glyphs of a display formula, placed as a browser would place KaTeX's HTML, in the order of that HTML.
 * Undefined if the LaTeX does not compile.
 */
export function formulaGlyphs(latex: string, settings?: Settings): FormulaGlyph[] | undefined {
  try {
    const typesetter = new Typesetter();
    typesetter.placeLines(htmlTree(latex, settings));
    return typesetter.glyphs;
  } catch {
    return undefined;
  }
}

class Typesetter {
  readonly glyphs: FormulaGlyph[] = [];
  /** Marks that will be as wide as the stack they are in, once that is known. */
  readonly #stretching: FormulaGlyph[] = [];

  placeLines(root: HtmlNode): void {
    const pen: Pen = { baseline: 0, size: 1, colour: undefined, alignment: 0 };
    let x = 0;
    for (const part of root.children?.[0].children?.[0].children ?? []) {
      if (part.classes?.includes("katex-newline")) {
        pen.baseline += (root.height ?? 0) + (root.depth ?? 0) + LINE_GAP;
        x = 0;
      } else x = this.#place(part, x, pen);
    }
  }

  /** Returns where the next node starts. */
  #place(node: HtmlNode, start: number, outer: Pen): number {
    const { classes = [], style = {}, children = [] } = node;
    if (classes[0] === "pstrut") return start;
    const pen = penFor(classes, style, outer);
    if (node.text !== undefined) return this.#placeRun(node, node.text, start, pen);
    if (classes[0] === "vlist-t") return this.#placeStack(children[0].children?.[0].children ?? [], start, pen);

    const [before, after] = PADDINGS.get(classes.at(-1) ?? "") ?? [0, 0];
    const left = start + (before + ems(style.marginLeft) + ems(style.paddingLeft)) * pen.size;
    const first = this.glyphs.length;
    let x = left;
    if (isDrawn(node)) x = this.#placeDrawing(node, left, pen);
    else for (const child of children) x = this.#place(child, x, pen);
    if (style.width?.endsWith("em")) x = left + ems(style.width) * pen.size;

    const overhang = OVERHANGS.get(classes.at(-1) ?? "");
    this.#shift(first, this.glyphs.length, ems(style.left) * pen.size - (overhang ?? 0) * (x - left));
    return (overhang === undefined ? x : left) + (after + ems(style.marginRight)) * pen.size;
  }

  #placeRun(node: HtmlNode, run: string, start: number, pen: Pen): number {
    const { size, colour } = pen;
    const baseline = pen.baseline + ems(node.style?.top) * size;
    const characters = Array.from(run);
    let x = start;
    for (const text of characters) {
      const { width, height, depth } = metricsOf(text, node, characters.length === 1);
      const left = x;
      x += width * size;
      if (colour === "transparent" || /[\s\u200b]/.test(text)) continue;
      const [top, bottom] = [baseline - height * size, baseline + depth * size];
      this.glyphs.push({ text, left, top, right: x, bottom, baseline, size, colour });
    }
    return x + ((node.italic ?? 0) + ems(node.style?.marginRight)) * size;
  }

  #placeDrawing({ classes = [], style = {}, height = 0 }: HtmlNode, left: number, pen: Pen): number {
    const { baseline, size, colour } = pen;
    const right = left + ems(style.minWidth ?? (style.width?.endsWith("em") ? style.width : undefined)) * size;
    const glyph = { text: "", left, top: baseline - height * size, right, bottom: baseline, baseline, size, colour };
    if (colour !== "transparent") this.glyphs.push(glyph);
    if (classes.some((name) => STRETCHING.has(name))) this.#stretching.push(glyph);
    return right;
  }

  /** Each row of a stack is a strut, whose height cancels the row's offset, and then the content. */
  #placeStack(rows: readonly HtmlNode[], start: number, pen: Pen): number {
    const firstStretching = this.#stretching.length;
    let end = start;
    const placed = rows.map((row) => {
      const lift = ems(row.style?.top) + ems(row.children?.[0].style?.height);
      const first = this.glyphs.length;
      const right = this.#place(row, start, { ...pen, baseline: pen.baseline + lift * pen.size });
      end = Math.max(end, right);
      return {
        first,
        last: this.glyphs.length,
        right,
        alignment: row.classes?.[0] === "svg-align" ? 0 : pen.alignment,
      };
    });
    for (const { first, last, right, alignment } of placed) this.#shift(first, last, (end - right) * alignment);
    for (const glyph of this.#stretching.splice(firstStretching)) [glyph.left, glyph.right] = [start, end];
    return end;
  }

  #shift(first: number, last: number, distance: number): void {
    if (distance === 0) return;
    for (let index = first; index < last; index++) {
      this.glyphs[index].left += distance;
      this.glyphs[index].right += distance;
    }
  }
}

function penFor(classes: readonly string[], style: NonNullable<HtmlNode["style"]>, outer: Pen): Pen {
  let { size, alignment } = outer;
  for (let index = 0; index < classes.length; index++) {
    const name = classes[index];
    alignment = ALIGNMENTS.get(name) ?? alignment;
    if (!name.startsWith("reset-size")) continue;
    const [from, to] = [name.slice("reset-size".length), classes[index + 1].slice("size".length)];
    size *= FONT_SIZES[Number(to) - 1] / FONT_SIZES[Number(from) - 1];
  }
  const colour = style.color ?? outer.colour;
  const same = size === outer.size && alignment === outer.alignment && colour === outer.colour;
  return same ? outer : { baseline: outer.baseline, size, colour, alignment };
}

/** A rule, or a span around an SVG picture, which is the one kind of node without classes. */
function isDrawn({ classes = [], children = [] }: HtmlNode): boolean {
  return classes.some((name) => STRETCHING.has(name)) || (children.length > 0 && !children[0].classes);
}

const probed = new Map<string, Metrics | undefined>();

/** KaTeX merges like neighbours into one run and keeps only the first width, so each is typeset alone to be measured. */
function metricsOf(character: string, run: HtmlNode, alone: boolean): Metrics {
  if (character >= FIRST_IDEOGRAPH && run.classes?.some((name) => name.endsWith("_fallback"))) return IDEOGRAPH;
  if (alone) return run as Metrics;
  const font = run.classes?.find((name) => FONT_CLASS.test(name)) ?? "mathrm";
  const latex = `\\${font}{${character.replace(/[#$%&_{}]/, "\\$&").replace(/\s/, "\\ ")}}`;
  if (!probed.has(latex)) probed.set(latex, probe(latex));
  return probed.get(latex) ?? (run as Metrics);
}

function probe(latex: string): Metrics | undefined {
  try {
    let node: HtmlNode | undefined = htmlTree(latex);
    while (node && node.text === undefined) node = node.children?.at(-1);
    return node as Metrics | undefined;
  } catch {
    return undefined;
  }
}
