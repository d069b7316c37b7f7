import { holdsPoint } from "../../document/geometry.ts";
import type { Content, Span } from "../../document/model.ts";
import { GlyphFlag, type Glyphs, type Link, type Sheet } from "../../document/sheet.ts";
import { findInlineMaths } from "../maths/inline.ts";
import { joinLatex } from "../maths/vocabulary.ts";
import { logicalOrder, rightToLeftShare, SPACE, withBracketsMended } from "./bidi.ts";
import type { Vocabulary } from "./hyphens.ts";
import { breaksUnmarked, jointOf, lastWord } from "./joints.ts";
import { linesOfWords } from "./lines.ts";
import { across, glyphsOf, type TextLine, type TextWord } from "./text.ts";

const Mark = { bold: 1, italic: 2, code: 4, super: 8, sub: 16, maths: 32 } as const;
/** The marks that a space between two marked words shares with them. */
const SPACE_MARKS = Mark.bold | Mark.italic | Mark.code | Mark.super | Mark.sub;

/** A script is smaller than its line and this far off its baseline, in ems. Small capitals are only smaller. */
const SCRIPT_SIZE = 0.9;
const SUPERSCRIPT_RISE_EM = 0.15;
const SUBSCRIPT_DROP_EM = 0.08;

/** A formula that ends or starts with an operator is part of one that a line's end broke. */
const OPERATOR =
  /[-+=<>]|\\(?:[lg]eq?|neq?|in|to|rightarrow|times|cdot|cup|cap|subset(?:eq)?|approx|equiv|sim|pm)(?![a-z])/.source;
const OPEN_END = new RegExp(`(?:${OPERATOR})$`);
const OPEN_START = new RegExp(`^(?:${OPERATOR})`);

interface Reading {
  /** Helps to tell a broken word from a compound. */
  isKnown?: Vocabulary;
  /** Whether inline formulas are written as LaTeX, as they are by default. */
  maths?: boolean;
}

interface Piece {
  text: string;
  marks: number;
  href: string | undefined;
}

export function scriptOf(glyphs: Glyphs, index: number, line: Pick<TextLine, "baseline" | "size">): Span["script"] {
  if (glyphs.size[index] > SCRIPT_SIZE * line.size) return undefined;
  if (glyphs.flags[index] & (GlyphFlag.vertical | GlyphFlag.slanted)) return undefined;
  const drop = (across(glyphs, index) - line.baseline) / line.size;
  if (drop < -SUPERSCRIPT_RISE_EM) return "super";
  return drop > SUBSCRIPT_DROP_EM ? "sub" : undefined;
}

function marksOf({ glyphs, fonts, approximate }: Sheet, index: number, line: TextLine): number {
  const font = fonts[glyphs.font[index]];
  const script = approximate ? undefined : scriptOf(glyphs, index, line);
  return (
    (font.bold || glyphs.flags[index] & GlyphFlag.fauxBold ? Mark.bold : 0) |
    (font.italic ? Mark.italic : 0) |
    (font.monospace && glyphs.code[index] < 0x2e80 ? Mark.code : 0) |
    (script ? Mark[script] : 0)
  );
}

function hrefOf(glyphs: Glyphs, index: number, links: readonly Link[]): string | undefined {
  const x = (glyphs.left[index] + glyphs.right[index]) / 2;
  const y = (glyphs.top[index] + glyphs.bottom[index]) / 2;
  return links.find((link) => holdsPoint(link, x, y))?.href;
}

/** Gathers text into pieces of equal marks. */
class Pieces {
  readonly all: Piece[] = [];
  /** Whether a space comes before the next text. */
  spaced = false;

  add(text: string, marks: number, href?: string): void {
    const last = this.all.at(-1);
    if (last?.marks === Mark.maths && marks === Mark.maths && (OPEN_END.test(last.text) || OPEN_START.test(text))) {
      last.text = joinLatex([last.text, text]);
    } else if (this.spaced && last && !(last.marks === Mark.maths && /^[.,;:)]/.test(text))) {
      this.spaced = false;
      this.add(" ", last.marks & marks & SPACE_MARKS, last.href === href ? href : undefined);
      this.add(text, marks, href);
    } else if (last && last.marks === marks && last.href === href && marks !== Mark.maths) last.text += text;
    else this.all.push({ text, marks, href });
    this.spaced = false;
  }

  dropLastCharacter(): void {
    const last = this.all[this.all.length - 1];
    if (last.marks === Mark.maths) return;
    last.text = last.text.slice(0, -1);
    if (!last.text) this.all.pop();
  }
}

