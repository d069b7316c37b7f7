import { type OpenOptions, openFile, openSource } from "./open.ts";
import type { SourceDocument, SourcePage } from "./source.ts";

/** Tells a worker which document is meant, without sending it. */
export interface SourceRef extends OpenOptions {
  /** Differs whenever the content does. */
  key: string;
  /** Where to read it. Without a path, the worker asks for the bytes. */
  path?: string;
}

export interface PageRef {
  source: SourceRef;
  /** From 1. */
  number: number;
}

type FetchBytes = () => Promise<Uint8Array>;

/** An open PDF keeps its fonts, which most of its pages share. This many stay open in a worker, the latest last. */
const MOST_OPEN = 6;

/** After this long without work, a worker lets go of its documents. */
const IDLE_MS = 2000;

const open = new Map<string, SourceDocument>();
let idle: NodeJS.Timeout | undefined;

function closeAllBut(count: number): void {
  for (const [key, document] of open) {
    if (open.size <= count) return;
    open.delete(key);
    document.close();
  }
}

/** Lends out a document, which stays open for the next job. A worker runs one job at a time, so loans never overlap. */
export async function withSource<T>(
  ref: SourceRef,
  fetchBytes: FetchBytes,
  use: (source: SourceDocument) => T | Promise<T>,
): Promise<T> {
  clearTimeout(idle);
  try {
    const key = `${ref.key}\0${ref.password ?? ""}\0${ref.bare ?? false}`;
    const source =
      open.get(key) ?? (ref.path ? await openFile(ref.path, ref) : await openSource(await fetchBytes(), ref));
    open.delete(key);
    open.set(key, source);
    closeAllBut(MOST_OPEN);
    return await use(source);
  } finally {
    idle = setTimeout(() => closeAllBut(0), IDLE_MS).unref();
  }
}

export function withPage<T>(
  { source, number }: PageRef,
  fetchBytes: FetchBytes,
  use: (page: SourcePage) => Promise<T>,
): Promise<T> {
  return withSource(source, fetchBytes, async (document) => {
    const page = await document.page(number);
    try {
      return await use(page);
    } finally {
      page.close();
    }
  });
}
