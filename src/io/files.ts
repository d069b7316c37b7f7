import { createHash, randomUUID } from "node:crypto";
import { accessSync, constants, createReadStream, existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { PageloomError } from "../document/errors.ts";

/** A UTF-8 text file, without its byte-order mark and with every line ending as LF. */
export async function readText(path: string): Promise<string> {
  return new TextDecoder().decode(await readFile(path)).replace(/\r\n?/g, "\n");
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
