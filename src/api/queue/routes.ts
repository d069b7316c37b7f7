import { readFile } from "node:fs/promises";
import type { Encoder } from "../../curate/cluster/encoder.ts";
import { sha256 } from "../../io/files.ts";
import type { SourceRef } from "../../io/open-sources.ts";
import type { OcrOptions } from "../../parse/ocr/options.ts";
import { ocrFingerprint, ocrIsReady } from "../../parse/ocr/parsers.ts";
import type { Lane } from "../../run/queue/protocol.ts";
import type { ParserSpec } from "../load-parser.ts";
import type { steps } from "../steps.ts";
import { VERSION } from "../version.ts";
import { ENTRY } from "../workers.ts";

export const ROLES = ["pages", "models"] as const;

/** What a step needs of a machine. */
export type Need = "pages" | "tesseract" | "ocr" | "encoder";

/** The parts of a step's input that name something on a machine. */
export interface StepInput {
  corrects?: boolean;
  source?: SourceRef;
  parser?: ParserSpec;
  ocr?: OcrOptions;
  encoder?: Encoder;
}

/** How a worker finds a document: by its name in a shared store. */
export interface SharedSource {
  name: string;
  /** The store as the coordinator knows it. */
  store: string;
}

export type QueuedInput = StepInput & { shared?: SharedSource };

const BY_PARSER: Record<ParserSpec["kind"], Need> = {
  text: "pages",
  folder: "pages",
  tesseract: "tesseract",
  ocr: "ocr",
  auto: "ocr",
};

/**
 * The steps that travel. Any other runs on the coordinator, and a worker refuses it. A step belongs here only if it
 * writes no file, uses no network, and takes no secret and no path but those of `StepInput`.
 */
const NEEDS: Partial<Record<keyof typeof steps, Need>> = {
  survey: "pages",
  sourceOrder: "pages",
  comparePage: "pages",
  checkInk: "pages",
  screenReadings: "pages",
  draw: "pages",
  pageFacts: "pages",
  shoot: "pages",
  pdfOfPage: "pages",
  measure: "pages",
  checkLegibility: "pages",
  errorsOf: "pages",
  weavePage: "pages",
  drawArticles: "pages",
  confirmGrid: "ocr",
  typeFigures: "ocr",
  embedPage: "encoder",
};

export function needOf(step: string, { parser, ocr, corrects }: StepInput): Need | undefined {
  if (step === "reread") return corrects ? "ocr" : "tesseract";
  if (step === "decomposePage") return ocr ? "ocr" : "pages";
  if (step === "readPage") return parser && Object.hasOwn(BY_PARSER, parser.kind) ? BY_PARSER[parser.kind] : undefined;
  return Object.hasOwn(NEEDS, step) ? NEEDS[step as keyof typeof steps] : undefined;
}

/** The models that a machine has, or that a step asks for. */
export interface Equipment {
  ocr?: OcrOptions;
  encoder?: Pick<Encoder, "path" | "fingerprint">;
}

export function equipmentFor({ parser, ocr, encoder }: StepInput): Equipment {
  const { device, recogniser } = (parser && "ocr" in parser ? parser.ocr : ocr) ?? {};
  return { ocr: { device, recogniser }, encoder };
}

/** A model's lane is named after its weights, so that a worker with others never sees its jobs. */
export async function laneOf(need: Need, { ocr = {}, encoder }: Equipment): Promise<Lane> {
  const short = (fingerprint: string): string => sha256(fingerprint).slice(0, 12);
  if (need === "encoder") return { name: `the encoder ${short(encoder?.fingerprint ?? "")}`, role: "models" };
  if (need !== "ocr") return { name: need === "pages" ? "page steps" : "Tesseract", role: "pages" };
  if (!(await ocrIsReady())) return { name: "OCR without its models", role: "models" };
  return { name: `OCR ${short(await ocrFingerprint(ocr))} on ${ocr.device ?? "cpu"}`, role: "models" };
}

/** An input with the given machine's paths in place of any that it had. Its source is left with none. */
export function onMachine<Input extends StepInput>(input: Input, own: Equipment = {}): Input {
  const { source, parser, ocr, encoder } = input;
  const withOwn = (options: OcrOptions): OcrOptions => ({ ...options, recogniser: own.ocr?.recogniser });
  const ownParser = (spec: ParserSpec): ParserSpec =>
    spec.kind === "folder" ? { ...spec, folder: "", answer: spec.answer ?? "" } : { ...spec, ocr: withOwn(spec.ocr) };
  return {
    ...input,
    ...(source && { source: { ...source, path: undefined } }),
    ...(parser && { parser: ownParser(parser) }),
    ...(ocr && { ocr: withOwn(ocr) }),
    ...(encoder && { encoder: { ...encoder, path: own.encoder?.path } }),
  };
}

/** The release and its build. The bundle's entry names every file that it loads by a hash of its content. */
export async function ownEdition(): Promise<string> {
  return `${VERSION}+${sha256(await readFile(ENTRY)).slice(0, 8)}`;
}
