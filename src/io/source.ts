import type { Box } from "../document/geometry.ts";
import type { Sheet } from "../document/sheet.ts";
import type { Raster } from "../raster/raster.ts";

export interface RenderOptions {
  /** Output pixels for each unit of the page's `width`: dpi / 72 for a PDF, and 1 for an image as it is. */
  scale: number;
  /** Only this part, in fractions of the page. */
  region?: Box;
  /** 3 by default. */
  channels?: 1 | 3;
}

/** One page of an open document, upright after /Rotate or EXIF. */
export interface SourcePage {
  /** From 1. */
  number: number;
  width: number;
  height: number;
  unit: "pt" | "px";
  /** What the PDF says is on the page; undefined for an image. */
  textLayer(): Sheet | undefined;
  /** The page's pixels, on white. */
  render(options: RenderOptions): Promise<Raster>;
  close(): void;
}

export interface SourceDocument {
  format: "pdf" | "png" | "jpeg" | "webp" | "tiff";
  pageCount: number;
  /** Numbered from 1. The caller closes the page. */
  page(number: number): Promise<SourcePage>;
  /** The same PDF without its encryption. Defined only when the file does not open without a password. */
  unlockedCopy?(): Uint8Array;
  close(): void;
}
