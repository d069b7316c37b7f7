import { textOf } from "../../document/blocks.ts";
import type { Page } from "../../document/model.ts";
import { allocateGlyphs, GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { layOut } from "./page.ts";

const FACES = ["plain", "bold", "italic", "mono"] as const;

/** Text whose pen starts at `x` on the baseline `y`. Every character is half an em wide, and an ideograph a whole one. */
export interface Text {
  text: string;
  x: number;
  y: number;
  size?: number;
  face?: (typeof FACES)[number];
  /** Extra room after each character, in ems. */
  tracking?: number;
  /** Quarter turns of the writing direction. */
  turn?: number;
  tag?: number;
}

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A 600 by 800 point sheet with the texts on it, in their order. */
export function sheetWith(texts: readonly Text[], rest: Partial<Sheet> = {}): Sheet {
  const glyphs = allocateGlyphs(texts.reduce((count, { text }) => count + text.length, 0));
  for (const { text, x, y, size = 10, face = "plain", tracking = 0, turn = 0, tag = -1 } of texts) {
    const [dx, dy] = DIRECTIONS[turn];
    let [pen, spaced] = [0, false];
    for (const character of text) {
      const advance = character >= "\u2e80" ? size : size / 2;
      if (character !== " ") {
        const index = glyphs.count++;
        const xs = [x + dx * pen, x + dx * (pen + 0.9 * advance) + dy * 0.7 * size];
        const ys = [y + dy * pen, y + dy * (pen + 0.9 * advance) - dx * 0.7 * size];
        const columns = {
          code: character.codePointAt(0) ?? 0,
          left: Math.min(...xs),
          right: Math.max(...xs),
          top: Math.min(...ys),
          bottom: Math.max(...ys),
          x: xs[0],
          y: ys[0],
          advance,
          size,
          turn,
          tag,
          font: FACES.indexOf(face),
          flags: spaced ? GlyphFlag.spaceBefore : 0,
        };
        for (const name of Object.keys(columns) as (keyof typeof columns)[]) glyphs[name][index] = columns[name];
      }
      spaced = character === " ";
      pen += advance + tracking * size;
    }
  }
  const fonts = FACES.map((name) => ({
    name,
    bold: name === "bold",
    italic: name === "italic",
    monospace: name === "mono",
    trusted: true,
    witness: "text-layer",
  }));
  return {
    width: 600,
    height: 800,
    approximate: false,
    glyphs,
    fonts,
    rules: [],
    fills: [],
    pictures: [],
    links: [],
    tags: [],
    outline: [],
    excluded: {},
    ...rest,
  };
}

/** Lines one under another, 1.2 ems apart. */
export function stack(lines: readonly string[], at: Omit<Text, "text">): Text[] {
  return lines.map((text, n) => ({ ...at, text, y: at.y + 1.2 * (at.size ?? 10) * n }));
}

const FILLER = "river stone under light cloud water green field quiet house".split(" ");

/** A paragraph that opens with `name` and ends with `end`, in lines of `words` five-letter words. */
export function prose(name: string, at: Omit<Text, "text">, { lines = 4, words = 7, end = "done." } = {}): Text[] {
  const rows = Array.from({ length: lines }, (_, n) =>
    Array.from({ length: words }, (_, m) => FILLER[(3 * n + m) % FILLER.length]),
  );
  rows[0][0] = name;
  rows[lines - 1][words - 1] = end;
  return stack(
    rows.map((row) => row.join(" ")),
    at,
  );
}

export function pageWith(texts: readonly Text[], rest: Partial<Sheet> = {}, pageNumber: number = 1): Page {
  return layOut(sheetWith(texts, rest), { pageNumber, lines: false });
}

/** Each block's kind and first word. */
export function outlineOf({ blocks }: Page): string[] {
  return blocks.map((block) => `${block.kind} ${textOf(block).split(/\s/)[0]}`.trim());
}

/** Each block's first word. */
export function openings({ blocks }: Page): string[] {
  return blocks.map((block) => textOf(block).split(/\s/)[0]);
}
