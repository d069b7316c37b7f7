import type { Document } from "./model.ts";

export const DOCUMENT_FORMAT = "pageloom-document";

/** Raised whenever a reader of the earlier version would misread a file. */
export const DOCUMENT_VERSION = 1;

/** A document in its stored form, which `readDocumentJson` reads and `document.schema.json` describes. */
export function toDocumentJson(document: Document): string {
  return `${JSON.stringify({ format: DOCUMENT_FORMAT, version: DOCUMENT_VERSION, ...document })}\n`;
}
