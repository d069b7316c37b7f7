import type { CommandSettings } from "../parse/command-settings.ts";
import type { OcrOptions } from "../parse/ocr/options.ts";
import type { Parser } from "../parse/parser.ts";
import type { ServedSettings } from "../parse/served/settings.ts";

export const BUILT_IN = ["auto", "text", "ocr", "tesseract"] as const;

/** All that a worker needs to make a parser. */
export type ParserSpec = { name: string } & (
  | { kind: (typeof BUILT_IN)[number]; ocr: OcrOptions }
  | {
      kind: "folder";
      folder: string;
      pixelsOnly?: boolean /** The page's Markdown, where it has been read already. */;
      answer?: string;
    }
);

/** A parser that the main process drives, since it works outside our workers. */
export type OutsideSpec = { name: string } & (
  | { kind: "served"; settings: ServedSettings }
  | { kind: "command"; settings: CommandSettings }
);

export type AnyParserSpec = ParserSpec | OutsideSpec;

export function isOutside(spec: AnyParserSpec): spec is OutsideSpec {
  return spec.kind === "served" || spec.kind === "command";
}

export async function loadParser(spec: ParserSpec): Promise<Parser> {
  switch (spec.kind) {
    case "text":
      return (await import("../parse/text-parser.ts")).textParser;
    case "auto":
      return (await import("../parse/auto.ts")).autoParser(spec.ocr);
    case "ocr":
      return (await import("../parse/ocr/parsers.ts")).ocrParser(spec.ocr);
    case "tesseract":
      return (await import("../parse/ocr/parsers.ts")).tesseractParser(spec.ocr);
    case "folder":
      return (await import("../parse/folder-parser.ts")).folderParser(spec.name, spec.folder, spec.answer);
  }
}
