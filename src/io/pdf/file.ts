import { PageloomError } from "../../document/errors.ts";
import type { Sheet } from "../../document/sheet.ts";
import type { Blocks } from "../file-blocks.ts";
import { FontStore } from "./font-store.ts";
import { readOutline } from "./outline.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

/** Each open file, by the address of its `FPDF_FILEACCESS`. */
const files = new Map<Pointer, PdfFile>();
let readBlock: Pointer | undefined;

const REMOVE_SECURITY = 4;
const LoadError = { password: 4, security: 5 } as const;

/** A PDF as PDFium holds it, with what its pages share. PDFium reads only the blocks it needs: opening copies nothing. */
export class PdfFile {
  readonly pdfium: Pdfium;
  readonly handle: Pointer;
  readonly fonts: FontStore;
  /** Whether it needed a password. */
  readonly locked: boolean;
  /** How much PDFium has read for pages, most of which it keeps until the file is closed. */
  bytesRead = 0;
  readonly #bytes: Blocks;
  readonly #access: Pointer;
  #outline: Map<number, Sheet["outline"]> | undefined;
  #form: { info: Pointer; handle: Pointer } | undefined;

  constructor(pdfium: Pdfium, bytes: Blocks, password: string) {
    readBlock ??= pdfium.callback((access, ...block) => Number(files.get(access)?.read(...(block as Block))), "iiiii");
    this.pdfium = pdfium;
    this.#bytes = bytes;
    this.#access = pdfium.allocate(12);
    pdfium.ints.set([bytes.length, readBlock, this.#access], this.#access >> 2);
    files.set(this.#access, this);
    // One password is given for many files, so those that need none must open whatever it is.
    const load = (key: string): Pointer =>
      pdfium.withString(key, (string) => pdfium.api.FPDF_LoadCustomDocument(this.#access, string));
    this.handle = load("");
    this.locked = !this.handle && pdfium.api.FPDF_GetLastError() === LoadError.password;
    if (this.locked) this.handle = load(password);
    this.fonts = new FontStore(pdfium, this.handle);
    this.bytesRead = 0;
    if (this.handle) return;
    const error = loadError(pdfium.api.FPDF_GetLastError(), password);
    this.close();
    throw error;
  }

  get outline(): Map<number, Sheet["outline"]> {
    this.#outline ??= readOutline(this.pdfium, this.handle);
    return this.#outline;
  }

  /** The `FPDF_FORMHANDLE` through which fields are read. This build of PDFium runs no scripts. */
  get form(): Pointer {
    if (!this.#form) {
      const info = this.pdfium.api.PDFiumExt_OpenFormFillInfo();
      this.#form = { info, handle: this.pdfium.api.PDFiumExt_InitFormFillEnvironment(this.handle, info) };
    }
    return this.#form.handle;
  }

  /** Copies a block of the file into PDFium's memory, and says whether all of it was there. */
  read(position: number, buffer: Pointer, length: number): boolean {
    const block = this.#bytes.subarray(position, position + length);
    this.pdfium.bytes.set(block, buffer);
    this.bytesRead += length;
    return block.length === length;
  }

  unlockedCopy(): Uint8Array {
    const { pdfium } = this;
    const { api } = pdfium;
    const writer = api.PDFiumExt_OpenFileWriter();
    try {
      if (!api.FPDF_SaveAsCopy(this.handle, writer, REMOVE_SECURITY)) throw loadError(0, "");
      const length = api.PDFiumExt_GetFileWriterSize(writer);
      return pdfium.blob((buffer, bytes) => {
        if (bytes >= length) api.PDFiumExt_GetFileWriterData(writer, buffer, length);
        return length;
      });
    } finally {
      api.PDFiumExt_CloseFileWriter(writer);
    }
  }

  close(): void {
    const { api } = this.pdfium;
    this.fonts.release();
    if (this.#form) {
      api.PDFiumExt_ExitFormFillEnvironment(this.#form.handle);
      api.PDFiumExt_CloseFormFillInfo(this.#form.info);
    }
    api.FPDF_CloseDocument(this.handle);
    files.delete(this.#access);
    api.free(this.#access);
  }
}

type Block = Parameters<PdfFile["read"]>;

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
