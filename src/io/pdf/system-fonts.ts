/** Lends PDFium the machine's fonts for text that is not embedded and that its own Latin fonts cannot draw. */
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

/** For the letters that any other font lacks: Greek, Cyrillic, Hebrew, and Latin beyond Western Europe's. */
const FALLBACK_FILES = [/^(arial|LiberationSans-Regular|Arimo-Regular|DejaVuSans)\./i];
const LAST_FALLBACK_LETTER = 0x5ff;

let installed: string[] | undefined;
let drawing = false;

function fontFile(patterns: readonly RegExp[]): string | undefined {
  for (const pattern of patterns) {
    installed ??= installedFonts();
    const path = installed.find((each) => pattern.test(basename(each)));
    if (path) return path;
  }
  return undefined;
}

export function hasFallbackFor(letter: number): boolean {
  return letter <= LAST_FALLBACK_LETTER && fontFile(FALLBACK_FILES) !== undefined;
}

/** The fallback is lent only while pixels are drawn, so that the boxes of the text do not depend on the machine. */
export function withFallbackFont(draw: () => void): void {
  drawing = true;
  try {
    draw();
  } finally {
    drawing = false;
  }
}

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
  /** A font's handle is its position here, plus one. */
  const lent: string[] = [];
  const mapFont = (
    _self: number,
    _weight: number,
    _italic: number,
    charset: number,
    _pitch: number,
    name: number,
  ): number => {
    const isFallback = drawing && /^(Arial|Helvetica)\0/.test(pdfium.bytes.toString("latin1", name, name + 10));
    const path = fontFile(FONT_FILES[charset] ?? (isFallback ? FALLBACK_FILES : []));
    return path ? lent.indexOf(path) + 1 || lent.push(path) : 0;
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
