import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Functions } from "@embedpdf/pdfium";
import { PageloomError } from "../../document/errors.ts";

/** An address in PDFium's memory; 0 is null. */
export type Pointer = number;

type Numbers<T extends readonly unknown[]> = { -readonly [K in keyof T]: number };

/** PDFium's C functions as WebAssembly exports them. The package's own wrappers would double the cost of a page. */
export type Api = { [Name in keyof Functions]: (...args: Numbers<Functions[Name][0]>) => number } & {
  malloc(bytes: number): Pointer;
  free(pointer: Pointer): void;
  memory: WebAssembly.Memory;
};

interface Runtime {
  wasmExports: Api;
  addFunction(callback: (...args: number[]) => number | undefined, signature: string): Pointer;
}

const SCRATCH_BYTES = 64;
const utf8 = new TextDecoder();

/** One thread's PDFium, with the means to pass values through its memory. */
export class Pdfium {
  readonly api: Api;
  /** Room for the values that a call returns through pointers, aligned for doubles. */
  readonly scratch: Pointer;
  /** Gives PDFium a JavaScript function to call. The signature is Emscripten's: `vii` takes two integers. */
  readonly callback: Runtime["addFunction"];
  #bytes = new Uint8Array();
  #ints = new Int32Array();
  #floats = new Float32Array();
  #doubles = new Float64Array();

  constructor(runtime: Runtime) {
    this.api = runtime.wasmExports;
    this.callback = runtime.addFunction;
    this.api.PDFiumExt_Init();
    this.scratch = this.allocate(SCRATCH_BYTES);
  }

  /** Like the other views, this one is emptied by any call that makes the memory grow. */
  get bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.api.memory.buffer);
    return this.#bytes;
  }

  get ints(): Int32Array {
    if (this.#ints.length === 0) this.#ints = new Int32Array(this.api.memory.buffer);
    return this.#ints;
  }

  get floats(): Float32Array {
    if (this.#floats.length === 0) this.#floats = new Float32Array(this.api.memory.buffer);
    return this.#floats;
  }

  get doubles(): Float64Array {
    if (this.#doubles.length === 0) this.#doubles = new Float64Array(this.api.memory.buffer);
    return this.#doubles;
  }

  /** The nth integer that a call left in the scratch space. */
  int(n = 0): number {
    return this.ints[(this.scratch >> 2) + n];
  }

  /** The nth float that a call left in the scratch space. */
  float(n = 0): number {
    return this.floats[(this.scratch >> 2) + n];
  }

  allocate(bytes: number): Pointer {
    const pointer = this.api.malloc(bytes);
    if (pointer) return pointer;
    throw new PageloomError("limit-exceeded", "The page needs more than PDFium's 2 GiB of memory.", {
      hint: "Use a lower resolution.",
    });
  }

  withBuffer<T>(bytes: number, use: (buffer: Pointer) => T): T {
    const buffer = this.allocate(bytes);
    try {
      return use(buffer);
    } finally {
      this.api.free(buffer);
    }
  }

  /** Lends `text` as a C string in UTF-8. */
  withString<T>(text: string, use: (string: Pointer) => T): T {
    const bytes = Buffer.from(`${text}\0`);
    return this.withBuffer(bytes.length, (buffer) => {
      this.bytes.set(bytes, buffer);
      return use(buffer);
    });
  }

  /** The result of a call that fills a buffer and returns the length in bytes that it needs, terminator included. */
  utf8(fill: (buffer: Pointer, bytes: number) => number): string {
    return utf8.decode(this.#filled(fill, 1));
  }

  utf16(fill: (buffer: Pointer, bytes: number) => number): string {
    return this.#filled(fill, 2).toString("utf16le");
  }

  #filled(fill: (buffer: Pointer, bytes: number) => number, terminator: number): Buffer {
    const length = fill(this.scratch, SCRATCH_BYTES);
    const copy = (start: Pointer): Buffer =>
      Buffer.from(this.bytes.subarray(start, start + Math.max(0, length - terminator)));
    if (length <= SCRATCH_BYTES) return copy(this.scratch);
    return this.withBuffer(length, (buffer) => {
      fill(buffer, length);
      return copy(buffer);
    });
  }
}

let loading: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  loading ??= instantiate();
  return loading;
}

async function instantiate(): Promise<Pdfium> {
  const path = createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm");
  const [{ init }, wasmBinary] = await Promise.all([import("@embedpdf/pdfium"), readFile(path)]);
  const { pdfium } = await init({ wasmBinary });
  return new Pdfium(pdfium as unknown as Runtime);
}
