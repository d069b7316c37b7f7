/** Lends PDFium one of the machine's fonts for Chinese, Japanese and Korean text whose own font is not embedded. */
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import type { Pdfium } from "./pdfium.ts";

const PAN_CJK = [/^(Noto(Sans|Serif)CJK|SourceHan(Sans|Serif))\w*(-Regular)?\./i, /^Arial ?Uni/i];
const CHINESE = [/^(simsun|msyh|Songti|PingFang|STHeiti Light)\./i, /^(wqy-|uming|DroidSansFallback)/i];

/** The font files that will do, best first, by PDFium's number for the character set. */
const FONT_FILES: Record<number, RegExp[]> = {
  128: [...PAN_CJK, /^(msgothic|msmincho|meiryo|YuGothR|ipa\w*[gm]|ヒラギノ.*)\./i, ...CHINESE],
  129: [...PAN_CJK, /^(malgun|gulim|batang|AppleSDGothicNeo|NanumGothic)\./i],
  134: [...PAN_CJK, ...CHINESE],
  136: [...PAN_CJK, /^(msjh|mingliu)\./i, ...CHINESE],
};

function installedFonts(): string[] {
  const folders = [
    ...["/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"],
    ...[".fonts", ".local/share/fonts", "Library/Fonts"].map((folder) => join(homedir(), folder)),
    ...(process.env.WINDIR ? [join(process.env.WINDIR, "Fonts")] : []),
  ];
  return folders
    .filter((folder) => existsSync(folder))
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)))
    .filter((path) => /\.(tt[fc]|ot[fc])$/i.test(path))
    .sort();
}

/** Fonts are looked for only when a page first needs one. */
export function lendSystemFonts(pdfium: Pdfium): void {
  let installed: string[] | undefined;
  /** A font's handle is its position here, plus one. */
  const lent: string[] = [];
  const mapFont = (_self: number, _weight: number, _italic: number, charset: number): number => {
    for (const pattern of FONT_FILES[charset] ?? []) {
      installed ??= installedFonts();
      const path = installed.find((each) => pattern.test(basename(each)));
      if (path) return lent.indexOf(path) + 1 || lent.push(path);
    }
    return 0;
  };
  // Table 0 is the whole file. FreeType takes the first font of a collection.
  const getFontData = (_self: number, font: number, table: number, buffer: number, bytes: number): number => {
    if (table !== 0) return 0;
    const { size } = statSync(lent[font - 1]);
    if (buffer && bytes >= size) pdfium.bytes.set(readFileSync(lent[font - 1]), buffer);
    return size;
  };
  const getFaceName = (_self: number, font: number, buffer: number, bytes: number): number => {
    const name = Buffer.from(`System${font}\0`);
    if (buffer && bytes >= name.length) pdfium.bytes.set(name, buffer);
    return name.length;
  };
  // FPDF_SYSFONTINFO: version, Release, EnumFonts, MapFont, GetFont, GetFontData, GetFaceName, GetFontCharset, DeleteFont.
  const fields = [
    ...[1, 0, 0, pdfium.callback(mapFont, "iiiiiiii"), 0, pdfium.callback(getFontData, "iiiiii")],
    ...[pdfium.callback(getFaceName, "iiiii"), 0, 0],
  ];
  const info = pdfium.allocate(4 * fields.length);
  pdfium.ints.set(fields, info >> 2);
  pdfium.api.FPDF_SetSystemFontInfo(info);
}
