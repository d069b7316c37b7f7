import { stat } from "node:fs/promises";
import { resolve } from "node:path";
import { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { DEVICES } from "../io/onnx.ts";
import { BUILT_IN, type ParserSpec } from "./load-parser.ts";

const configuredParser = z.strictObject({
  folder: z.string().min(1),
  /** It saw only page images, so it cannot have copied a broken or hidden text layer. */
  pixelsOnly: z.boolean().optional(),
});

/** The options of every command that runs parsers. */
export const parserOptions = z.object({
  device: z.enum(DEVICES).optional().describe("where the OCR models run"),
  recogniser: z.string().optional().describe("a folder with another PP-OCR recogniser, for other scripts"),
  languages: z.array(z.string()).optional().describe("Tesseract's languages, such as rus,eng"),
  parsers: z.record(z.string(), configuredParser).default({}).describe("parsers of your own, by name"),
});

export type ParserOptions = z.output<typeof parserOptions>;

/** The parser that a name stands for: a built-in one, one from the settings, or `folder:<dir>`. */
export async function specOf(
  name: string,
  { parsers, device, recogniser, languages }: ParserOptions,
): Promise<ParserSpec> {
  const kind = BUILT_IN.find((builtIn) => builtIn === name);
  if (kind) return { name, kind, ocr: { device, recogniser, languages } };
  const configured = name.startsWith("folder:")
    ? { folder: name.slice("folder:".length) }
    : Object.hasOwn(parsers, name) && parsers[name];
  if (!configured) {
    throw new PageloomError("usage", `There is no parser called "${name}".`, {
      hint: `Use ${[...BUILT_IN, ...Object.keys(parsers)].join(", ")} or folder:<dir>, or name it under "parsers" in a settings file.`,
    });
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

/** Whether a parser may run a model, and so needs a process of its own. */
export function runsModels({ kind }: ParserSpec): boolean {
  return kind !== "text" && kind !== "folder";
}
