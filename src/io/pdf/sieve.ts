import { EXCLUSIONS, type Exclusion } from "../../document/model.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";

/** An accent that has become part of its letter is gone from the glyphs, but is not left out. */
const REASONS = [undefined, "merged", ...EXCLUSIONS] as const;

/** Notes which glyphs are to go and why, and then removes them all at once. */
export class Sieve {
  readonly glyphs: Glyphs;
  readonly #reasons: Uint8Array;
  #untouched = true;

  constructor(glyphs: Glyphs) {
    this.glyphs = glyphs;
    this.#reasons = new Uint8Array(glyphs.code.length);
  }

  keeps(index: number): boolean {
    return this.#reasons[index] === 0;
  }

  /** The first reason given for a glyph stands. */
  drop(index: number, reason: Exclusion | "merged"): void {
    this.#reasons[index] ||= REASONS.indexOf(reason);
    this.#untouched = false;
  }

  /** Closes the gaps in the columns, and counts what has gone. */
  finish(): Sheet["excluded"] {
    const { glyphs } = this;
    const excluded: Sheet["excluded"] = {};
    if (this.#untouched) return excluded;
    const kept: [start: number, end: number][] = [];
    for (let index = 0; index < glyphs.count; index++) {
      const reason = REASONS[this.#reasons[index]];
      const last = kept[kept.length - 1];
      if (reason === undefined && last?.[1] === index) last[1]++;
      else if (reason === undefined) kept.push([index, index + 1]);
      else if (reason !== "merged") excluded[reason] = (excluded[reason] ?? 0) + 1;
      if (reason && reason !== "duplicate") glyphs.flags[index + 1] |= glyphs.flags[index] & GlyphFlag.spaceBefore;
    }
    const columns: Float32Array[] = Object.values(glyphs).filter(ArrayBuffer.isView) as Float32Array[];
    glyphs.count = 0;
    for (const [start, end] of kept) {
      if (start !== glyphs.count) for (const column of columns) column.copyWithin(glyphs.count, start, end);
      glyphs.count += end - start;
    }
    return excluded;
  }
}
