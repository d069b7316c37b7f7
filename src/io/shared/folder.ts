import { createReadStream } from "node:fs";
import { access, rm } from "node:fs/promises";
import { join } from "node:path";
import { writeAtomically } from "../files.ts";
import type { SharedStore } from "./store.ts";

/** A folder that every machine has mounted. */
export class SharedFolder implements SharedStore {
  readonly address: string;
  readonly identity = "folder";

  constructor(path: string) {
    this.address = path;
  }

  async add(name: string, file: string): Promise<void> {
    const path = join(this.address, name);
    await access(path).catch(() => writeAtomically(path, createReadStream(file)));
  }

  async remove(name: string): Promise<void> {
    // A share that is not mounted must not pass for one that lacks the blob.
    await access(this.address);
    await rm(join(this.address, name), { force: true });
  }

  async lend<T>(name: string, use: (file: string) => Promise<T>): Promise<T> {
    const path = join(this.address, name);
    await access(path);
    return use(path);
  }

  async close(): Promise<void> {}
}
