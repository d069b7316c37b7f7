import { closeSync, fstatSync, openSync, readSync } from "node:fs";

/** A file that is read a block at a time. Bytes in memory are one too. */
export interface Blocks {
  length: number;
  /** Shorter than asked where the file ends. */
  subarray(start: number, end: number): Uint8Array;
  close?(): void;
}

/** The reads block the thread, since PDFium asks for them in the middle of a call. */
export function openBlocks(path: string): Required<Blocks> {
  const descriptor = openSync(path, "r");
  let open = true;
  return {
    length: fstatSync(descriptor).size,
    subarray(start, end) {
      const block = Buffer.allocUnsafe(end - start);
      return block.subarray(0, readSync(descriptor, block, 0, block.length, start));
    },
    close() {
      if (open) closeSync(descriptor);
      open = false;
    },
  };
}
