import type { Box } from "../../document/geometry.ts";
import type { Link } from "../../document/sheet.ts";
import { scratchBox } from "./matrix.ts";
import type { PdfPage } from "./page.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

/** Text that is typed over the page: a form field's value or tick, or a free-text note. */
export interface Entry extends Box {
  text: string;
  multiline: boolean;
}

export interface Annotations {
  links: Link[];
  entries: Entry[];
  /** Boxes and marker strokes, which people use to black text out. */
  covers: Box[];
}

export const TICKED = "☑";
export const UNTICKED = "☐";

export const Subtype = {
  link: 2,
  freeText: 3,
  square: 5,
  polygon: 7,
  highlight: 9,
  stamp: 13,
  ink: 15,
  widget: 20,
} as const;
export const COVERING: number[] = [
  Subtype.square,
  Subtype.polygon,
  Subtype.highlight,
  Subtype.stamp,
  Subtype.ink,
  Subtype.freeText,
];
export const HIDDEN = 0b10;
const HIDDEN_OR_NO_VIEW = HIDDEN | 0b100000;
const FieldType = { checkBox: 2, radioButton: 3, comboBox: 4, listBox: 5, text: 6 } as const;
const FieldFlag = { multiline: 1 << 12, password: 1 << 13 } as const;

/** Only these are followed: a `javascript:` or `file:` link must not reach a page that someone will open. */
const SAFE_LINK = /^(https?|ftp|mailto|tel):/i;

export function readAnnotations(page: PdfPage): Annotations {
  const { api, scratch } = page.pdfium;
  const found: Annotations = { links: [], entries: [], covers: [] };
  for (let n = 0, count = api.FPDFPage_GetAnnotCount(page.handle); n < count; n++) {
    const annotation = api.FPDFPage_GetAnnot(page.handle, n);
    const shown = annotation && !(api.FPDFAnnot_GetFlags(annotation) & HIDDEN_OR_NO_VIEW);
    if (shown && api.FPDFAnnot_GetRect(annotation, scratch)) {
      addAnnotation(page, annotation, scratchBox(page.pdfium, page.toSheet), found);
    }
    api.FPDFPage_CloseAnnot(annotation);
  }
  return found;
}

function addAnnotation(page: PdfPage, annotation: Pointer, box: Box, { links, entries, covers }: Annotations): void {
  const { pdfium } = page;
  const { api } = pdfium;
  const subtype = api.FPDFAnnot_GetSubtype(annotation);
  if (COVERING.includes(subtype)) covers.push(box);
  if (subtype === Subtype.link) {
    const action = api.FPDFLink_GetAction(api.FPDFAnnot_GetLink(annotation));
    const href = pdfium.utf8((...out) => api.FPDFAction_GetURIPath(page.file.handle, action, ...out)).trim();
    if (SAFE_LINK.test(href)) links.push({ ...box, href });
  } else if (subtype === Subtype.freeText) {
    entries.push({ ...box, text: entryOf(pdfium, annotation, "Contents"), multiline: true });
  } else if (subtype === Subtype.widget) {
    const flags = api.FPDFAnnot_GetFormFieldFlags(page.file.form, annotation);
    const text = flags & FieldFlag.password ? "" : fieldText(page, annotation);
    entries.push({ ...box, text, multiline: (flags & FieldFlag.multiline) !== 0 });
  }
}

function entryOf(pdfium: Pdfium, annotation: Pointer, key: string): string {
  return pdfium.utf16((...out) => pdfium.api.FPDFAnnot_GetStringValue(annotation, pdfium.constant(key), ...out));
}

/** What a field shows. Buttons and signatures show no value. */
function fieldText({ pdfium, file: { form } }: PdfPage, widget: Pointer): string {
  const { api } = pdfium;
  const value = (): string => pdfium.utf16((...out) => api.FPDFAnnot_GetFormFieldValue(form, widget, ...out));
  switch (api.FPDFAnnot_GetFormFieldType(form, widget)) {
    case FieldType.checkBox:
    case FieldType.radioButton: {
      const state = entryOf(pdfium, widget, "AS") || value();
      return state === "" || state === "Off" ? UNTICKED : TICKED;
    }
    case FieldType.comboBox:
    case FieldType.listBox: {
      const options = Array.from({ length: api.FPDFAnnot_GetOptionCount(form, widget) }, (_, n) => n);
      const labels = options
        .filter((n) => api.FPDFAnnot_IsOptionSelected(form, widget, n))
        .map((n) => pdfium.utf16((...out) => api.FPDFAnnot_GetOptionLabel(form, widget, n, ...out)));
      return labels.join(", ") || value();
    }
    case FieldType.text:
      return value();
    default:
      return "";
  }
}
