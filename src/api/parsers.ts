import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { keyOf } from "../io/chat/endpoint.ts";
import { DEVICES } from "../io/onnx.ts";
import { commandSchema } from "../parse/command-settings.ts";
import { DIALECT_NAMES, type Speech, servedSchema, speechSchema } from "../parse/served/settings.ts";
import { type AnyParserSpec, BUILT_IN, type ParserSpec } from "./load-parser.ts";

const folderSchema = z.strictObject({
  folder: z.string().min(1),
  /** It saw only page images, so it cannot have copied a broken or hidden text layer. */
  pixelsOnly: z.boolean().optional(),
});

const KINDS = ["folder", "url", "command"];

/** A mistake is reported against the kind of parser that was meant, which its keys show. */
const configuredParser = z.union([folderSchema, servedSchema, commandSchema], {
  error: ({ input, errors }) =>
    errors[KINDS.findIndex((key) => key in Object(input))]
      ?.map(({ path, message }) => [...path, message].join(": "))
      .join("; ") ?? "give it a url, a command or a folder",
});

/** The options of every command that runs parsers. */
export const parserOptions = z.object({
  device: z.enum(DEVICES).optional().describe("where the OCR models run"),
  recogniser: z.string().optional().describe("a folder with another PP-OCR recogniser, for other scripts"),
  languages: z.array(z.string()).optional().describe("Tesseract's languages, such as rus,eng"),
  parsers: z.record(z.string(), configuredParser).default({}).describe("parsers of your own, by name"),
});

export const analyseFiguresOption = z
  .boolean()
  .default(false)
  .describe("classify figures; with a served model, read charts as tables and describe diagrams");

/** How `parse` uses served models. */
export const modelUseOptions = z.object({
  assist: z.string().optional().describe("a served model that reads again what a built-in parser doubts"),
  raw: z.boolean().default(false).describe("keep a served model's first answer whatever its defects, for scoring it"),
  analyseFigures: analyseFiguresOption,
});

export type ModelUse = z.output<typeof modelUseOptions>;

export type ParserOptions = z.output<typeof parserOptions>;

/** The parser that a name stands for: a built-in one, one from the settings, `folder:<dir>` or `model:<dir>`. */
export async function specOf(
  name: string,
  { parsers, device, recogniser, languages }: ParserOptions,
): Promise<AnyParserSpec> {
  const kind = BUILT_IN.find((builtIn) => builtIn === name);
  if (kind) return { name, kind, ocr: { device, recogniser, languages } };
  if (name.startsWith("model:")) {
    const { settingsFor } = await import("../train/model-folder.ts");
    return { name, kind: "served", settings: await settingsFor(name.slice("model:".length)) };
  }
  const configured = name.startsWith("folder:")
    ? { folder: name.slice("folder:".length) }
    : Object.hasOwn(parsers, name) && parsers[name];
  if (!configured) {
    throw new PageloomError("usage", `There is no parser called "${name}".`, {
      hint: `Use ${[...BUILT_IN, ...Object.keys(parsers)].join(", ")}, model:<dir> or folder:<dir>, or name it under "parsers" in a settings file.`,
    });
  }
  if ("command" in configured) return { name, kind: "command", settings: configured };
  if ("url" in configured) {
    keyOf(configured);
    return { name, kind: "served", settings: configured };
  }
  if (!(await stat(configured.folder).catch(() => undefined))?.isDirectory()) {
    throw new PageloomError(
      "not-found",
      `The parser ${name} needs the folder ${resolve(configured.folder)}, which is not there.`,
      {
        hint: "Check the path. An empty folder will do for a parser that has yet to run.",
      },
    );
  }
  return { name, kind: "folder", ...configured, folder: resolve(configured.folder) };
}

/** How the model that a name stands for is spoken to: a served one from the settings, or a dialect. */
export function speechOf(name: string, parsers: ParserOptions["parsers"]): Speech {
  const configured = Object.hasOwn(parsers, name) && "url" in parsers[name] && parsers[name];
  const speech = speechSchema.safeParse(configured || { dialect: name });
  if (speech.success) return speech.data;
  throw new PageloomError("usage", `"${name}" is neither a dialect nor a served model in the settings.`, {
    hint: `The dialects are ${DIALECT_NAMES.join(", ")}.`,
  });
}

/** Whether a parser may run a model, and so needs a process of its own. */
export function runsModels({ kind }: ParserSpec): boolean {
  return kind !== "text" && kind !== "folder";
}
