import type { Box, Size } from "../../document/geometry.ts";
import { allocateGlyphs, GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";

/** The quarter turn that most of the text is written in. */
export function mainTurn(glyphs: Glyphs): number {
  const counts = [0, 0, 0, 0];
  for (let index = 0; index < glyphs.count; index++) {
    if (!(glyphs.flags[index] & GlyphFlag.slanted)) counts[glyphs.turn[index]]++;
  }
  return counts.indexOf(Math.max(...counts));
}

/** Where a box of `page` lies once the page is turned so that text of the given turn is upright. */
export function turnedBox({ left, top, right, bottom }: Box, { width, height }: Size, turn: number): Box {
  if (turn === 0) return { left, top, right, bottom };
  if (turn === 1) return { left: top, top: width - right, right: bottom, bottom: width - left };
  if (turn === 2) return { left: width - right, top: height - bottom, right: width - left, bottom: height - top };
  return { left: height - bottom, top: left, right: height - top, bottom: right };
}

/** The reverse of `turnedBox`, given the turned page. */
export function unturnedBox(box: Box, turnedPage: Size, turn: number): Box {
  return turnedBox(box, turnedPage, (4 - turn) % 4);
}

function quarterTurned(glyphs: Glyphs, width: number): Glyphs {
  const mirrored = (values: Float32Array): Float32Array => values.subarray(0, glyphs.count).map((x) => width - x);
  return Object.assign(allocateGlyphs(0), glyphs, {
    left: glyphs.top,
    top: mirrored(glyphs.right),
    right: glyphs.bottom,
    bottom: mirrored(glyphs.left),
    x: glyphs.y,
    y: mirrored(glyphs.x),
    turn: glyphs.turn.subarray(0, glyphs.count).map((turn) => (turn + 3) % 4),
  });
}

/** The sheet turned so that text of the given turn is upright. Glyphs keep their indices. */
export function turnedSheet(sheet: Sheet, turn: number): Sheet {
  if (turn === 0) return sheet;
  const turned = <B extends Box>(boxes: B[]): B[] => boxes.map((box) => ({ ...box, ...turnedBox(box, sheet, 1) }));
  const once = {
    ...sheet,
    width: sheet.height,
    height: sheet.width,
    glyphs: quarterTurned(sheet.glyphs, sheet.width),
    rules: sheet.rules.map((rule) => turnedBox(rule, sheet, 1)),
    fills: turned(sheet.fills),
    pictures: turned(sheet.pictures),
    links: turned(sheet.links),
  };
  return turnedSheet(once, turn - 1);
}
