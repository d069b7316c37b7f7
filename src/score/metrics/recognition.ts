import { codePoints, commonLengthsByEnd } from "./levenshtein.ts";

export interface RecognitionRates {
  /** The share of the true characters that were read; null when there are none. */
  crr: number | null;
  /** The share of the output that is right; null when both sides are empty. Repeats and inventions lower it. */
  ocrr: number | null;
}

/** A character is right when it is in the longest common subsequence of the two texts, white space aside. */
export function recognitionRates(truth: string, prediction: string): RecognitionRates {
  const [expected, found] = [truth, prediction].map((text) => codePoints(text.normalize("NFC").replace(/\s+/g, "")));
  const right = commonLengthsByEnd(expected, found)[found.length];
  return {
    crr: expected.length > 0 ? right / expected.length : null,
    ocrr: expected.length + found.length > 0 ? right / Math.max(1, found.length) : null,
  };
}
