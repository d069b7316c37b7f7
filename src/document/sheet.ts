import type { Box } from "./geometry.ts";
import type { Exclusion } from "./model.ts";

/** Bits of `Glyphs.flags`. */
export const GlyphFlag = {
  /** The source itself has white space before this glyph. Layout also infers spaces from gaps. */
  spaceBefore: 1,
  /** Set in a vertical writing mode: the glyph is upright and its line runs down the page. */
  vertical: 2,
  /** Drawn twice or stroked, to look bold. */
  fauxBold: 4,
  /** At an angle that is no quarter turn, as watermarks and chart labels are. */
  slanted: 8,
  /** The source ends a line before this glyph, as a recogniser does at each line that it reads. */
  lineStart: 16,
  /** A maths font gives no Unicode for it, so `code` is the font's own, which may be that of a control or a space. */
  unmapped: 32,
  /** Part of the value of a form field. */
  entered: 64,
} as const;

/**
 * A page's visible characters as columns, in the order of the source (content stream or recogniser), without white
 * space. Lengths are points from the sheet's top left. A ligature is one entry for each letter, which divide its box.
 */
export interface Glyphs {
  count: number;
  /** Unicode code point. */
  code: Uint32Array;
  /** The box of the ink. */
  left: Float32Array;
  top: Float32Array;
  right: Float32Array;
  bottom: Float32Array;
  /** The pen's position, on the baseline. */
  x: Float32Array;
  y: Float32Array;
  /** How far the glyph moves the pen along its line, without letter spacing. */
  advance: Float32Array;
  /** The em, after all scaling. */
  size: Float32Array;
  /** Index into `Sheet.fonts`. */
  font: Uint16Array;
  /** Clockwise quarter turns of the writing direction: 0 runs right, 1 down, 2 left, 3 up. */
  turn: Uint8Array;
  flags: Uint8Array;
  /** 0xRRGGBB. */
  colour: Uint32Array;
  /** Index into `Sheet.tags`, or -1. */
  tag: Int32Array;
  /** From 0 to 1, where a recogniser read the glyphs. */
  confidence?: Float32Array;
}

export interface Font {
  /** Without the subset prefix; empty from a recogniser. */
  name: string;
  bold: boolean;
  italic: boolean;
  monospace: boolean;
  /** False when a missing or broken Unicode map makes its characters unbelievable. They are then not in `glyphs`. */
  trusted: boolean;
  /** The font is not embedded and the machine has no substitute, so its letters are blank in the page's image. */
  missing?: true;
  /** Who read its glyphs, for lineage: `text-layer`, `hidden-ocr`, `pp-ocr`, `tesseract`. */
  witness: string;
}

/** A shaded rectangle, such as a cell's or a side bar's background. */
export interface Fill extends Box {
  colour: number;
}

/** A raster image, or one vector path that is neither a rule nor a fill. */
export interface Picture extends Box {
  vector: boolean;
}

export interface Link extends Box {
  href: string;
}

/** A block-level element of a tagged PDF. */
export interface Tag {
  /** The standard structure type (`P`, `H2`, `LI`, `TD`, `Figure`), or `Artifact`. */
  role: string;
  /** Index of the enclosing tag, or -1. */
  parent: number;
}

/** A formula that was read from pixels. It takes the place of the recognised glyphs within its box. */
export interface InkFormula extends Box {
  latex: string;
  display: boolean;
  /** From 0 to 1. */
  confidence: number;
}

/** All that layout knows of a page. The text layer and the recognisers both produce one. Lengths are points. */
export interface Sheet {
  width: number;
  height: number;
  /** True when the glyph boxes are a recogniser's estimates, not the typesetter's own. */
  approximate: boolean;
  glyphs: Glyphs;
  fonts: Font[];
  /** Straight horizontal and vertical strokes, each as its thin box. A stroked rectangle gives four. */
  rules: Box[];
  fills: Fill[];
  pictures: Picture[];
  links: Link[];
  /** Only from a recogniser. */
  formulas?: InkFormula[];
  /** In the author's logical order; empty without tags. */
  tags: Tag[];
  /** The bookmarks that point at this page, with levels from 1. */
  outline: { title: string; level: number }[];
  /** Source characters that are not among the glyphs, by reason. */
  excluded: Partial<Record<Exclusion, number>>;
  /** Where text is printed that the glyphs do not give, or give with U+FFFD for a letter: a line or a word each. */
  unread?: Box[];
}

/** Room for `capacity` glyphs, of which none is in use yet. */
export function allocateGlyphs(capacity: number): Glyphs {
  const lengths = (): Float32Array => new Float32Array(capacity);
  return {
    count: 0,
    code: new Uint32Array(capacity),
    left: lengths(),
    top: lengths(),
    right: lengths(),
    bottom: lengths(),
    x: lengths(),
    y: lengths(),
    advance: lengths(),
    size: lengths(),
    font: new Uint16Array(capacity),
    turn: new Uint8Array(capacity),
    flags: new Uint8Array(capacity),
    colour: new Uint32Array(capacity),
    tag: new Int32Array(capacity).fill(-1),
  };
}

export function glyphBox(glyphs: Glyphs, index: number): Box {
  return { left: glyphs.left[index], top: glyphs.top[index], right: glyphs.right[index], bottom: glyphs.bottom[index] };
}
