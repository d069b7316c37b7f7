import { type Box, boxAround } from "../../document/geometry.ts";
import { checkEmbeddedPixels, checkFormDepth } from "../limits.ts";
import { MarkReader, type Marks, UNMARKED } from "./marks.ts";
import { compose, type Matrix, scratchMatrix } from "./matrix.ts";
import type { PdfPage } from "./page.ts";
import { readSubpaths } from "./paths.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

export const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 } as const;

/** Something that a page draws. */
export interface PageObject {
  handle: Pointer;
  type: number;
  /** Its place in the order of painting. */
  order: number;
  /** From the space of the page or form that holds it to the sheet. */
  outer: Matrix;
  /** The part of the sheet where it can show. */
  clip: Box;
  marks: Marks;
}

type Setting = Pick<PageObject, "outer" | "clip" | "marks">;

/** A page's objects in the order of painting, with each form replaced by what is in it. */
export function readObjects({ pdfium, handle, toSheet, width, height }: PdfPage): PageObject[] {
  const { api, scratch } = pdfium;
  const objects: PageObject[] = [];
  const markReader = new MarkReader(pdfium);
  const clipBoxes = new Map<Pointer, Box>();
  const visit = (object: Pointer, { outer, clip: outerClip, marks: outerMarks }: Setting): void => {
    const type = api.FPDFPageObj_GetType(object);
    const clip = clipOf(pdfium, object, outer, outerClip, clipBoxes);
    const marked = type === ObjectType.text || type === ObjectType.form;
    const marks = marked ? markReader.marksOf(object, outerMarks) : outerMarks;
    if (type !== ObjectType.form) {
      objects.push({ handle: object, type, order: objects.length, outer, clip, marks });
      return;
    }
    api.FPDFPageObj_GetMatrix(object, scratch);
    const inner = { outer: compose(scratchMatrix(pdfium), outer), clip, marks };
    const count = api.FPDFFormObj_CountObjects(object);
    for (let n = 0; n < count; n++) visit(api.FPDFFormObj_GetObject(object, n), inner);
  };
  const page = { outer: toSheet, clip: { left: 0, top: 0, right: width, bottom: height }, marks: UNMARKED };
  const count = api.FPDFPage_CountObjects(handle);
  for (let n = 0; n < count; n++) visit(api.FPDFPage_GetObject(handle, n), page);
  return objects;
}

/** Refuses a page that PDFium would take minutes to draw, or would leave part of without saying so. */
export function checkObjects({ pdfium, handle }: PdfPage): void {
  const { api, scratch } = pdfium;
  const check = (object: Pointer, depth: number): void => {
    const type = api.FPDFPageObj_GetType(object);
    if (type === ObjectType.image && api.FPDFImageObj_GetImagePixelSize(object, scratch, scratch + 4))
      checkEmbeddedPixels({ width: pdfium.int(0), height: pdfium.int(1) });
    if (type !== ObjectType.form) return;
    checkFormDepth(depth);
    for (let n = api.FPDFFormObj_CountObjects(object) - 1; n >= 0; n--)
      check(api.FPDFFormObj_GetObject(object, n), depth + 1);
  };
  for (let n = api.FPDFPage_CountObjects(handle) - 1; n >= 0; n--) check(api.FPDFPage_GetObject(handle, n), 1);
}

/** From the object's own space to the sheet. */
export function matrixOf(pdfium: Pdfium, { handle, outer }: PageObject): Matrix {
  pdfium.api.FPDFPageObj_GetMatrix(handle, pdfium.scratch);
  return compose(scratchMatrix(pdfium), outer);
}

/** The object's fill or stroke as 0xRRGGBB, or undefined when it is wholly transparent. */
export function colourOf(pdfium: Pdfium, object: Pointer, part: "fill" | "stroke"): number | undefined {
  const { api, scratch } = pdfium;
  const read = part === "fill" ? api.FPDFPageObj_GetFillColor : api.FPDFPageObj_GetStrokeColor;
  if (!read(object, scratch, scratch + 4, scratch + 8, scratch + 12)) return 0;
  const { ints } = pdfium;
  const at = scratch >> 2;
  return ints[at + 3] === 0 ? undefined : (ints[at] << 16) | (ints[at + 1] << 8) | ints[at + 2];
}

/** What two boxes share; inside out when they do not meet. */
export function intersection(a: Box, b: Box): Box {
  return {
    left: Math.max(a.left, b.left),
    top: Math.max(a.top, b.top),
    right: Math.min(a.right, b.right),
    bottom: Math.min(a.bottom, b.bottom),
  };
}

/** Many objects share a clipping path, so `known` keeps the box of each by the address of its first point. */
function clipOf(pdfium: Pdfium, object: Pointer, outer: Matrix, within: Box, known: Map<Pointer, Box>): Box {
  const { api } = pdfium;
  const paths = api.FPDFPageObj_GetClipPath(object);
  let clip = within;
  for (let path = api.FPDFClipPath_CountPaths(paths) - 1; path >= 0; path--) {
    const first = api.FPDFClipPath_GetPathSegment(paths, path, 0);
    let box = known.get(first);
    if (!box) {
      const count = api.FPDFClipPath_CountPathSegments(paths, path);
      const subpaths = readSubpaths(pdfium, count, (n) => api.FPDFClipPath_GetPathSegment(paths, path, n), outer);
      box = boxAround(subpaths.map((subpath) => subpath.box));
      known.set(first, box);
    }
    clip = intersection(clip, box);
  }
  return clip;
}
