import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { gunzipSync } from "node:zlib";
import { PageloomError } from "../document/errors.ts";
import type { Box } from "../document/geometry.ts";
import type { Raster } from "../raster/raster.ts";
import { resolveOptional } from "./optional.ts";

export interface TesseractWord extends Box {
  text: string;
  /** From 0 to 1. */
  confidence: number;
}

export interface TesseractLine extends Box {
  words: TesseractWord[];
  /** Its y at the middle of the line. */
  baseline: number;
  /** From the top of its ascenders to the bottom of its descenders. */
  rowHeight: number;
}

/** Tesseract's page segmentation modes: find the columns and blocks, or take the image as one block or one line. */
const MODES = { page: 3, block: 6, line: 7, raw: 13 } as const;
const LSTM_ONLY = 1;

type Corners = { x0: number; y0: number; x1: number; y1: number };

/** What `GetJSONText` gives, as far as it is used here. */
interface Result {
  blocks: {
    paragraphs: {
      lines: {
        bbox: Corners;
        baseline: Corners;
        rowAttributes: { rowHeight: number };
        words: { bbox: Corners; text: string; confidence: number }[];
      }[];
    }[];
  }[];
}

interface Api {
  Init(folder: null, languages: string, engine: number): number;
  SetVariable(name: string, value: string): boolean;
  SetImageFile(exifOrientation: number, angle: number): number;
  Recognize(monitor: null): number;
  GetJSONText(): string;
  Clear(): void;
}

interface Core {
  FS: { writeFile(path: string, data: Uint8Array): void };
  TessBaseAPI: new () => Api;
}

let core: Promise<Core> | undefined;
const apis = new Map<string, Promise<Api>>();

/** The engine runs on the calling thread: tesseract.js would add a worker that keeps the process alive. */
function loadCore(): Promise<Core> {
  const create = createRequire(import.meta.url)("tesseract.js-core/tesseract-core-simd-lstm.js");
  const silent = (): void => {};
  return create({ print: silent, printErr: silent, TesseractProgress: silent });
}

/** Where a language's data is installed. It throws, with the install command, if it is not. */
export function languagePath(language: string): string {
  if (!/^[a-z_]+$/.test(language)) {
    throw new PageloomError("usage", `"${language}" is not one of Tesseract's language codes, such as eng or chi_tra.`);
  }
  return resolveOptional(
    `@tesseract.js-data/${language}`,
    `4.0.0_best_int/${language}.traineddata.gz`,
    `Reading ${language}`,
  );
}

async function createApi(engine: Core, languages: readonly string[]): Promise<Api> {
  for (const language of languages) {
    engine.FS.writeFile(`${language}.traineddata`, gunzipSync(await readFile(languagePath(language))));
  }
  const api = new engine.TessBaseAPI();
  if (api.Init(null, languages.join("+"), LSTM_ONLY) !== 0) {
    throw new PageloomError("missing-model", `Tesseract cannot load ${languages.join(" and ")}.`, {
      hint: "Install its @tesseract.js-data package again.",
    });
  }
  api.SetVariable("user_defined_dpi", "216");
  return api;
}

/** Reads a grey image. It gives paragraphs, each as its lines, in Tesseract's own reading order. */
export async function runTesseract(
  grey: Raster,
  languages: readonly string[],
  mode: keyof typeof MODES,
  alphabet = "",
): Promise<TesseractLine[][]> {
  core ??= loadCore();
  const engine = await core;
  const key = languages.join("+");
  if (!apis.has(key)) apis.set(key, createApi(engine, languages));
  const api = await (apis.get(key) as Promise<Api>);
  engine.FS.writeFile("/input", Buffer.concat([Buffer.from(`P5\n${grey.width} ${grey.height}\n255\n`), grey.data]));
  api.SetVariable("tessedit_pageseg_mode", String(MODES[mode]));
  api.SetVariable("tessedit_char_whitelist", alphabet);
  // By default it reads each doubtful line a second time, as white on black.
  api.SetVariable("tessedit_do_invert", mode === "page" || mode === "block" ? "1" : "0");
  try {
    if (api.SetImageFile(1, 0) !== 0 || api.Recognize(null) !== 0) {
      throw new PageloomError(
        "unreadable",
        `Tesseract cannot read an image of ${grey.width} by ${grey.height} pixels.`,
      );
    }
    return paragraphsOf(JSON.parse(api.GetJSONText()));
  } finally {
    api.Clear();
  }
}

function paragraphsOf({ blocks }: Result): TesseractLine[][] {
  const boxOf = ({ x0, y0, x1, y1 }: Corners): Box => ({ left: x0, top: y0, right: x1, bottom: y1 });
  return blocks
    .flatMap((block) => block.paragraphs)
    .map((paragraph) =>
      paragraph.lines
        .map(({ bbox, baseline, rowAttributes, words }) => ({
          ...boxOf(bbox),
          baseline: (baseline.y0 + baseline.y1) / 2,
          rowHeight: rowAttributes.rowHeight,
          words: words
            .filter((word) => word.text.trim() !== "")
            .map((word) => ({ ...boxOf(word.bbox), text: word.text.trim(), confidence: word.confidence / 100 })),
        }))
        .filter((line) => line.words.length > 0),
    )
    .filter((lines) => lines.length > 0);
}
