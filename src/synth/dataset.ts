import { join } from "node:path";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { toDocumentJson } from "../document/json.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Document } from "../document/model.ts";
import { readText } from "../io/files.ts";
import type { Rejected } from "./compile/rejection.ts";
import type { ChartData } from "./programs/author.ts";
import type { Capture, Feature, Language } from "./specification.ts";

export const MANIFEST = "manifest.jsonl";

const sampleSchema = z.looseObject({ id: z.string(), image: z.string(), group: z.string() });

/** A file's path inside the output folder, and its content. */
export type OutputFile = [path: string, data: string | Uint8Array];

/** One image's line in the manifest. */
export interface Sample {
  id: string;
  /** Paths inside the output folder. */
  image: string;
  label?: string;
  pdf?: string;
  /** Shared by the pages of a document and by their worn copies. They belong in one split. */
  group: string;
  kind?: string;
  language?: Language;
  features?: Feature[];
  /** Where supplied text came from. */
  parents?: string[];
  /** By block id. */
  charts?: Record<string, ChartData>;
  /** Of the image file. */
  sha256?: string;
  /** On a worn copy, which adds nothing to counts of coverage. */
  wear?: Wear;
  /** The file and page that a copy was made from. */
  source?: { name: string; sha256: string; page: number };
}

export interface Wear {
  capture: Capture;
  /** As applied, after the page's own limit. */
  severity: number;
  /** What the gate measured, from 0 to 1. */
  legibility: number;
}

export interface Made {
  files: OutputFile[];
  samples: Sample[];
}

/** What became of one document or copy. */
export type Outcome = Made | { rejected: Rejected };

export function merged(parts: readonly Made[]): Made {
  return { files: parts.flatMap(({ files }) => files), samples: parts.flatMap(({ samples }) => samples) };
}

export async function readManifest(folder: string): Promise<Sample[]> {
  const path = join(folder, MANIFEST);
  const lines = (await readText(path)).split("\n").filter((line) => line.trim());
  try {
    return lines.map((line) => sampleSchema.parse(JSON.parse(line)) as Sample);
  } catch (cause) {
    throw new PageloomError("invalid-data", `${path} is not a manifest that Pageloom wrote.`, {
      hint: "Move it away, or use another folder.",
      cause,
    });
  }
}

export function labelFiles(stem: string, document: Document): OutputFile[] {
  return [
    [`${stem}.json`, toDocumentJson(document)],
    [`${stem}.md`, toMarkdown(document)],
  ];
}
