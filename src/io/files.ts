import { createHash, randomUUID } from "node:crypto";
import { accessSync, constants, createReadStream, existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { PageloomError, toPageloomError } from "../document/errors.ts";
import { spellingsOf } from "../document/page-names.ts";

/** Node's longest string is just under 512 MiB. */
const MAX_TEXT_MEBIBYTES = 500;

/** A UTF-8 text file, without its byte-order mark and with every line ending as LF. Other encodings are refused. */
export async function readText(path: string, mostMebibytes = MAX_TEXT_MEBIBYTES): Promise<string> {
  const facts = await stat(path);
  if (facts.isDirectory()) throw toPageloomError({ code: "EISDIR", path });
  if (facts.size > mostMebibytes * 2 ** 20) {
    throw new PageloomError("limit-exceeded", `${path} is larger than the limit of ${mostMebibytes} MiB.`, {
      hint: "Split it into smaller files.",
    });
  }
  const bytes = await readFile(path);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes).replace(/\r\n?/g, "\n");
  } catch (cause) {
    throw new PageloomError("invalid-data", `${path} is not in UTF-8.`, { hint: "Save it again as UTF-8.", cause });
  }
}

/** What a parser wrote for a page. The limit is over a thousand dense ones. */
export function readPrediction(path: string): Promise<string> {
  return readText(path, 8);
}

/** Whether a file or folder is there, and this process may not write to it. */
export function isReadOnly(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ENOENT";
  }
}

/** Makes a folder for results if need be, and refuses one that cannot take them before any work is done. */
export async function makeFolder(path: string): Promise<void> {
  let nearest = resolve(path);
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (isReadOnly(nearest)) {
    throw new PageloomError("unwritable", `${nearest} is read-only.`, {
      hint: "Check its permissions, or choose another output folder.",
    });
  }
  await mkdir(path, { recursive: true });
}

/** Writes a whole file or nothing, making its folder if need be. */
export async function writeAtomically(
  path: string,
  data: string | Uint8Array | AsyncIterable<string | Uint8Array>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.${basename(path).slice(0, 40)}.${randomUUID()}.tmp`);
  try {
    await writeFile(temporary, data);
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

/** The SHA-256 of a file of any size; undefined if there is none. */
export async function hashOf(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

export async function readIfPresent(path: string): Promise<Buffer | undefined> {
  try {
    return await readFile(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}

/** The path of the file with a stem and an extension, however its accents are stored and in either case of extension. */
export function fileNamed(folder: string, stem: string, extension: string): string | undefined {
  return spellingsOf(stem)
    .flatMap((each) => [each + extension, each + extension.toUpperCase()])
    .map((name) => join(folder, name))
    .find(existsSync);
}
