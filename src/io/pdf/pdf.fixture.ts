import { PDFDocument, PDFName, type PDFPage } from "pdf-lib";
import { GlyphFlag, type Sheet } from "../../document/sheet.ts";
import { openSource } from "../open.ts";

type Dictionary = Record<string, unknown>;

export interface PdfOptions {
  /** More fonts, beside `F` (Helvetica), `B` (its bold) and `S` (Symbol). */
  fonts?: Record<string, FontSpec>;
  /** More entries for each page's dictionary and for its resources. A string is a name. */
  page?: Dictionary;
  resources?: Dictionary;
  /** For anything else, once the pages are there. */
  finish?(document: PDFDocument, pages: PDFPage[]): void;
}

export interface FontSpec extends Dictionary {
  /** A /ToUnicode map: what each one-byte code is said to be. */
  toUnicode?: Record<number, string>;
}

function toUnicodeMap(entries: Record<number, string>): string {
  const pairs = Object.entries(entries).map(
    ([code, text]) =>
      `<${Buffer.of(Number(code)).toString("hex")}> <${Buffer.from(text, "utf16le").swap16().toString("hex")}>`,
  );
  return `begincmap 1 begincodespacerange <00> <ff> endcodespacerange ${pairs.length} beginbfchar\n${pairs.join("\n")}\nendbfchar endcmap`;
}

/** A 600 by 800 point page for each content stream. `/Grey Do` draws a plain opaque image. */
export async function pdfOf(contents: string | string[], options: PdfOptions = {}): Promise<Uint8Array> {
  const document = await PDFDocument.create();
  const { context } = document;
  const stream = (text: string, dictionary = {}) =>
    context.register(context.stream(Buffer.from(text, "latin1"), dictionary));
  const specs = {
    F: {},
    B: { BaseFont: "Helvetica-Bold" },
    S: { BaseFont: "Symbol", Encoding: undefined },
    ...options.fonts,
  };
  const fonts = Object.entries<FontSpec>(specs).map(([name, { toUnicode, ...entries }]) => {
    const font = { Type: "Font", Subtype: "Type1", BaseFont: "Helvetica", Encoding: "WinAnsiEncoding", ...entries };
    return [name, context.register(context.obj({ ...font, ToUnicode: toUnicode && stream(toUnicodeMap(toUnicode)) }))];
  });
  const image = { Subtype: "Image", Width: 1, Height: 1, ColorSpace: "DeviceGray", BitsPerComponent: 8 };
  const resources = { Font: Object.fromEntries(fonts), XObject: { Grey: stream("\xe0", image) }, ...options.resources };
  const pages = [contents].flat().map((content) => {
    const page = document.addPage([600, 800]);
    const entries = { Contents: stream(content), Resources: resources, ...options.page };
    for (const [key, value] of Object.entries(entries)) page.node.set(PDFName.of(key), context.obj(value as never));
    return page;
  });
  options.finish?.(document, pages);
  return document.save({ addDefaultPage: false });
}

/** Operators that show `text` with its baseline `y` points from the top of the page. `state` goes before it. */
export function show(text: string, x: number, y: number, { font = "F", size = 10, state = "" } = {}): string {
  return `q BT /${font} ${size} Tf ${state} ${x} ${800 - y} Td (${text.replace(/[()\\\r]/g, "\\$&")}) Tj ET Q\n`;
}

/** Lines of text, 12 points apart. */
export function showLines(lines: readonly string[], x: number, y: number, style = {}): string {
  return lines.map((line, n) => show(line, x, y + 12 * n, style)).join("");
}

/** The path of a rectangle, from the top left of the page. */
export function rectangle(left: number, top: number, right: number, bottom: number): string {
  return `${left} ${800 - bottom} ${right - left} ${bottom - top} re`;
}

export const SCAN = "q 600 0 0 800 0 0 cm /Grey Do Q\n";

export async function sheetOf(content: string, options?: PdfOptions): Promise<Sheet> {
  const source = await openSource(await pdfOf(content, options));
  const sheet = (await source.page(1)).textLayer() as Sheet;
  source.close();
  return sheet;
}

/** The glyphs in their stored order, with a space wherever the source has one. */
export function glyphText({ glyphs }: Sheet): string {
  const each = (code: number, n: number) =>
    (glyphs.flags[n] & GlyphFlag.spaceBefore ? " " : "") + String.fromCodePoint(code);
  return Array.from(glyphs.code.subarray(0, glyphs.count), each).join("").trim();
}
