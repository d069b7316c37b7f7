import { readFile, stat } from "node:fs/promises";
import { PageloomError } from "../document/errors.ts";
import { type Blocks, openBlocks } from "./file-blocks.ts";
import { checkFileSize, MAX_PAGES } from "./limits.ts";
import type { SourceDocument } from "./source.ts";

export interface OpenOptions {
  /** The user's or the owner's password of a locked PDF. */
  password?: string;
  /** Read and draw a PDF without its annotations. */
  bare?: boolean;
}

/** Readers accept a PDF whose header follows up to a kilobyte of other bytes, so it is tried last. */
const SIGNATURES: [SourceDocument["format"], RegExp][] = [
  ["png", /^\x89PNG\r\n/],
  ["jpeg", /^\xff\xd8\xff/],
  ["webp", /^RIFF.{4}WEBP/s],
  ["tiff", /^(II[*+]\0|MM\0[*+])/],
  ["pdf", /%PDF-/],
];
const HEADER_BYTES = 1029;
const HEIF = /^.{4}ftyp(hei|hev|mif|avif)/s;

/** A larger PDF is read from disk as its pages need it, and not held whole by every worker. */
const MOST_BYTES_IN_MEMORY = 16 * 2 ** 20;

/**
 * Opens a PDF or an image, whose format is known by its content. `bytes` is read in place and only as needed, so it
 * must not change until the document is closed; it may be a view of a `SharedArrayBuffer`.
 */
export async function openSource(bytes: Uint8Array, options: OpenOptions = {}): Promise<SourceDocument> {
  const format = formatOf(bytes);
  if (format === "pdf") return openPdf(bytes, options);
  return checked(await (await import("./images/document.ts")).openImage(bytes, format));
}

/** As `openSource`, for a file on disk. */
export async function openFile(path: string, options: OpenOptions = {}): Promise<SourceDocument> {
  if ((await stat(path)).size > MOST_BYTES_IN_MEMORY) {
    const blocks = openBlocks(path);
    let source: SourceDocument | undefined;
    try {
      source = formatOf(blocks) === "pdf" ? await openPdf(blocks, options) : undefined;
    } finally {
      if (!source) blocks.close();
    }
    if (source) return source;
  }
  return openSource(await readFile(path), options);
}

async function openPdf(blocks: Blocks, { password, bare }: OpenOptions): Promise<SourceDocument> {
  return checked(await (await import("./pdf/document.ts")).openPdf(blocks, password, bare));
}

function checked(source: SourceDocument): SourceDocument {
  if (source.pageCount > 0 && source.pageCount <= MAX_PAGES) return source;
  source.close();
  if (source.pageCount === 0)
    throw new PageloomError("empty-file", "The file has no pages.", { hint: "Export it again." });
  throw new PageloomError("limit-exceeded", `The file has ${source.pageCount} pages; the limit is ${MAX_PAGES}.`, {
    hint: "Split it into smaller files.",
  });
}

function formatOf(file: Blocks): SourceDocument["format"] {
  if (file.length === 0) {
    throw new PageloomError("empty-file", "The file is empty.", { hint: "Download or export it again." });
  }
  checkFileSize(file.length);
  const header = Buffer.from(file.subarray(0, HEADER_BYTES)).toString("latin1");
  const format = SIGNATURES.find(([, signature]) => signature.test(header))?.[0];
  if (format) return format;
  if (HEIF.test(header)) {
    throw new PageloomError("unsupported-format", "HEIC and AVIF photos cannot be read.", {
      hint: "Export it as JPEG.",
    });
  }
  throw new PageloomError("unsupported-format", "The file's content is not PDF, PNG, JPEG, WebP or TIFF.", {
    hint: "Convert it to one of those. If it was downloaded, check that it is not an error page.",
  });
}
