import { toDocumentJson } from "../document/json.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Document } from "../document/model.ts";
import type { RejectionReason } from "./compile/rejection.ts";
import type { ChartData } from "./programs/author.ts";
import type { Capture, Feature, Language } from "./specification.ts";

export const MANIFEST = "manifest.jsonl";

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
  /** On a worn copy, which adds nothing to counts of coverage: how it was made, and from what. */
  wear?: { capture: Capture; severity: number; legibility: number; cutWords: number };
  source?: { name: string; sha256: string; page: number };
}

export interface Rejected {
  id: string;
  reason: RejectionReason;
  detail: string;
}

/** What became of one document or page. */
export type Outcome = { files: OutputFile[]; samples: Sample[] } | { rejected: Rejected };

export function labelFiles(stem: string, document: Document): OutputFile[] {
  return [
    [`${stem}.json`, toDocumentJson(document)],
    [`${stem}.md`, toMarkdown(document)],
  ];
}
