import type { Font } from "../../document/sheet.ts";
import { faceStyle } from "./font-program.ts";
import type { Pdfium, Pointer } from "./pdfium.ts";

const BOLD = /bold|black|heavy|demi|[-,.]Medi(?!um)|[-,. ](Bd|Blk|Hv|Sb|Smbd)|[-.+]BI?(\+\w+)?$|W[6-9]$|粗/i;
const TEX_BOLD = /^(Kp-.*Medium|CM(B|SSBX|MIB)|(SF|EC)(B[XIL]|SX|RB)|r?t1?xb|r?pxb|Lin(Libertine|Biolinum)[TO][BZ])/i;
const ITALIC = /italic|ital$|obli|kursiv|slant|[-,.](BI|I)(\+\w+)?$|[-,]\w*It(?![a-z])/i;
const TEX_ITALIC =
  /^(CM(TI|MI|SL|BXTI|BXSL|SSI|ITT)|(SF|EC)(TI|SL|BI|BL|SI)|r?[tp]xb?mi|Lin(Libertine|Biolinum)[TO][BZ]?I)/i;
const MONOSPACE =
  /mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?!c)|^(CM\w{0,2}TT|(SF|EC)TT|t1?xtt|NimbusMon)/i;
const SERIAL_NAME = /^(Adv|MSTT|(CIDFont\+)?(F|T|TT|C|R|Font)[-_]?\d|$)/i;
const MATHS =
  /^(CM(EX|B?SY|MI)|MS[AB]M|EU[EFS]|r?[tp]x(ex|sy|mi|b[esm])|ntx(ex|sy|mi)|Kp--M|MT(SY|EX|MI|2)|RMTMI|rsfs|stmary|wasy|esint|bbm|dsrom)|Math/i;

const DescriptorFlag = { italic: 1 << 6, forceBold: 1 << 18 } as const;
/** PDFium's weight for a stem of 120 thousandths of an em. Regular stems reach about 100. */
const BOLD_WEIGHT = 600;

export function isMathsFont(name: string): boolean {
  return MATHS.test(name);
}

/** By the font's name, its descriptor, and its embedded program (`face`, or null). */
export function fontStyle(
  pdfium: Pdfium,
  font: Pointer,
  name: string,
  face: Pointer,
): Pick<Font, "bold" | "italic" | "monospace"> {
  const flags = pdfium.api.FPDFFont_GetFlags(font);
  const program = faceStyle(pdfium, face);
  // Many programs make up the stem width and the flag, so they count only where the name is a mere serial number.
  const nameless = face !== 0 && !program.trueType && SERIAL_NAME.test(name);
  const heavy =
    nameless && (pdfium.api.FPDFFont_GetWeight(font) >= BOLD_WEIGHT || (flags & DescriptorFlag.forceBold) !== 0);
  return {
    bold: BOLD.test(name) || TEX_BOLD.test(name) || program.bold || heavy,
    italic: ITALIC.test(name) || TEX_ITALIC.test(name) || program.italic || (flags & DescriptorFlag.italic) !== 0,
    monospace: MONOSPACE.test(name) && !/unicode/i.test(name),
  };
}
