import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../../io/files.ts";
import { type FetchOptions, fetchModels } from "../../io/models/fetch.ts";
import { GRAPH_FILE, OCR_MODELS, revisionsOf, SETTINGS_FILE } from "../../io/models/registry.ts";
import { lackingFiles } from "../../io/models/store.ts";
import { runtimeProblem } from "../../io/onnx.ts";
import type { Parser } from "../parser.ts";
import type { OcrOptions } from "./options.ts";

/** Raise it whenever the same pixels could be read differently. */
const VERSION = 5;

/** Fetches what the `ocr` parser needs. Gives one message that says what is still missing and how to add it, if anything is. */
export async function prepareOcr(options: FetchOptions = {}): Promise<string | undefined> {
  return runtimeProblem() ?? (await fetchModels(OCR_MODELS, options)).message;
}

/** Whether the `ocr` parser can run with what is at hand. This never uses the network. */
export async function ocrIsReady(): Promise<boolean> {
  const lacking = await Promise.all(OCR_MODELS.map((id) => lackingFiles(id)));
  return runtimeProblem() === undefined && lacking.flat().length === 0;
}

/** PP-OCR's lines under our own layout. It loads nothing until it reads a page. */
export function ocrParser(options: OcrOptions = {}): Parser {
  return {
    name: "ocr",
    async fingerprint(): Promise<string> {
      const missing = await prepareOcr();
      if (missing) throw new PageloomError("missing-model", missing);
      return ocrFingerprint(options);
    },
    parsePage: async (page, request) => (await import("./pp-ocr.ts")).parseWithPpOcr(page, request, options),
  };
}

export async function ocrFingerprint({ device = "cpu", tables = "best", recogniser }: OcrOptions): Promise<string> {
  const files = recogniser === undefined ? [] : [GRAPH_FILE, SETTINGS_FILE].map((name) => join(recogniser, name));
  const hashes = await Promise.all(files.map(async (path) => sha256(await readFile(path))));
  return [`ocr-${VERSION}`, revisionsOf(OCR_MODELS), device, tables, ...hashes].join(" ");
}

/** Tesseract's text, paragraphs and order: a witness that shares nothing with `ocr` or with our layout. */
export function tesseractParser(options: OcrOptions = {}): Parser {
  return {
    name: "tesseract",
    async fingerprint(): Promise<string> {
      const { languagePath } = await import("../../io/tesseract.ts");
      for (const language of options.languages ?? []) languagePath(language);
      return `tesseract-${VERSION} ${options.languages?.join("+") ?? "eng|chi_sim"}`;
    },
    parsePage: async (page, request) =>
      (await import("./tesseract/parser.ts")).parseWithTesseract(page, request, options, "own"),
  };
}
