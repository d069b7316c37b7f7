import { existsSync } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, extname, join, sep } from "node:path";
import type { z } from "zod";
import { PageloomError } from "../document/errors.ts";
import { checkNesting, dropNulls, jsonValue, validated } from "../document/json-input.ts";
import { readText } from "../io/files.ts";

export interface NamedFile {
  path: string;
  /** Its path inside the folder, with forward slashes and without the extension. */
  id: string;
}

/** The files with an extension, in any letter case, under a folder or as the path itself. Hidden ones are skipped. */
export async function filesWith(extension: string, path: string): Promise<NamedFile[]> {
  const isFolder = (await stat(path)).isDirectory();
  const names = isFolder ? await readdir(path, { recursive: true }) : [basename(path)];
  return names
    .filter((name) => extname(name).toLowerCase() === extension)
    .map((name) => ({
      path: isFolder ? join(path, name) : path,
      id: name.slice(0, -extension.length).replaceAll(sep, "/"),
    }))
    .filter(({ id }) => !isFolder || !/(?:^|\/)\./.test(id))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** Like `filesWith`, for a benchmark that cannot do without them. `wanted` says what the truth should be. */
export async function truthFiles(extension: string, path: string, wanted: string): Promise<NamedFile[]> {
  const files = await filesWith(extension, path);
  if (files.length > 0) return files;
  throw new PageloomError("invalid-data", `No ${extension} truth was found at ${path}.`, { hint: `Give ${wanted}.` });
}

/** The folder that holds the truth files, when `path` is the top of a set that keeps them in `labels/` or `markdown/`. */
export function labelsFolder(path: string): string {
  return ["labels", "markdown"].map((name) => join(path, name)).find(existsSync) ?? path;
}

/** Where benchmarks keep the page that a truth file describes: beside it, or in `images/` or `pdfs/` next to its folder. */
export function likelyImages({ path, id }: NamedFile): string[] {
  const above = join(dirname(path), "../".repeat(id.split("/").length));
  const stems = [path.slice(0, -extname(path).length), join(above, "images", id), join(above, "pdfs", id)];
  return stems.flatMap((stem) => [".png", ".jpg", ".jpeg", ".pdf"].map((extension) => stem + extension));
}

/** JSON of a known shape. `place` names its file, or file and line, in the error. */
export function parseJson<T>(text: string, schema: z.ZodType<T>, place: string): T {
  const refuse = (fault: string): PageloomError =>
    new PageloomError("invalid-data", `${place}: ${fault}.`, { hint: "The formats are described in docs/scoring.md." });
  const value = jsonValue(text, refuse);
  checkNesting(value, place);
  dropNulls(value);
  return validated(value, schema, refuse);
}

export async function readJsonLines<T>(path: string, schema: z.ZodType<T>): Promise<T[]> {
  const text = await readText(path);
  if (/^\s*\[/.test(text)) {
    throw new PageloomError("invalid-data", `${path} is a JSON array, and must have one JSON object a line.`, {
      hint: "`jq -c '.[]'` converts it.",
    });
  }
  const lines = text.split("\n");
  return lines.flatMap((line, index) => (line.trim() ? [parseJson(line, schema, `${path}, line ${index + 1}`)] : []));
}
