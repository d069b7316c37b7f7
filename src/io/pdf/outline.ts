import type { Sheet } from "../../document/sheet.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

const DEEPEST = 32;

/** A document's bookmarks, by the number of the page that each points at. */
export function readOutline(pdfium: Pdfium, document: Pointer): Map<number, Sheet["outline"]> {
  const { api } = pdfium;
  const byPage = new Map<number, Sheet["outline"]>();
  // A damaged outline can lead back to itself.
  const seen = new Set<Pointer>();
  const addChildren = (parent: Pointer, level: number): void => {
    let bookmark = api.FPDFBookmark_GetFirstChild(document, parent);
    for (; bookmark && !seen.has(bookmark); bookmark = api.FPDFBookmark_GetNextSibling(document, bookmark)) {
      seen.add(bookmark);
      const number = api.FPDFDest_GetDestPageIndex(document, api.FPDFBookmark_GetDest(document, bookmark)) + 1;
      const title = pdfium.utf16((buffer, bytes) => api.FPDFBookmark_GetTitle(bookmark, buffer, bytes)).trim();
      const entries = byPage.get(number) ?? [];
      entries.push({ title, level });
      byPage.set(number, entries);
      if (level < DEEPEST) addChildren(bookmark, level + 1);
    }
  };
  addChildren(0, 1);
  return byPage;
}
