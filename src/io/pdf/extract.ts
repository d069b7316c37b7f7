import { loadPdfium, type Pdfium, type Pointer } from "./pdfium.ts";

/** For each range, such as `3` or `2-4`, a PDF of those pages. The same pages always give the same bytes. */
export async function extractPages(bytes: Uint8Array, ranges: readonly string[]): Promise<Uint8Array[]> {
  const pdfium = await loadPdfium();
  const { api } = pdfium;
  return pdfium.withBuffer(bytes.length, (buffer) => {
    pdfium.bytes.set(bytes, buffer);
    const source = api.FPDF_LoadMemDocument(buffer, bytes.length, 0);
    const files = ranges.map((range) => {
      const target = api.FPDF_CreateNewDocument();
      pdfium.withString(range, (pages) => api.FPDF_ImportPages(target, source, pages, 0));
      const file = saved(pdfium, target);
      api.FPDF_CloseDocument(target);
      return withoutTimestamps(file);
    });
    api.FPDF_CloseDocument(source);
    return files;
  });
}

function saved(pdfium: Pdfium, document: Pointer): Buffer {
  const { api } = pdfium;
  const writer = api.PDFiumExt_OpenFileWriter();
  api.FPDF_SaveAsCopy(document, writer, 0);
  const length = api.PDFiumExt_GetFileWriterSize(writer);
  const file = pdfium.withBuffer(length, (buffer) => {
    api.PDFiumExt_GetFileWriterData(writer, buffer, length);
    return Buffer.from(pdfium.bytes.subarray(buffer, buffer + length));
  });
  api.PDFiumExt_CloseFileWriter(writer);
  return file;
}

/** PDFium writes the time and a random file id. Spaces in their place leave every offset as it was. */
function withoutTimestamps(file: Buffer): Buffer {
  for (const [opening, closing, at] of [
    ["/CreationDate(", ")", file.indexOf("/CreationDate(")],
    ["/ID[", "]", file.lastIndexOf("/ID[")],
  ] as const) {
    if (at >= 0) file.fill(" ", at, file.indexOf(closing, at + opening.length) + 1);
  }
  return file;
}
