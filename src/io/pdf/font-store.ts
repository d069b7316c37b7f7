import { PdfFont } from "./font.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

/** Beyond this many, the fonts are let go: a file merged from many others would otherwise fill the memory. */
const MAX_HELD_FONTS = 96;

/** A document's fonts. Holding them also stops PDFium from parsing each again for every page. */
export class FontStore {
  readonly #pdfium: Pdfium;
  readonly #document: Pointer;
  readonly #held = new Map<Pointer, { font: PdfFont; holder: Pointer }>();

  constructor(pdfium: Pdfium, document: Pointer) {
    this.#pdfium = pdfium;
    this.#document = document;
  }

  get(handle: Pointer): PdfFont {
    let held = this.#held.get(handle);
    if (!held) {
      const holder = this.#pdfium.api.FPDFPageObj_CreateTextObj(this.#document, handle, 1);
      held = { font: new PdfFont(this.#pdfium, handle), holder };
      this.#held.set(handle, held);
    }
    return held.font;
  }

  /** Call between pages. */
  trim(): void {
    if (this.#held.size > MAX_HELD_FONTS) this.release();
  }

  release(): void {
    for (const { holder } of this.#held.values()) this.#pdfium.api.FPDFPageObj_Destroy(holder);
    this.#held.clear();
  }
}
