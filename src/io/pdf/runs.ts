import type { Character, PdfFont } from "./font.ts";
import type { FontStore } from "./font-store.ts";
import { characterArrays, KERNING } from "./internals.ts";
import type { Matrix } from "./matrix.ts";
import { colourOf, matrixOf, type PageObject } from "./objects.ts";
import type { Pdfium } from "./pdfium.ts";

/** One text object: characters along a line, in one font and colour. */
export interface Run {
  object: PageObject;
  font: PdfFont;
  /** From text space to the sheet. */
  matrix: Matrix;
  /** In text space. */
  fontSize: number;
  characters: Character[];
  /** Each character's distance along the line, in text space. */
  pens: number[];
  /** Undefined when the text is neither filled nor stroked. */
  colour: number | undefined;
  /** Filled and stroked in one colour, which is how a font with no bold is made to look bold. */
  thickened: boolean;
}

/** Text rendering modes 4 to 7 repeat these four, and also clip what is painted next. */
const Mode = { fill: 0, stroke: 1, both: 2, neither: 3, clipOnly: 7 } as const;

export function readRun(pdfium: Pdfium, object: PageObject, fonts: FontStore): Run {
  const { api, scratch } = pdfium;
  const { handle } = object;
  const font = fonts.get(api.FPDFTextObj_GetFont(handle));
  api.FPDFTextObj_GetFontSize(handle, scratch);
  const fontSize = pdfium.float();
  const { count, codes, positions } = characterArrays(pdfium, handle);
  const characters: Character[] = [];
  const pens: number[] = [];
  for (let n = 0; n < count; n++) {
    // Learning a character can make the memory grow, so the views are fetched afresh.
    const code = pdfium.ints[codes + n];
    if (code === KERNING) continue;
    pens.push(n === 0 ? 0 : pdfium.floats[positions + n - 1]);
    characters.push(font.character(code));
  }
  const mode = api.FPDFTextObj_GetTextRenderMode(handle) & 3;
  const fill = mode === Mode.fill || mode === Mode.both ? colourOf(pdfium, handle, "fill") : undefined;
  const stroke = mode === Mode.stroke || mode === Mode.both ? colourOf(pdfium, handle, "stroke") : undefined;
  const thickened = fill !== undefined && fill === stroke;
  return {
    object,
    font,
    matrix: matrixOf(pdfium, object),
    fontSize,
    characters,
    pens,
    colour: stroke ?? fill,
    thickened,
  };
}

/** Whether the run is a stencil for what is painted next, as gradient-filled titles are. */
export function isStencil({ api }: Pdfium, run: Run): boolean {
  return api.FPDFTextObj_GetTextRenderMode(run.object.handle) === Mode.clipOnly;
}
