import { truncateSync } from "node:fs";
import { crc32 } from "node:zlib";
import { type PDFContext, type PDFDict, PDFDocument, PDFName, PDFNumber, type PDFRef } from "pdf-lib";
import sharp from "sharp";
import { pdfOf, SCAN, show } from "../../src/io/pdf/pdf.fixture.ts";
import { put } from "./pages.ts";

/** A PDF whose page tree names one page ten times at each level. */
async function pdfOfPages(levels: number): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  let { ref } = document.addPage();
  for (let level = 1; level <= levels; level++) {
    const node = { Type: "Pages", Kids: Array(10).fill(ref), Count: 10 ** level };
    ref = document.context.register(document.context.obj(node));
  }
  const root = document.catalog.Pages();
  root.set(PDFName.of("Kids"), document.context.obj([ref]));
  root.set(PDFName.of("Count"), PDFNumber.of(10 ** levels));
  return document.save();
}

/** A page with one object in its resources, under the name that `SCAN` draws. */
function pdfDrawing(make: (context: PDFContext, resources: PDFDict) => PDFRef): Promise<Uint8Array> {
  return pdfOf(SCAN, {
    finish: ({ context }, [{ node }]) =>
      node.setXObject(PDFName.of("Grey"), make(context, node.normalizedEntries().Resources)),
  });
}

function pdfOfForms(depth: number): Promise<Uint8Array> {
  return pdfDrawing((context, resources) => {
    const form = (content: string, Resources: object): PDFRef =>
      context.register(context.stream(content, { Subtype: "Form", BBox: [0, 0, 600, 800], Resources } as never));
    let inner = form(show("Deep", 72, 72), resources);
    for (let level = 1; level < depth; level++) inner = form("/Inner Do", { XObject: { Inner: inner } });
    return inner;
  });
}

function pdfOfImage(side: number): Promise<Uint8Array> {
  const image = { Subtype: "Image", Width: side, Height: side, ColorSpace: "DeviceGray", BitsPerComponent: 1 };
  return pdfDrawing((context) => context.register(context.flateStream("", image)));
}

/** A PNG that declares a size and holds one pixel, so that only a refusal from its header can name the size. */
async function pngOfSide(side: number): Promise<Buffer> {
  const png = await sharp({ create: { width: 1, height: 1, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  png.writeUInt32BE(side, 16);
  png.writeUInt32BE(side, 20);
  png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
  return png;
}

/** Writes a document past each limit into a folder, and gives each one's path with the words that must refuse it. */
export async function outsizeDocuments(folder: string): Promise<[path: string, refusal: RegExp][]> {
  const sparse = put(folder, "bytes.pdf", "%PDF-1.7\n");
  truncateSync(sparse, 2 ** 31);
  return [
    [sparse, /larger than (the limit of 2 GiB|200 MB)/],
    [put(folder, "pages.pdf", await pdfOfPages(6)), /1000000 pages; the limit is 100000/],
    [put(folder, "forms.pdf", await pdfOfForms(41)), /nested more than 40 deep/],
    [put(folder, "image.pdf", await pdfOfImage(60_000)), /60000 by 60000 pixels; the limit is 1000 megapixels/],
    [put(folder, "pixels.png", await pngOfSide(50_000)), /50000 by 50000 pixels; the limit is 210 megapixels/],
  ];
}

/** Markdown past each limit, with the words that must refuse it. */
export const OUTSIZE_MARKDOWN: Record<string, [markdown: string, refusal: RegExp]> = {
  cells: [`<table>${"<tr><td colspan=1000>a<td colspan=1000>b".repeat(501)}</table>`, /the limit is 1000000 cells/],
  nesting: ["<div>".repeat(25_000), /nested more than 20000 deep/],
};
