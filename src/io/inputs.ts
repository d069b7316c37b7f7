import type { Dirent } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { basename, extname, join, resolve, sep } from "node:path";
import { PageloomError, toProblem } from "../document/errors.ts";
import type { Problem } from "../document/model.ts";
import { nameKey } from "../document/page-names.ts";
import { exportedTo } from "./output-folder.ts";

/** The file that marks a folder as a corpus. */
export const CORPUS_DATABASE = "corpus.db";

/** Ends the name of the folder that holds a parsed document's figures. */
export const FIGURES_SUFFIX = ".figures";

export const DOCUMENT_FILE = /\.(?:pdf|png|jpe?g|webp|tiff?|hei[cf])$/i;

export interface Input {
  /** As the user would write it; `-` for standard input. */
  path: string;
  /** What outputs are called: the path below its input folder, with `/` and no extension. No two inputs share one. */
  stem: string;
}

export interface FailedInput {
  path: string;
  problem: Problem;
}

interface Found {
  path: string;
  real: string;
  /** Below the input folder, with its extension. */
  name: string;
}

/**
 * The documents among some files and folders, in a fixed order, each once. Folders are searched in depth, except for
 * hidden ones, `node_modules`, corpora, saved figures, exported pictures and the `output` folder: a run never reads
 * its own results.
 */
export async function listInputs(
  paths: readonly string[],
  output?: string,
): Promise<{ inputs: Input[]; failed: FailedInput[] }> {
  const found = new Map<string, Found>();
  const failed: FailedInput[] = [];
  const visited = new Set<string>();
  const exported = new Set<string>();
  const skipped = output && (await realpath(output).catch(() => undefined));

  function add(file: Found): void {
    if (!found.has(file.real)) found.set(file.real, file);
  }

  function addIfDocument(file: Found): void {
    if (DOCUMENT_FILE.test(file.name) && !exported.has(file.real)) add(file);
  }

  async function visit(path: string, name: string): Promise<void> {
    try {
      const real = await realpath(path).catch(() => resolve(path));
      if (!(await stat(path)).isDirectory()) {
        if (name) addIfDocument({ path, real, name });
        else add({ path, real, name: basename(path) });
      } else if (!visited.has(real) && (!name || real !== skipped)) {
        visited.add(real);
        for await (const file of exportedTo(real)) exported.add(file);
        for (const entry of await entriesOf(path)) {
          const below = { path: join(path, entry.name), name: name ? `${name}/${entry.name}` : entry.name };
          // A plain file needs no look of its own, which would be most of the time for a large folder.
          if (entry.isFile() && isUtf8(entry.name)) addIfDocument({ ...below, real: join(real, entry.name) });
          else await visit(below.path, below.name);
        }
      }
    } catch (error) {
      failed.push({ path, problem: problemWith(name, error) });
    }
  }

  for (const path of paths) {
    if (path === "-") found.set(path, { path, real: path, name: "stdin" });
    else await visit(path, "");
  }
  if (found.size === 0 && failed.length === 0) {
    throw new PageloomError("not-found", `No documents in ${paths.join(", ")}.`, {
      hint: "Pageloom reads PDF, PNG, JPEG, WebP and TIFF files.",
    });
  }
  return { inputs: withDistinctStems([...found.values()]), failed };
}

/** An archive made on Windows unpacks to other names, by which Node cannot open a file. */
function isUtf8(name: string): boolean {
  return !name.includes("\ufffd");
}

function problemWith(name: string, error: unknown): Problem {
  if (isUtf8(name)) return toProblem(error);
  return {
    code: "unreadable",
    message: "The name is not in UTF-8.",
    hint: "Rename it, or unpack its archive again with the names' encoding, as in `unzip -O gbk`.",
  };
}

async function entriesOf(folder: string): Promise<Dirent[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  if (entries.some(({ name }) => name === CORPUS_DATABASE)) return [];
  return entries
    .filter((entry) => DOCUMENT_FILE.test(entry.name) || entry.isDirectory() || entry.isSymbolicLink())
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules" && !name.endsWith(FIGURES_SUFFIX))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Ways to name a file, from the plainest: without its extension, with it, then under more and more of its folders. */
function stemAt({ name, real }: Found, step: number, index: number): string {
  const bare = name.slice(0, name.length - extname(name).length);
  if (step < 2) return step === 0 ? bare : name;
  const folders = real.split(sep).slice(1, -name.split("/").length);
  return step - 1 <= folders.length ? [...folders.slice(1 - step), bare].join("/") : `${name}-${index + 1}`;
}

/** Stems that differ only in letter case, or in how accents are stored, count as the same. */
function withDistinctStems(files: readonly Found[]): Input[] {
  const steps = files.map(() => 0);
  for (;;) {
    const stems = files.map((file, index) => stemAt(file, steps[index], index));
    const clashes = [...Map.groupBy(stems.keys(), (index) => nameKey(stems[index])).values()].filter(
      (group) => group.length > 1,
    );
    if (clashes.length === 0) return files.map(({ path }, index) => ({ path, stem: stems[index] }));
    for (const index of clashes.flat()) steps[index]++;
  }
}
