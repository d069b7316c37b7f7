import { areaOf, type Box, grown, heightOf, shareInside, widthOf } from "../../document/geometry.ts";
import type { Sheet } from "../../document/sheet.ts";
import { type Dot, isDot } from "./drawn-bullets.ts";
import { scratchBox } from "./matrix.ts";
import { colourOf, intersection, matrixOf, ObjectType, type PageObject } from "./objects.ts";
import { isWhite, MIXED, type Paints } from "./paints.ts";
import { fullness, isOutline, readSubpaths, type Subpath, stroked } from "./paths.ts";
import type { Pdfium } from "./pdfium.ts";

export interface Graphics extends Pick<Sheet, "rules" | "fills" | "pictures"> {
  /** Shapes that may be a list's bullets. */
  dots: Dot[];
}

/** In points. Anything thicker is a band of colour that text could stand on. */
const THICKEST_RULE = 3.2;
const SHORTEST_RULE = 1.5;
/** A pen of width 0 draws the thinnest line that the device can. */
const HAIRLINE = 0.1;
/** The share of its box that a rectangle fills, allowing for rounded corners. */
const RECTANGLE_FULLNESS = 0.9;
/** The share of a rounded rectangle's outline that is straight. */
const STRAIGHT_SHARE = 0.5;

const isThin = (box: Box): boolean => Math.min(widthOf(box), heightOf(box)) <= THICKEST_RULE;
const lengthOf = (box: Box): number => Math.max(widthOf(box), heightOf(box));
const isBar = (box: Box): boolean => isThin(box) && lengthOf(box) >= 2 * Math.min(widthOf(box), heightOf(box));

/** Sorts all that is not text into rules, fills and pictures, as far as each can be seen. */
export function readGraphics(pdfium: Pdfium, objects: readonly PageObject[], paints: Paints): Graphics {
  const reader = new GraphicsReader(pdfium, paints);
  for (const object of objects) {
    if (object.type === ObjectType.path) reader.addPath(object);
    else if (object.type !== ObjectType.text) reader.addPicture(object);
  }
  return reader.graphics;
}

class GraphicsReader {
  readonly graphics: Graphics;
  readonly #pdfium: Pdfium;
  readonly #paints: Paints;

  constructor(pdfium: Pdfium, paints: Paints) {
    this.#pdfium = pdfium;
    this.graphics = { rules: [], fills: [], pictures: [], dots: [] };
    this.#paints = paints;
  }

  /** An image or a gradient. Old TeX drivers draw every rule as an image of one pixel. */
  addPicture(object: PageObject): void {
    const box = visiblePart(this.#bounds(object), object);
    if (!box) return;
    const image = object.type === ObjectType.image;
    if (isBar(box)) this.#addRule(box, object, 0);
    else {
      this.graphics.pictures.push({ ...box, vector: !image });
      this.#paints.add(box, object.order, MIXED, image ? "image" : "shape");
    }
  }

  addPath(object: PageObject): void {
    const pdfium = this.#pdfium;
    const { api, scratch } = pdfium;
    const { handle } = object;
    api.FPDFPath_GetDrawMode(handle, scratch, scratch + 4);
    const [filled, outlined] = [pdfium.int(0), pdfium.int(1)];
    const fill = filled ? colourOf(pdfium, handle, "fill") : undefined;
    const stroke = outlined ? colourOf(pdfium, handle, "stroke") : undefined;
    if (fill === undefined && stroke === undefined) return;
    const count = api.FPDFPath_CountSegments(handle);
    const segmentAt = (n: number): number => api.FPDFPath_GetPathSegment(handle, n);
    if (isOutline(pdfium, count, segmentAt)) {
      this.#addShape(this.#bounds(object), object, fill, stroke);
      return;
    }
    const matrix = matrixOf(pdfium, object);
    api.FPDFPageObj_GetStrokeWidth(handle, scratch);
    const pen = Math.max(HAIRLINE, pdfium.float() * Math.sqrt(Math.abs(matrix.a * matrix.d - matrix.b * matrix.c)));
    const subpaths = readSubpaths(pdfium, count, segmentAt, matrix);
    if (fill !== undefined && isFrame(subpaths)) {
      for (const { edges } of subpaths) this.#addEdges(edges, HAIRLINE, object, fill);
      return;
    }
    for (const subpath of subpaths) this.#addSubpath(subpath, pen, object, fill, stroke);
  }

  #addSubpath(subpath: Subpath, pen: number, object: PageObject, fill?: number, stroke?: number): void {
    const { box, edges, rectilinear } = subpath;
    const rectangular = isRectangle(subpath);
    if (fill !== undefined && edges.length > 0 && isBar(box)) this.#addRule(box, object, fill);
    else if (!rectilinear && !rectangular) {
      this.#addShape(box, object, fill, stroke);
      return;
    } else if (fill !== undefined) {
      if (rectangular) this.#addFill(box, object, fill);
      else if (fullness(subpath) < 1 - RECTANGLE_FULLNESS) this.#addEdges(edges, HAIRLINE, object, fill);
      else this.#addShape(box, object, fill, undefined);
    }
    if (stroke !== undefined) this.#addEdges(edges, pen, object, stroke);
  }

