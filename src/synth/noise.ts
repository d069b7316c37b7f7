import type { Random } from "../document/random.ts";

const SIDE = 64;
const MASK = SIDE - 1;

/** Smooth value noise, from -1 to 1, with about one bump to the unit. */
export class Noise {
  readonly #lattice = new Float32Array(SIDE * SIDE);

  constructor(random: Random) {
    for (let at = 0; at < this.#lattice.length; at++) this.#lattice[at] = random.between(-1, 1);
  }

  at(x: number, y: number): number {
    const lattice = this.#lattice;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const across = smoothStep(x - column);
    const left = column & MASK;
    const right = (column + 1) & MASK;
    const upper = (row & MASK) * SIDE;
    const lower = ((row + 1) & MASK) * SIDE;
    const top = lattice[upper + left] + (lattice[upper + right] - lattice[upper + left]) * across;
    const bottom = lattice[lower + left] + (lattice[lower + right] - lattice[lower + left]) * across;
    return top + (bottom - top) * smoothStep(y - row);
  }

  /** Flat triangles between the same points, with sharp edges where they meet. */
  faceted(x: number, y: number): number {
    const lattice = this.#lattice;
    const column = Math.floor(x);
    const row = Math.floor(y);
    const across = x - column;
    const down = y - row;
    const first = lattice[(row & MASK) * SIDE + (column & MASK)];
    const last = lattice[((row + 1) & MASK) * SIDE + ((column + 1) & MASK)];
    const turn = across > down ? 1 : 0;
    const between = lattice[((row + 1 - turn) & MASK) * SIDE + ((column + turn) & MASK)];
    return first + (between - first) * Math.max(across, down) + (last - between) * Math.min(across, down);
  }

  /** With ever finer and fainter detail added, as in clouds. */
  fractal(x: number, y: number, octaves: number): number {
    let total = 0;
    for (let octave = 0, scale = 1; octave < octaves; octave++, scale *= 2) {
      total += this.at(x * scale + octave * 11.3, y * scale + octave * 5.7) / (2 * scale);
    }
    return total;
  }
}

/** Eases from 0 to 1 as `t` goes from 0 to 1, and stays there outside. */
export function smoothStep(t: number): number {
  return t <= 0 ? 0 : t >= 1 ? 1 : t * t * (3 - 2 * t);
}
