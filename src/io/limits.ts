import { PageloomError } from "../document/errors.ts";
import type { Size } from "../document/geometry.ts";

/** PDFium addresses a file with 32 bits, and Node reads at most 2 GiB at once. */
const MAX_FILE_BYTES = 2 ** 31 - 1;
export const MAX_PAGES = 100_000;
/** A 200-megapixel phone photo fits, as does an A1 sheet at 450 dpi. */
const MAX_PIXELS = 210_000_000;
/** PDFium shrinks such an image as it decodes it, so only time bounds it. An A0 plan scanned at 600 dpi fits. */
const MAX_EMBEDDED_PIXELS = 1_000_000_000;
/** PDFium leaves any deeper form empty. */
const MAX_FORM_DEPTH = 40;

export function checkFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new PageloomError("limit-exceeded", "The file is larger than the limit of 2 GiB.", {
    hint: "Split it into smaller files.",
  });
}

export function checkPixels({ width, height }: Size): void {
  if (width * height <= MAX_PIXELS) return;
  throw new PageloomError(
    "limit-exceeded",
    `The page is ${width} by ${height} pixels; the limit is ${MAX_PIXELS / 1e6} megapixels.`,
    { hint: "Use a lower resolution." },
  );
}

export function checkEmbeddedPixels({ width, height }: Size): void {
  if (width * height <= MAX_EMBEDDED_PIXELS) return;
  throw new PageloomError(
    "limit-exceeded",
    `An image on the page is ${width} by ${height} pixels; the limit is ${MAX_EMBEDDED_PIXELS / 1e6} megapixels.`,
    { hint: "Export the PDF again with its images at a lower resolution." },
  );
}

export function checkFormDepth(depth: number): void {
  if (depth <= MAX_FORM_DEPTH) return;
  throw new PageloomError("limit-exceeded", `The page's form objects are nested more than ${MAX_FORM_DEPTH} deep.`, {
    hint: "Flatten the PDF, or export it again.",
  });
}

export function checkPageNumber(number: number, pageCount: number): void {
  if (Number.isInteger(number) && number >= 1 && number <= pageCount) return;
  throw new PageloomError("usage", `There is no page ${number}: the last page is ${pageCount}.`);
}
