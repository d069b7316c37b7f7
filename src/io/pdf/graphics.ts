import { heightOf, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { compose, type Matrix, scratchBox, scratchMatrix } from "./matrix.ts";
import type { PdfPage } from "./page.ts";
import { fullness, readSubpaths, stroked } from "./paths.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

export type Graphics = Pick<Sheet, "rules" | "fills" | "pictures">;

const ObjectType = { text: 1, path: 2, image: 3, shading: 4, form: 5 } as const;
const THICKEST_RULE = 3;

export function readGraphics({ pdfium, handle, toSheet }: PdfPage): Graphics {
  const { api, scratch } = pdfium;
  const graphics: Graphics = { rules: [], fills: [], pictures: [] };
  const visit = (object: Pointer, outer: Matrix): void => {
    const type = api.FPDFPageObj_GetType(object);
    if (type === ObjectType.text) return;
    api.FPDFPageObj_GetMatrix(object, scratch);
    const matrix = compose(scratchMatrix(pdfium), outer);
    if (type === ObjectType.form) {
      const count = api.FPDFFormObj_CountObjects(object);
      for (let n = 0; n < count; n++) visit(api.FPDFFormObj_GetObject(object, n), matrix);
    } else if (type === ObjectType.path) addPath(pdfium, object, matrix, graphics);
    else {
      api.FPDFPageObj_GetBounds(object, scratch, scratch + 4, scratch + 8, scratch + 12);
      graphics.pictures.push({ ...scratchBox(pdfium, outer), vector: type !== ObjectType.image });
    }
  };
  const count = api.FPDFPage_CountObjects(handle);
  for (let n = 0; n < count; n++) visit(api.FPDFPage_GetObject(handle, n), toSheet);
  return graphics;
}

function addPath(pdfium: Pdfium, path: Pointer, matrix: Matrix, { rules, fills, pictures }: Graphics): void {
  const { api, scratch } = pdfium;
  api.FPDFPath_GetDrawMode(path, scratch, scratch + 4);
  const [filled, outlined] = [pdfium.int(0), pdfium.int(1)];
  api.FPDFPageObj_GetStrokeWidth(path, scratch);
  const pen = pdfium.float() * Math.hypot(matrix.a, matrix.b);
  api.FPDFPageObj_GetFillColor(path, scratch, scratch + 4, scratch + 8, scratch + 12);
  const colour = (pdfium.int(0) << 16) | (pdfium.int(1) << 8) | pdfium.int(2);
  const count = api.FPDFPath_CountSegments(path);
  for (const subpath of readSubpaths(pdfium, count, (n) => api.FPDFPath_GetPathSegment(path, n), matrix)) {
    const { box } = subpath;
    if (!subpath.rectilinear) {
      pictures.push({ ...box, vector: true });
      continue;
    }
    if (outlined) for (const edge of subpath.edges) rules.push(stroked(edge, pen));
    if (!filled) continue;
    if (Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE) rules.push(box);
    else if (fullness(subpath) > 0.9) fills.push({ ...box, colour });
  }
}
