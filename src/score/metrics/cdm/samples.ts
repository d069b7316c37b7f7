/** The pairs of indices that NumPy's `default_rng(2026).choice(count, 2, replace=False)` draws, one call after another. */

const MULTIPLIER = 0x2360ed051fc65da44385df649fccf645n;
const INCREMENT = 253583831573602660626028118101560951819n;
const WORD = 2 ** 32;

let state = 185168654372936159333097075870931536645n;
/** Every round restarts from the same seed, so the stream is made once. */
const words: number[] = [];

/** PCG64 (XSL-RR); each output is two 32-bit words, the low one first. */
function wordAt(index: number): number {
  while (words.length <= index) {
    state = BigInt.asUintN(128, state * MULTIPLIER + INCREMENT);
    const folded = BigInt.asUintN(64, (state >> 64n) ^ state);
    const turn = state >> 122n;
    const output = BigInt.asUintN(64, (folded >> turn) | (folded << (64n - turn)));
    words.push(Number(BigInt.asUintN(32, output)), Number(output >> 32n));
  }
  return words[index];
}

/** For a `count` of 3 or more, a function that gives the next pair each time. */
export function pairSampler(count: number): () => [number, number] {
  let used = 0;
  /** Lemire's method. */
  const below = (bound: number): number => {
    for (;;) {
      const product = wordAt(used++) * bound;
      const value = Math.floor(product / WORD);
      const rest = product - value * WORD;
      if (rest >= bound || rest >= WORD % bound) return value;
    }
  };
  return () => {
    const first = below(count - 1);
    const second = below(count);
    // NumPy shuffles the two, which changes nothing here but takes a word.
    used++;
    return [first, second === first ? count - 1 : second];
  };
}
