/** A seeded generator (sfc32). Everything random in Pageloom draws from one, so that a run can be repeated. */
export class Random {
  readonly #state = new Uint32Array([0x9e3779b9, 0x243f6a88, 0xb7e15162, 1]);

  /** Different lists of seeds give unrelated streams: `new Random(seed, "fonts", pageNumber)`. */
  constructor(...seeds: (number | string)[]) {
    for (const character of seeds.join("\0")) {
      this.#state[0] ^= character.codePointAt(0) ?? 0;
      this.next();
    }
    for (let round = 0; round < 12; round++) this.next();
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.#state;
    const result = (state[0] + state[1] + state[3]++) >>> 0;
    state[0] = state[1] ^ (state[1] >>> 9);
    state[1] = state[2] + (state[2] << 3);
    state[2] = ((state[2] << 21) | (state[2] >>> 11)) + result;
    return result / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + this.next() * (high - low);
  }

  /** Both ends included. */
  integer(low: number, high: number): number {
    return Math.floor(this.between(low, high + 1));
  }

  chance(probability: number): boolean {
    return this.next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.integer(0, items.length - 1)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const result = [...items];
    for (let last = result.length - 1; last > 0; last--) {
      const other = this.integer(0, last);
      [result[last], result[other]] = [result[other], result[last]];
    }
    return result;
  }
}
