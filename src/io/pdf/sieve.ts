import { EXCLUSIONS, type Exclusion } from "../../document/model.ts";
import { GlyphFlag, type Glyphs, type Sheet } from "../../document/sheet.ts";

/** An accent that has become part of its letter is gone from the glyphs, but is not left out. */
const REASONS = [undefined, "merged", ...EXCLUSIONS] as const;

/** Notes which glyphs are to go or to move, and then does it all at once. */
export class Sieve {
  readonly glyphs: Glyphs;
  readonly #reasons: Uint8Array;
  /** Stretches of glyphs, by the glyph that they are to stand before. */
  readonly #moves = new Map<number, [start: number, end: number][]>();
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

  /** Puts the glyphs from `start` up to `end` before an earlier one. */
  move(start: number, end: number, before: number): void {
    this.#moves.set(before, [...(this.#moves.get(before) ?? []), [start, end]]);
    this.#untouched = false;
  }

  /** Rewrites the columns, and counts what has gone. */
  finish(): Sheet["excluded"] {
    const { glyphs } = this;
    const excluded: Sheet["excluded"] = {};
    if (this.#untouched) return excluded;
    for (let index = 0; index < glyphs.count; index++) {
      const reason = REASONS[this.#reasons[index]];
      if (reason && reason !== "merged") excluded[reason] = (excluded[reason] ?? 0) + 1;
      if (reason && reason !== "duplicate") glyphs.flags[index + 1] |= glyphs.flags[index] & GlyphFlag.spaceBefore;
    }
    const stretches = this.#keptStretches();
    for (const column of Object.values(glyphs).filter(ArrayBuffer.isView) as Float32Array[]) {
      const old = column.slice();
      glyphs.count = 0;
      for (const [start, end] of stretches) {
        column.set(old.subarray(start, end), glyphs.count);
        glyphs.count += end - start;
      }
    }
    return excluded;
  }

  #keptStretches(): [start: number, end: number][] {
    const stretches: [number, number][] = [];
    const taken = this.#reasons.slice();
    const take = (index: number): void => {
      if (taken[index]) return;
      taken[index] = 1;
      const last = stretches.at(-1);
      if (last?.[1] === index) last[1]++;
      else stretches.push([index, index + 1]);
    };
    for (let index = 0; index < this.glyphs.count; index++) {
      for (const [start, end] of this.#moves.get(index) ?? [])
        for (let moved = start; moved < end; moved++) take(moved);
      take(index);
    }
    return stretches;
  }
}
