import { randomUUID } from "node:crypto";
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { PageloomError } from "../document/errors.ts";
import { checkFileSize } from "../io/limits.ts";
import type { SourceRef } from "../io/open-sources.ts";

/** A document as a path, a file URL, its bytes, or a Node or web stream of them. */
export type DocumentInput =
  string | URL | Uint8Array | ArrayBuffer | Blob | AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;

export interface Source {
  ref: SourceRef;
  /** The file's name; empty for bytes. */
  name: string;
  /** For a document that workers cannot read from a file. */
  bytes?: Uint8Array;
}

function chunksOf(input: Exclude<DocumentInput, string | URL>): Iterable<Uint8Array> | AsyncIterable<Uint8Array> {
  if (input instanceof Uint8Array) return [input];
  if (input instanceof ArrayBuffer) return [new Uint8Array(input)];
  if (input instanceof Blob) checkFileSize(input.size);
  const stream = input instanceof Blob ? input.stream() : input;
  if (Symbol.asyncIterator in Object(stream)) return stream as AsyncIterable<Uint8Array>;
  throw new PageloomError("usage", "A document must be given as a path, bytes or a stream of bytes.");
}

/** One copy in shared memory, which every thread reads in place and the caller cannot change under them. */
async function gathered(
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  signal?: AbortSignal,
): Promise<Uint8Array> {
  const pieces: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    size += chunk.length;
    checkFileSize(size);
    pieces.push(chunk);
  }
  const bytes = new Uint8Array(new SharedArrayBuffer(size));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** A stream that has stalled never gives its reader the chance to look at the signal. */
function unlessAborted<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** A document's file name; empty if it has none. */
export function nameOf(input: DocumentInput): string {
  if (input instanceof URL) return basename(fileURLToPath(input));
  return typeof input === "string" ? basename(input) : "";
}

export async function sourceOf(
  input: DocumentInput,
  { password, signal }: { password?: string; signal?: AbortSignal },
): Promise<Source> {
  if (typeof input !== "string" && !(input instanceof URL)) {
    const bytes = await unlessAborted(gathered(chunksOf(input), signal), signal);
    return { ref: { key: randomUUID(), password }, name: "", bytes };
  }
  const path = input instanceof URL ? fileURLToPath(input) : input;
  const facts = await stat(path);
  // A pipe can be read only once.
  if (!facts.isFile() && !facts.isDirectory()) return sourceOf(createReadStream(path), { password, signal });
  checkFileSize(facts.size);
  const key = `${resolve(path)} ${facts.size} ${facts.mtimeMs} ${facts.ctimeMs}`;
  return { ref: { key, path: resolve(path), password }, name: nameOf(path) };
}
