import { resolve } from "node:path";
import { SharedFolder } from "./folder.ts";

/** Where a coordinator and its workers both reach documents. A blob's name is a relative path that ends in its SHA-256. */
export interface SharedStore {
  /** As the user would write it. It holds no secret. */
  readonly address: string;
  /** Differs between stores that have one address, as two servers' buckets may. */
  readonly identity: string;
  /** Copies a file in, unless it is there. */
  add(name: string, file: string): Promise<void>;
  /** It is no failure if the blob is gone already, but it is if the store is. */
  remove(name: string): Promise<void>;
  /** Lends out a blob as a file on this machine. */
  lend<T>(name: string, use: (file: string) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export function isBucket(address: string): boolean {
  return /^s3:\/\//i.test(address);
}

/** `address` is a folder, or `s3://bucket/prefix`. */
export async function openSharedStore(address: string): Promise<SharedStore> {
  return isBucket(address) ? (await import("./bucket.ts")).Bucket.open(address) : new SharedFolder(resolve(address));
}
