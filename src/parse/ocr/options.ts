import type { Device } from "../../io/onnx.ts";

/** Settings of the parsers that read pixels. */
export interface OcrOptions {
  /** ONNX Runtime's provider; `cpu` by default. */
  device?: Device;
  /** A folder with the `inference.onnx` and `inference.yml` of another PP-OCR recogniser, for other scripts. */
  recogniser?: string;
  /** Tesseract's languages, such as `["rus", "eng"]`. By default it chooses between English and Chinese. */
  languages?: string[];
  /**
   * Whose structure a table gets. By default `best`: our grid, or SLANet's where that fits the words better.
   * With `slanet`, every table is SLANet's, which makes it an independent witness.
   */
  tables?: "best" | "grid" | "slanet";
}
