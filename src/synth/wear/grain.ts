import { Random } from "../../document/random.ts";

const TABLE_LENGTH = 1 << 17;
let table: Float32Array | undefined;

/**
 * Noise of unit variance for one row of pixels: a stretch of one long table, from a random place. Drawing each value
 * afresh would cost more than all the rest of a capture.
 */
export function grainLine(random: Random, length: number): Float32Array {
  if (!table || table.length < 2 * length) {
    const source = new Random("grain");
    table = Float32Array.from(
      { length: Math.max(TABLE_LENGTH, 2 * length) },
      () => 2 * (source.next() + source.next() + source.next() - 1.5),
    );
  }
  const start = random.integer(0, Math.max(TABLE_LENGTH, 2 * length) - length);
  return table.subarray(start, start + length);
}

/** A level kept from 0 to 255. Integer arithmetic spares a clamped array's rounding. */
export function toByte(level: number): number {
  const whole = level | 0;
  return whole & ~255 ? (whole < 0 ? 0 : 255) : whole;
}
