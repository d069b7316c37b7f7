import type { Tag } from "../../document/sheet.ts";
import type { Marks } from "./marks.ts";
import type { PdfPage } from "./page.ts";
import type { Pointer } from "./pdfium.ts";

/** Elements inside a line of text, whose content belongs to the block around them. */
const INLINE = new Set(["Span", "Link", "Reference", "Quote", "Em", "Strong", "Sub", "Annot", "NonStruct"]);
const DEEPEST = 64;
/**
 * PDFium's cost for one page's tags grows with the whole tree. Past this many pages the roles are taken from the
 * page's own content instead, in the order of drawing and with no parents.
 */
const MOST_PAGES = 100;

/** A page's part of the structure tree. */
export class PageTags {
  readonly tags: Tag[] = [];
  readonly #page: PdfPage;
  readonly #byContentId = new Map<number, number>();
  readonly #flat: boolean;
  #artifact: number | undefined;

  constructor(page: PdfPage) {
    this.#page = page;
    const { api } = page.pdfium;
    this.#flat = api.FPDF_GetPageCount(page.file.handle) > MOST_PAGES;
    const tree = this.#flat ? 0 : api.FPDF_StructTree_GetForPage(page.handle);
    if (!tree) return;
    const count = api.FPDF_StructTree_CountChildren(tree);
    for (let n = 0; n < count; n++) this.#add(api.FPDF_StructTree_GetChildAtIndex(tree, n), -1, 0);
    api.FPDF_StructTree_Close(tree);
  }

  /** The index of the tag that holds content with these marks, or -1. */
  indexOf({ id, role, artifact }: Marks): number {
    if (this.#flat && role && !this.#byContentId.has(id))
      this.#byContentId.set(id, this.tags.push({ role, parent: -1 }) - 1);
    if (!artifact) return this.#byContentId.get(id) ?? -1;
    this.#artifact ??= this.tags.push({ role: "Artifact", parent: -1 }) - 1;
    return this.#artifact;
  }

  /** `element` is null where a child is on another page. */
  #add(element: Pointer, parent: number, depth: number): void {
    if (!element || depth > DEEPEST) return;
    const { pdfium } = this.#page;
    const { api } = pdfium;
    const role = pdfium.utf16((buffer, bytes) => api.FPDF_StructElement_GetType(element, buffer, bytes));
    const tag = INLINE.has(role) && parent >= 0 ? parent : this.tags.push({ role, parent }) - 1;
    const count = api.FPDF_StructElement_CountChildren(element);
    for (let n = 0; n < count; n++) {
      const id = api.FPDF_StructElement_GetChildMarkedContentID(element, n);
      if (id >= 0) this.#byContentId.set(id, tag);
      else this.#add(api.FPDF_StructElement_GetChildAtIndex(element, n), tag, depth + 1);
    }
  }
}
