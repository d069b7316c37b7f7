import { type Box, boxAround, grown, holdsCentre, scaled } from "../../../document/geometry.ts";
import { glyphBox, type Sheet } from "../../../document/sheet.ts";
import { type Component, componentsOf, maskOf } from "../../../raster/components.ts";
import { darkerThan } from "../../../raster/ink.ts";
import { cropped, pixelBox } from "../../../raster/pixels.ts";
import type { Raster } from "../../../raster/raster.ts";
import { isUnspaced } from "../../layout/characters.ts";
import { glyphsOf, type TextWord } from "../../layout/text.ts";
import { type InkSymbol, inkIn, inkLevel, symbolsOfInk } from "./read.ts";

/** Ideographs that a recogniser writes for signs. */
const SIGN_LIKE = "一二三十土士丁人入〇口ー";

/** A connected piece of a page's ink, with its box in the sheet's points. */
export interface Blot extends Box {
  ink: Component;
}

/** The ink of a recognised page, and the signs in any part of it. */
export class PageInk {
  readonly blots: Blot[];
  readonly #level: number;

  constructor(
    readonly sheet: Sheet,
    readonly image: Raster,
    readonly pixelsPerPoint: number,
  ) {
    this.#level = inkLevel(image);
    this.blots = componentsOf(darkerThan(image, this.#level)).map((ink) => {
      const { left, top, right, bottom } = scaled(ink, 1 / pixelsPerPoint);
      return { left, top, right, bottom, ink };
    });
  }

  /**
   * The signs in some blots whose em is about `size`, in points. With `exact`, that em is taken as known. Ideographs
   * among `words` are taken from the recogniser, since the classifier does not know them.
   */
  symbolsOf(blots: readonly Blot[], words: readonly TextWord[], size: number, exact: boolean): InkSymbol[] {
    const ideographs = this.#ideographsOf(words);
    const own = blots
      .filter((blot) => !ideographs.some((ideograph) => holdsCentre(ideograph, blot)))
      .map(({ ink }) => ink);
    if (own.length === 0) return [];
    const box = pixelBox(grown(boxAround(own), 2), this.image);
    const crop = cropped(this.image, box);
    const wanted = maskOf(own, box).data;
    // Ink that only passes through the box, such as the tails of the line above, is painted out.
    const data = crop.data.map((level, at) => (level < this.#level && !wanted[at] ? 255 : level));
    const em = size * this.pixelsPerPoint;
    const [pieces, zoom] = inkIn({ ...crop, data }, em, this.#level);
    const unit = 1 / (zoom * this.pixelsPerPoint);
    const [x, y] = [box.left * zoom, box.top * zoom];
    const { glyphs } = this.sheet;
    const hints = glyphsOf(words).map((index) => {
      const { left, top, right, bottom } = scaled(glyphBox(glyphs, index), 1 / unit);
      return {
        left: left - x,
        top: top - y,
        right: right - x,
        bottom: bottom - y,
        text: String.fromCodePoint(glyphs.code[index]),
      };
    });
    const read = symbolsOfInk(pieces, exact ? em * zoom : undefined, hints).map((symbol) => ({
      ...symbol,
      left: (symbol.left + x) * unit,
      top: (symbol.top + y) * unit,
      right: (symbol.right + x) * unit,
      bottom: (symbol.bottom + y) * unit,
      baseline: (symbol.baseline + y) * unit,
      size: symbol.size * unit,
    }));
    const main = Math.max(0, ...read.map((symbol) => symbol.size));
    return [...read, ...ideographs.map((symbol) => ({ ...symbol, size: main || symbol.size }))].sort(
      (a, b) => a.left - b.left,
    );
  }

  #ideographsOf(words: readonly TextWord[]): InkSymbol[] {
    const { glyphs } = this.sheet;
    return glyphsOf(words)
      .filter(
        (index) =>
          isUnspaced(glyphs.code[index]) &&
          glyphs.code[index] < 0xff00 &&
          glyphs.code[index] > 0x3040 &&
          !SIGN_LIKE.includes(String.fromCodePoint(glyphs.code[index])) &&
          (glyphs.confidence?.[index] ?? 1) > 0.9,
      )
      .map((index) => {
        const [box, size] = [glyphBox(glyphs, index), glyphs.size[index]];
        const baseline = (box.top + box.bottom) / 2 + 0.33 * size;
        return { ...box, text: String.fromCodePoint(glyphs.code[index]), face: "roman", size, baseline, sureness: 1 };
      });
  }
}
