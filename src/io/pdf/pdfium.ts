import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import type { Functions } from "@embedpdf/pdfium";
import { PageloomError } from "../../document/errors.ts";
import { lendSystemFonts } from "./system-fonts.ts";

/** An address in PDFium's memory; 0 is null. */
export type Pointer = number;

type Numbers<T extends readonly unknown[]> = { -readonly [K in keyof T]: number };

/** PDFium's C functions as WebAssembly exports them. The package's own wrappers would double the cost of a page. */
export type Api = { [Name in keyof Functions]: (...args: Numbers<Functions[Name][0]>) => number } & {
  malloc(bytes: number): Pointer;
  free(pointer: Pointer): void;
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
};

export type NativeFunction = (...args: number[]) => number;

interface Runtime {
  wasmExports: Api;
  addFunction(callback: (...args: number[]) => number | undefined, signature: string): Pointer;
}

/** A call that fills a buffer if it is big enough, and returns the bytes needed, a string's terminator included. */
type Fill = (buffer: Pointer, bytes: number) => number;

const SCRATCH_BYTES = 256;

/** One thread's PDFium, with the means to pass values through its memory. */
export class Pdfium {
  readonly api: Api;
  /** Room for the values that a call returns through pointers, aligned for doubles. */
  readonly scratch: Pointer;
  /** Gives PDFium a JavaScript function to call. The signature is Emscripten's: `vii` takes two integers. */
  readonly callback: Runtime["addFunction"];
  readonly #constants = new Map<string, Pointer>();
  #bytes: Buffer = Buffer.alloc(0);
  #ints = new Int32Array();
  #floats = new Float32Array();

  constructor(runtime: Runtime) {
    this.api = runtime.wasmExports;
    this.callback = runtime.addFunction;
    this.api.PDFiumExt_Init();
    this.scratch = this.allocate(SCRATCH_BYTES + 4);
  }

  /** Like the other views, this one is emptied by any call that makes the memory grow. */
  get bytes(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.api.memory.buffer);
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

  /** The nth integer that a call left in the scratch space. */
  int(n = 0): number {
    return this.ints[(this.scratch >> 2) + n];
  }

  /** The nth float that a call left in the scratch space. */
  float(n = 0): number {
    return this.floats[(this.scratch >> 2) + n];
  }

  /** The nth 32-bit word of the structure at `pointer`. */
  field(pointer: Pointer, n: number): number {
    return this.ints[(pointer >> 2) + n];
  }

  /** The function that the nth word of a structure points to. */
  functionAt(pointer: Pointer, n: number): NativeFunction {
    return this.api.__indirect_function_table.get(this.field(pointer, n));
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

  /** A C string that is made once and kept, for the keys of dictionaries. */
  constant(text: string): Pointer {
    let string = this.#constants.get(text);
    if (string === undefined) {
      string = this.allocate(text.length + 1);
      this.bytes.set(Buffer.from(`${text}\0`), string);
      this.#constants.set(text, string);
    }
    return string;
  }

  utf8(fill: Fill): string {
    return this.#filled(fill, (start, length) => this.bytes.toString("utf8", start, start + length - 1));
  }

  utf16(fill: Fill): string {
    return this.#filled(fill, (start, length) => this.bytes.toString("utf16le", start, start + length - 2));
  }

  blob(fill: Fill): Uint8Array {
    return this.#filled(fill, (start, length) => Buffer.from(this.bytes.subarray(start, start + length)));
  }

  /** Adapts a call that gives the length through a pointer, and returns whether it succeeded. */
  sized(call: (buffer: Pointer, bytes: number, length: Pointer) => number): Fill {
    const length = this.scratch + SCRATCH_BYTES;
    return (buffer, bytes) => (call(buffer, bytes, length) ? this.field(length, 0) : 0);
  }

  #filled<T>(fill: Fill, read: (start: Pointer, length: number) => T): T {
    const length = fill(this.scratch, SCRATCH_BYTES);
    if (length <= SCRATCH_BYTES) return read(this.scratch, length);
    return this.withBuffer(length, (buffer) => read(buffer, fill(buffer, length)));
  }
}

let loading: Promise<Pdfium> | undefined;

export function loadPdfium(): Promise<Pdfium> {
  loading ??= instantiate();
  return loading;
}

async function instantiate(): Promise<Pdfium> {
  const path = createRequire(import.meta.url).resolve("@embedpdf/pdfium/pdfium.wasm");
  const [module, { init }] = await Promise.all([WebAssembly.compile(readFileSync(path)), import("@embedpdf/pdfium")]);
  const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void): object => {
    const instance = new WebAssembly.Instance(module, imports);
    receive(instance);
    return instance.exports;
  };
  const pdfium = new Pdfium((await init({ instantiateWasm })).pdfium as unknown as Runtime);
  lendSystemFonts(pdfium);
  return pdfium;
}