function isEven(glyphs: Glyphs, { start, end }: TextWord): boolean {
  for (let index = start + 1; index < end; index++) {
    if (glyphs.font[index] !== glyphs.font[start] || glyphs.size[index] !== glyphs.size[start]) return false;
    if ((glyphs.flags[index] ^ glyphs.flags[start]) & GlyphFlag.fauxBold) return false;
  }
  return true;
}

function addLine(pieces: Pieces, sheet: Sheet, line: TextLine, rightToLeft: number, maths: boolean): void {
  const { glyphs } = sheet;
  const { left, top, right, bottom } = line;
  const links = sheet.links.filter(
    (link) => link.top < bottom && link.bottom > top && link.left < right && link.right > left,
  );
  const addGlyph = (index: number): void => {
    if (index === SPACE) pieces.spaced = true;
    else
      pieces.add(String.fromCodePoint(glyphs.code[index]), marksOf(sheet, index, line), hrefOf(glyphs, index, links));
  };
  if (rightToLeft > 0) {
    logicalOrder(glyphs, line, rightToLeft > 0.3).forEach(addGlyph);
    return;
  }
  const formulas = maths ? findInlineMaths(sheet, line, glyphsOf(line.words)).toReversed() : [];
  let position = 0;
  const addPart = (index: number): void => {
    const formula = formulas.at(-1);
    if (!formula || position < formula.start) addGlyph(index);
    else if (position === formula.start) pieces.add(formula.latex, Mark.maths);
    if (++position === formula?.end) formulas.pop();
  };
  for (const word of line.words) {
    const nextFormula = formulas.at(-1)?.start ?? Infinity;
    if (position > 0) pieces.spaced = word.spaced && position <= nextFormula;
    if (position + word.end - word.start <= nextFormula && links.length === 0 && isEven(glyphs, word)) {
      pieces.add(word.text, marksOf(sheet, word.start, line));
      position += word.end - word.start;
    } else for (let index = word.start; index < word.end; index++) addPart(index);
  }
}

function spanOf({ text, marks, href }: Piece): Span {
  const span: Span = { text: text.includes("\u00ad") ? text.replaceAll("\u00ad", "-") : text };
  if (marks & Mark.bold) span.bold = true;
  if (marks & Mark.italic) span.italic = true;
  if (marks & Mark.code) span.code = true;
  if (marks & Mark.maths) span.maths = true;
  if (marks & (Mark.super | Mark.sub)) span.script = marks & Mark.super ? "super" : "sub";
  if (href) span.href = href;
  return span;
}

/** The text of a paragraph's lines as it is read: in logical order, with its marks, and with broken words mended. */
export function spansOf(sheet: Sheet, lines: readonly TextLine[], { isKnown, maths = true }: Reading = {}): Span[] {
  const pieces = new Pieces();
  const rightToLeft = rightToLeftShare(sheet.glyphs, lines);
  let last: string | undefined;
  for (const line of lines) {
    const joint = last === undefined || rightToLeft > 0.3 ? "space" : jointOf(last, line.words[0].text, isKnown);
    if (joint === "mended") pieces.dropLastCharacter();
    pieces.spaced = joint === "space" && !(last && breaksUnmarked(sheet, last, line, isKnown));
    addLine(pieces, sheet, line, rightToLeft, maths);
    last = lastWord(line);
  }
  return (rightToLeft > 0.3 ? withBracketsMended(pieces.all) : pieces.all).map(spanOf);
}

/** What the given words say, in any order, as a table's cell holds it. */
export function contentsOf(sheet: Sheet, words: readonly TextWord[]): Content[] {
  if (words.length === 0) return [];
  return [{ kind: "paragraph", spans: spansOf(sheet, linesOfWords(sheet.glyphs, words)) }];
}
