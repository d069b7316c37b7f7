import { diffArrays } from "diff";
import { sum } from "../../document/numbers.ts";
import { NUMERIC } from "./significant.ts";

/** A place where a witness reads an element otherwise. Offsets are in the element's significant text. */
export interface Fault {
  start: number;
  end: number;
  /** What the witness has there. */
  theirs: string;
  numeric: boolean;
}

/** Changes closer than this are one fault: a diff finds stray common letters inside any dropped line. */
const LEAST_COMMON_RUN = 3;

/** A misread letter or two is noise. More in a row is a word that one side lacks. */
const MOST_MISREAD_LETTERS = 2;

/** A reading that differs by more than this share confirms nothing, not even the spots that it happens to share. */
const MOST_NOISE = 0.3;

/** Past this many changes two texts are simply different, and finding out how would take seconds. */
const MOST_CHANGES = 1000;

export function sizeOf({ start, end, theirs }: Fault): number {
  return Math.max(end - start, theirs.length);
}

export function totalSizeOf(faults: readonly Fault[]): number {
  return sum(faults.map(sizeOf));
}

export function isNoise(faults: readonly Fault[], text: string): boolean {
  return totalSizeOf(faults) > Math.max(MOST_MISREAD_LETTERS, MOST_NOISE * text.length);
}

export function isSerious(fault: Fault): boolean {
  return fault.numeric || sizeOf(fault) > MOST_MISREAD_LETTERS;
}

export function faultsBetween(ours: string, theirs: string): Fault[] {
  if (ours === theirs) return [];
  const changes = diffArrays(ours.split(""), theirs.split(""), { maxEditLength: MOST_CHANGES });
  if (!changes) return [{ start: 0, end: ours.length, theirs, numeric: NUMERIC.test(ours + theirs) }];
  const faults: Fault[] = [];
  let [at, theirAt, theirStart] = [0, 0, 0];
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (at - (faults.at(-1)?.end ?? -Infinity) >= LEAST_COMMON_RUN) {
        faults.push({ start: at, end: at, theirs: "", numeric: false });
        theirStart = theirAt;
      }
      const fault = faults[faults.length - 1];
      fault.end = at + (removed ? value.length : 0);
      fault.theirs = theirs.slice(theirStart, theirAt + (added ? value.length : 0));
      fault.numeric ||= NUMERIC.test(value.join(""));
    }
    if (!added) at += value.length;
    if (!removed) theirAt += value.length;
  }
  return faults;
}

/**
 * Whether two witnesses' faults concern the same spot of `text`. Where an insertion lies is uncertain by its own
 * length, and a number is one spot however long.
 */
export function coincide(a: Fault, b: Fault, text: string): boolean {
  const between = text.slice(Math.min(a.end, b.end), Math.max(a.start, b.start));
  const reach = Math.min(12, Math.max(a.theirs.length, b.theirs.length));
  return between.length <= reach || (a.numeric && b.numeric && /^[\d.,]{1,15}$/.test(between));
}

/** The spots of `text` that none of some readings bears out, as the closest of them has them. */
export function sharedFaults(readings: readonly Fault[][], text: string): Fault[] {
  const [closest, ...rest] = readings.toSorted((a, b) => a.length - b.length || totalSizeOf(a) - totalSizeOf(b));
  return closest.filter((fault) => rest.every((faults) => faults.some((other) => coincide(fault, other, text))));
}