  #addEdges(edges: readonly Box[], pen: number, object: PageObject, colour: number): void {
    for (const edge of edges) {
      if (pen > THICKEST_RULE) this.#addFill(stroked(edge, pen), object, colour);
      else this.#addRule(stroked(edge, pen), object, colour);
    }
  }

  #addRule(whole: Box, object: PageObject, colour: number): void {
    const box = visiblePart(whole, object);
    if (box && lengthOf(box) >= SHORTEST_RULE && this.#shows(box, colour)) this.graphics.rules.push(box);
  }

  #addFill(whole: Box, object: PageObject, colour: number): void {
    const box = visiblePart(whole, object);
    if (!box || lengthOf(box) < SHORTEST_RULE) return;
    if (isBar(box)) this.#addRule(box, object, colour);
    else {
      if (isDot(box)) this.graphics.dots.push({ ...box, colour });
      this.graphics.fills.push({ ...box, colour });
      this.#paints.add(box, object.order, colour, "rectangle");
    }
  }

  #addShape(whole: Box, object: PageObject, fill: number | undefined, stroke: number | undefined): void {
    const box = visiblePart(whole, object);
    if (!box) return;
    const shows = [fill, stroke].some((colour) => colour !== undefined && this.#shows(box, colour));
    if (shows && isDot(box)) this.graphics.dots.push({ ...box, colour: fill ?? stroke ?? 0 });
    if (shows) this.graphics.pictures.push({ ...box, vector: true });
    if (fill !== undefined && !isThin(box)) this.#paints.add(box, object.order, fill, "shape");
  }

  /** White shows only on something darker. */
  #shows(box: Box, colour: number): boolean {
    return !isWhite(colour) || this.#paints.tints(grown(box, 1));
  }

  #bounds({ handle, outer }: PageObject): Box {
    const { api, scratch } = this.#pdfium;
    api.FPDFPageObj_GetBounds(handle, scratch, scratch + 4, scratch + 8, scratch + 12);
    return scratchBox(this.#pdfium, outer);
  }
}

function visiblePart(box: Box, { clip }: PageObject): Box | undefined {
  const part = intersection(box, clip);
  return part.right >= part.left && part.bottom >= part.top ? part : undefined;
}

function isRectangle(subpath: Subpath): boolean {
  const { box, edges, rectilinear } = subpath;
  if (!(fullness(subpath) > RECTANGLE_FULLNESS)) return false;
  const straight = edges.reduce((total, edge) => total + lengthOf(edge), 0);
  return rectilinear || straight > STRAIGHT_SHARE * 2 * (widthOf(box) + heightOf(box));
}

/** A border drawn as a filled rectangle with rectangular holes that leave little of it. */
function isFrame(subpaths: readonly Subpath[]): boolean {
  if (subpaths.length < 2 || !subpaths.every(isRectangle)) return false;
  const [outer, ...holes] = subpaths.map(({ box }) => box).sort((a, b) => areaOf(b) - areaOf(a));
  const remaining = holes.reduce((area, hole) => area - areaOf(hole), areaOf(outer));
  const border = THICKEST_RULE * 2 * (widthOf(outer) + heightOf(outer)) * Math.sqrt(holes.length);
  return (
    !isThin(outer) && remaining > 0 && remaining < border && holes.every((hole) => shareInside(hole, outer) > 0.99)
  );
}
