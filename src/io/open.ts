import { PageloomError } from "../document/errors.ts";
import { checkFileSize, MAX_PAGES } from "./limits.ts";
import type { SourceDocument } from "./source.ts";

export interface OpenOptions {
  /** The user's or the owner's password of a locked PDF. */
  password?: string;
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

/** The format of a file, by its content. */
export function formatOf(bytes: Uint8Array): SourceDocument["format"] | undefined {
  const header = String.fromCharCode(...bytes.subarray(0, HEADER_BYTES));
  return SIGNATURES.find(([, signature]) => signature.test(header))?.[0];
}

/**
 * Opens a PDF or an image. `bytes` is read in place and only as needed, so it must not change until the document
 * is closed; it may be a view of a `SharedArrayBuffer`.
 */
export async function openSource(bytes: Uint8Array, options: OpenOptions = {}): Promise<SourceDocument> {
  const format = checkedFormat(bytes);
  const source =
    format === "pdf"
      ? await (await import("./pdf/document.ts")).openPdf(bytes, options.password)
      : await (await import("./images/document.ts")).openImage(bytes, format);
  if (source.pageCount <= MAX_PAGES) return source;
  source.close();
  throw new PageloomError("limit-exceeded", `The file has ${source.pageCount} pages; the limit is ${MAX_PAGES}.`, {
    hint: "Split it into smaller files.",
  });
}

function checkedFormat(bytes: Uint8Array): SourceDocument["format"] {
  if (bytes.length === 0) {
    throw new PageloomError("empty-file", "The file is empty.", { hint: "Download or export it again." });
  }
  checkFileSize(bytes.length);
  const format = formatOf(bytes);
  if (format) return format;
  throw new PageloomError("unsupported-format", "The file's content is not PDF, PNG, JPEG, WebP or TIFF.", {
    hint: "Convert it to one of those. If it was downloaded, check that it is not an error page.",
  });
}
