import type { Pdfium, Pointer } from "./pdfium.ts";

/** What the marked-content sequences around an object say of it. */
export interface Marks {
  /** Its marked-content id, by which the structure tree names it, or -1. */
  id: number;
  /** The tag of the sequence that has the id, which is usually the role of its element in the tree. */
  role?: string;
  artifact: boolean;
  /** The name of the optional layer that it is on, which may be switched off. */
  layer?: string;
  /** The text that a whole sequence stands for. Objects in one sequence share this object. */
  actual?: { text: string };
}

export const UNMARKED: Marks = { id: -1, role: undefined, artifact: false, layer: undefined, actual: undefined };

/** Reads each of a page's marks once, however many objects it holds. */
export class MarkReader {
  readonly #pdfium: Pdfium;
  readonly #known = new Map<Pointer, Marks>();

  constructor(pdfium: Pdfium) {
    this.#pdfium = pdfium;
  }

  /** `outer` holds the marks of the form that the object is in. */
  marksOf(object: Pointer, outer: Marks): Marks {
    const { api } = this.#pdfium;
    let marks = outer;
    for (let n = 0, count = api.FPDFPageObj_CountMarks(object); n < count; n++) {
      const mark = api.FPDFPageObj_GetMark(object, n);
      marks = this.#known.get(mark) ?? this.#read(mark, marks);
    }
    return marks;
  }

  #read(mark: Pointer, outer: Marks): Marks {
    const pdfium = this.#pdfium;
    const { api, scratch } = pdfium;
    const marks = {
      id: outer.id,
      role: outer.role,
      artifact: outer.artifact,
      layer: outer.layer,
      actual: outer.actual,
    };
    const name = pdfium.utf16(
      pdfium.sized((buffer, bytes, length) => api.FPDFPageObjMark_GetName(mark, buffer, bytes, length)),
    );
    if (outer.id < 0 && api.FPDFPageObjMark_GetParamIntValue(mark, pdfium.constant("MCID"), scratch)) {
      marks.id = pdfium.int();
      marks.role = name;
    }
    if (name === "Artifact") marks.artifact = true;
    if (name === "OC") marks.layer = `${outer.layer ?? ""}/${this.#text(mark, "Name") ?? mark}`;
    const text = this.#text(mark, "ActualText");
    if (text !== undefined) marks.actual ??= { text };
    this.#known.set(mark, marks);
    return marks;
  }

  /** A PDF text string: UTF-16 or UTF-8 after a byte-order mark, and otherwise Latin-1 or nearly so. */
  #text(mark: Pointer, name: string): string | undefined {
    const pdfium = this.#pdfium;
    const key = pdfium.constant(name);
    if (!pdfium.api.FPDFPageObjMark_GetParamValueType(mark, key)) return undefined;
    const bytes = pdfium.blob(
      pdfium.sized((...out) => pdfium.api.FPDFPageObjMark_GetParamBlobValue(mark, key, ...out)),
    );
    return new TextDecoder(bytes[0] === 0xfe ? "utf-16be" : bytes[0] === 0xef ? "utf-8" : "latin1").decode(bytes);
  }
}
