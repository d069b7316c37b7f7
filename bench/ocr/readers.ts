import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type Box, scaled } from "../../src/document/geometry.ts";
import { toMarkdown } from "../../src/document/markdown/write.ts";
import { sha256, writeAtomically } from "../../src/io/files.ts";
import { openSource } from "../../src/io/open.ts";
import { assemble } from "../../src/parse/assemble.ts";
import { ocrParser, tesseractParser } from "../../src/parse/ocr/parsers.ts";
import type { Parser } from "../../src/parse/parser.ts";
import { installPeers } from "../support/python.ts";

export const READERS = ["ocr", "tesseract", "pymupdf4llm", "faster-paddle-small", "faster-paddle-tiny"] as const;
export type Reader = (typeof READERS)[number];

export interface Piece extends Box {
  text: string;
}

export interface Answer {
  markdown: string;
  /** Words or lines, in the page's own unit, from the readers that give them. */
  pieces?: Piece[];
  /** Of CPU, with the loading of models on the first page. */
  seconds: number;
}

const PACKAGES = ["pymupdf4llm==2.3", "rapidocr==3.10.1", "onnxruntime==1.32.0", "faster-paddle==1.0.4"];

const inRepository = (path: string): string => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const home = inRepository(".cache/ocr-peers");
process.env.PAGELOOM_MODELS ??= inRepository(".models");

export const corpusPath = (path: string): string => inRepository(`../shared/corpus/${path}`);

/** A reader's answer for the first page of each file. `ocr` always runs; the others' answers are kept unless `fresh`. */
export async function answersOf(reader: Reader, paths: readonly string[], fresh = false): Promise<Answer[]> {
  if (reader === "ocr") return runParser(ocrParser(), paths);
  const saved = paths.map((path) => join(home, "answers", `${reader}-${sha256(readFileSync(path))}.json`));
  const missing = [...paths.keys()].filter((at) => fresh || !existsSync(saved[at]));
  const wanted = missing.map((at) => paths[at]);
  if (wanted.length > 0) {
    const answers = reader === "tesseract" ? await runParser(tesseractParser(), wanted) : runPeer(reader, wanted);
    for (const [at, index] of missing.entries()) await writeAtomically(saved[index], JSON.stringify(answers[at]));
  }
  return saved.map((path) => JSON.parse(readFileSync(path, "utf8")));
}

async function runParser(parser: Parser, paths: readonly string[]): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const path of paths) {
    const before = process.cpuUsage();
    const document = await openSource(readFileSync(path));
    const source = await document.page(1);
    const page = await parser.parsePage(source, { stem: "page", pageCount: 1, lines: true });
    const markdown = toMarkdown(assemble([page]), { plain: true });
    source.close();
    document.close();
    const { user, system } = process.cpuUsage(before);
    const words = page.blocks.flatMap((block) => block.lines ?? []).flatMap((line) => line.words ?? []);
    const pieces = words.map(({ text, region }) => ({ text, ...scaled(region, page.width, page.height) }));
    answers.push({ markdown, pieces, seconds: (user + system) / 1e6 });
  }
  return answers;
}

function runPeer(peer: Reader, paths: readonly string[]): Answer[] {
  const python = join(home, "venv", "bin", "python");
  mkdirSync(home, { recursive: true });
  if (!existsSync(python)) installPeers(join(home, "venv"), PACKAGES);
  const out = join(home, `${peer}-${process.pid}.json`);
  execFileSync(python, [inRepository("bench/ocr/run-peer.py")], {
    input: JSON.stringify({ peer, paths, out }),
    stdio: ["pipe", "ignore", "inherit"],
    env: { ...process.env, ORT_DISABLE_TELEMETRY: "1" },
  });
  const answers: Answer[] = JSON.parse(readFileSync(out, "utf8"));
  rmSync(out);
  return answers;
}

/** Letters and digits alone: labels differ from print in their spaces and in the width of their punctuation. */
export const lettersOf = (text: string): string => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");

export const rounded = (figure: number | null | undefined): number | string =>
  typeof figure === "number" && !Number.isNaN(figure) ? Number(figure.toFixed(3)) : "";

export interface Segment extends Piece {
  words: Piece[];
}

/** Every `step`th of the scanned forms in roor, with the lines that people labelled. */
export function forms(step: number): { path: string; segments: Segment[] }[] {
  type Labelled = { text: string; box: number[] };
  const pieceOf = ({ text, box: [left, top, right, bottom] }: Labelled): Piece => ({ text, left, top, right, bottom });
  return everyNth(readdirSync(corpusPath("roor/images")).sort(), step).map((name) => {
    const labels = readFileSync(corpusPath(`roor/jsons/${name.replace(/png$/, "json")}`), "utf8");
    const segments: (Labelled & { words: Labelled[] })[] = JSON.parse(labels).document;
    return {
      path: corpusPath(`roor/images/${name}`),
      segments: segments.map((segment) => ({ ...pieceOf(segment), words: segment.words.map(pieceOf) })),
    };
  });
}

export const everyNth = <T>(items: readonly T[], step: number): T[] => items.filter((_, at) => at % step === 0);
