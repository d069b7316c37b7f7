import { mkdir, mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PageloomError } from "../document/errors.ts";
import { readPrediction } from "../io/files.ts";
import { runProgram } from "../io/program.ts";
import type { CommandSettings } from "./command-settings.ts";

/** One page, as a file of its own. */
export interface PageFile {
  extension: "pdf" | "png";
  bytes: Uint8Array;
}

export interface CommandPage {
  /** As a PDF if it is from one. */
  input(): Promise<PageFile>;
  image(): Promise<PageFile>;
}

/** Whether the program is given nothing but pixels, and so cannot have copied a text layer. */
export function seesOnlyPixels({ command }: CommandSettings): boolean {
  return !command.some((word) => word.includes("{input}"));
}

async function markdownIn(folder: string, name: string): Promise<string> {
  const files = (await readdir(folder, { recursive: true })).filter((file) => /\.(?:md|mmd|markdown)$/i.test(file));
  if (files.length === 1) return readPrediction(join(folder, files[0]));
  throw new PageloomError("invalid-data", `The parser ${name} wrote ${files.length} Markdown files for one page.`, {
    hint: "It must write one, anywhere under {output}, or print its Markdown and leave {output} out.",
  });
}

/** The Markdown that a program gives for one page. Its files have names of our making, and are removed afterwards. */
export async function runCommand(
  name: string,
  settings: CommandSettings,
  page: CommandPage,
  signal?: AbortSignal,
): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "pageloom-"));
  const names = (placeholder: string): boolean => settings.command.some((word) => word.includes(`{${placeholder}}`));
  try {
    const paths: Record<string, string> = { output: join(folder, "output") };
    await mkdir(paths.output);
    for (const kind of (["input", "image"] as const).filter(names)) {
      const { extension, bytes } = await page[kind]();
      paths[kind] = join(folder, `${kind}.${extension}`);
      await writeFile(paths[kind], bytes);
    }
    const words = settings.command.map((word) =>
      word.replace(/\{(input|image|output)\}/g, (_, kind: string) => paths[kind]),
    );
    const printed = await runProgram(words, { title: `The parser ${name}`, timeout: settings.timeout, signal });
    return names("output") ? await markdownIn(paths.output, name) : printed;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
