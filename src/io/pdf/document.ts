import { PageloomError } from "../../document/errors.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { Blocks } from "../file-blocks.ts";
import { checkPageNumber } from "../limits.ts";
import type { SourceDocument, SourcePage } from "../source.ts";
import { hideAnnotations } from "./bare.ts";
import { PdfFile } from "./file.ts";
import { checkObjects } from "./objects.ts";
import { loadPage, type PdfPage } from "./page.ts";
import { loadPdfium } from "./pdfium.ts";
import { renderPage } from "./render.ts";
import { readTextLayer } from "./text-layer.ts";

/** PDFium keeps every image that it has read, so a long scan is opened afresh each time it has read this much. */
const MOST_BYTES_HELD = 64 * 2 ** 20;

export async function openPdf(blocks: Blocks, password = "", bare = false): Promise<SourceDocument> {
  const pdfium = await loadPdfium();
  return new PdfDocument(blocks, () => new PdfFile(pdfium, blocks, password), bare);
}

class PdfDocument implements SourceDocument {
  readonly format = "pdf";
  readonly pageCount: number;
  readonly unlockedCopy?: () => Uint8Array;
  readonly #blocks: Blocks;
  readonly #open: () => PdfFile;
  readonly #bare: boolean;
  readonly #openPages = new Set<SourcePage>();
  #file: PdfFile | undefined;

  constructor(blocks: Blocks, open: () => PdfFile, bare: boolean) {
    this.#blocks = blocks;
    this.#open = open;
    this.#bare = bare;
    this.#file = open();
    this.pageCount = this.#file.pdfium.api.FPDF_GetPageCount(this.#file.handle);
    if (this.#file.locked) this.unlockedCopy = () => this.#lightFile().unlockedCopy();
  }

  async page(number: number): Promise<SourcePage> {
    checkPageNumber(number, this.pageCount);
    const loaded = loadPage(this.#lightFile(), number);
    try {
      checkObjects(loaded);
    } catch (error) {
      loaded.pdfium.api.FPDF_ClosePage(loaded.handle);
      throw error;
    }
    if (this.#bare) hideAnnotations(loaded);
    const whileOpen = (): PdfPage => {
      if (this.#openPages.has(page)) return loaded;
      throw new PageloomError("internal", `Page ${number} is closed.`);
    };
    let sheet: Sheet | undefined;
    const page: SourcePage = {
      number,
      width: loaded.width,
      height: loaded.height,
      unit: "pt",
      textLayer: () => (sheet ??= readTextLayer(whileOpen())),
      render: async (options) => renderPage(whileOpen(), options),
      close: () => {
        if (this.#openPages.delete(page)) loaded.pdfium.api.FPDF_ClosePage(loaded.handle);
      },
    };
    this.#openPages.add(page);
    return page;
  }

  close(): void {
    for (const page of this.#openPages) page.close();
    this.#file?.close();
    this.#file = undefined;
    this.#blocks.close?.();
  }

  #lightFile(): PdfFile {
    if (!this.#file) throw new PageloomError("internal", "The document is closed.");
    if (this.#file.bytesRead > MOST_BYTES_HELD && this.#openPages.size === 0) {
      const heavy = this.#file;
      this.#file = this.#open();
      heavy.close();
    }
    return this.#file;
  }
}
