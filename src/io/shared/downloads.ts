import { randomUUID } from "node:crypto";
import { mkdtemp, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeAtomically } from "../files.ts";

/** A document's pages come close together, so a copy that has lain unused this long is dropped. */
const IDLE_MS = 60_000;

/** Past this, a copy is dropped as soon as it is not in use. */
const MOST_BYTES = 4 * 2 ** 30;

const PREFIX = "pageloom-downloads-";

interface Copy {
  file: Promise<string>;
  bytes: number;
  users: number;
  timer?: NodeJS.Timeout;
}

function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** A private folder, made after clearing away those of processes that were killed. */
async function newFolder(): Promise<string> {
  for (const name of await readdir(tmpdir())) {
    if (name.startsWith(PREFIX) && hasEnded(Number.parseInt(name.slice(PREFIX.length), 10)))
      await rm(join(tmpdir(), name), { recursive: true, force: true }).catch(() => {});
  }
  return mkdtemp(join(tmpdir(), `${PREFIX}${process.pid}-`));
}

/** Temporary copies of remote files, each fetched once while it is wanted. */
export class Downloads {
  readonly #download: (name: string) => AsyncIterable<Uint8Array>;
  readonly #copies = new Map<string, Copy>();
  #folder: Promise<string> | undefined;
  #bytes = 0;

  constructor(download: (name: string) => AsyncIterable<Uint8Array>) {
    this.#download = download;
  }

  async lend<T>(name: string, use: (file: string) => Promise<T>): Promise<T> {
    const copy = this.#copies.get(name) ?? this.#fetch(name);
    clearTimeout(copy.timer);
    copy.users++;
    try {
      return await use(await copy.file);
    } finally {
      if (--copy.users === 0) {
        if (copy.bytes === 0 || this.#bytes > MOST_BYTES) this.#drop(name, copy);
        else copy.timer = setTimeout(() => this.#drop(name, copy), IDLE_MS).unref();
      }
    }
  }

  async close(): Promise<void> {
    if (this.#folder) await rm(await this.#folder, { recursive: true, force: true });
  }

  #fetch(name: string): Copy {
    this.#folder ??= newFolder();
    const file = this.#folder.then(async (folder) => {
      const path = join(folder, randomUUID());
      await writeAtomically(path, this.#download(name));
      copy.bytes = (await stat(path)).size;
      this.#bytes += copy.bytes;
      return path;
    });
    const copy: Copy = { file, bytes: 0, users: 0 };
    this.#copies.set(name, copy);
    return copy;
  }

  #drop(name: string, copy: Copy): void {
    this.#copies.delete(name);
    this.#bytes -= copy.bytes;
    copy.file.then((path) => rm(path)).catch(() => {});
  }
}
