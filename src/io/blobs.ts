import { statSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join, resolve } from "node:path";
import { hashOf, sha256, writeAtomically } from "./files.ts";

/** Files in a folder, each named by the SHA-256 of its content. */
export class Blobs {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = resolve(folder);
  }

  pathOf(hash: string): string {
    return join(this.folder, hash.slice(0, 2), hash);
  }

  async put(bytes: Uint8Array): Promise<string> {
    const hash = sha256(bytes);
    await writeAtomically(this.pathOf(hash), bytes);
    return hash;
  }

  /** Whether the blob is there and still has its hash. It is read whole. */
  async isIntact(hash: string): Promise<boolean> {
    return (await hashOf(this.pathOf(hash))) === hash;
  }

  /** A cheap look at a blob, which changes when it is deleted or written to. */
  stampOf(hash: string): string {
    const facts = statSync(this.pathOf(hash), { throwIfNoEntry: false });
    return facts ? `${facts.size} ${facts.mtimeMs}` : "missing";
  }

  async remove(hash: string): Promise<void> {
    await rm(this.pathOf(hash), { force: true });
  }
}
