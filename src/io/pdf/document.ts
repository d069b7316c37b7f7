import { PageloomError } from "../../document/errors.ts";
import type { Sheet } from "../../document/sheet.ts";
import { checkPageNumber } from "../limits.ts";
import type { SourceDocument, SourcePage } from "../source.ts";
import { loadPage, type PdfPage } from "./page.ts";
import { loadPdfium, type Pdfium, type Pointer } from "./pdfium.ts";
import { renderPage } from "./render.ts";
import { readTextLayer } from "./text-layer.ts";

/** The bytes of each open file, by the address of its `FPDF_FILEACCESS`. */
const files = new Map<Pointer, Uint8Array>();
let readBlock: Pointer | undefined;

const LoadError = { password: 4, security: 5 } as const;

export async function openPdf(bytes: Uint8Array, password = ""): Promise<SourceDocument> {
  const pdfium = await loadPdfium();
  const file = lendFile(pdfium, bytes);
  const handle = pdfium.withString(password, (string) => pdfium.api.FPDF_LoadCustomDocument(file, string));
  if (!handle) {
    releaseFile(pdfium, file);
    throw loadError(pdfium.api.FPDF_GetLastError(), password);
  }
  const document = new PdfDocument(pdfium, handle, file);
  if (document.pageCount > 0) return document;
  document.close();
  throw new PageloomError("empty-file", "The PDF has no pages.", { hint: "Export it again." });
}

class PdfDocument implements SourceDocument {
  readonly format = "pdf";
  readonly pageCount: number;
  readonly #pdfium: Pdfium;
  readonly #handle: Pointer;
  readonly #file: Pointer;
  readonly #openPages = new Set<SourcePage>();
  #closed = false;

  constructor(pdfium: Pdfium, handle: Pointer, file: Pointer) {
    this.#pdfium = pdfium;
    this.#handle = handle;
    this.#file = file;
    this.pageCount = pdfium.api.FPDF_GetPageCount(handle);
  }

  async page(number: number): Promise<SourcePage> {
    if (this.#closed) throw new PageloomError("internal", "The document is closed.");
    checkPageNumber(number, this.pageCount);
    const loaded = loadPage(this.#pdfium, this.#handle, number);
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
        if (this.#openPages.delete(page)) this.#pdfium.api.FPDF_ClosePage(loaded.handle);
      },
    };
    this.#openPages.add(page);
    return page;
  }

  close(): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const page of this.#openPages) page.close();
    this.#pdfium.api.FPDF_CloseDocument(this.#handle);
    releaseFile(this.#pdfium, this.#file);
  }
}

/** An `FPDF_FILEACCESS` through which PDFium reads only the blocks it needs, so that opening copies nothing. */
function lendFile(pdfium: Pdfium, bytes: Uint8Array): Pointer {
  readBlock ??= pdfium.callback((file, position, buffer, length) => {
    const block = files.get(file)?.subarray(position, position + length);
    if (block?.length !== length) return 0;
    pdfium.bytes.set(block, buffer);
    return 1;
  }, "iiiii");
  const file = pdfium.allocate(12);
  pdfium.ints.set([bytes.length, readBlock, file], file >> 2);
  files.set(file, bytes);
  return file;
}

function releaseFile(pdfium: Pdfium, file: Pointer): void {
  files.delete(file);
  pdfium.api.free(file);
}

function loadError(code: number, password: string): PageloomError {
  if (code === LoadError.password) {
    const message = password ? "The password does not open the PDF." : "The PDF is locked with a password.";
    return new PageloomError("password-needed", message, { hint: "Give its password with --password." });
  }
  if (code === LoadError.security) {
    return new PageloomError("unsupported-format", "The PDF is locked with a certificate or rights management.", {
      hint: "Save an unlocked copy from the program that can open it.",
    });
  }
  return new PageloomError("corrupt-file", "The PDF is damaged or incomplete.", {
    hint: "Download or export it again.",
  });
}
