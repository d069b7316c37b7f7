import { readFileSync } from "node:fs";
import type { Component } from "../../../raster/components.ts";
import type { Face } from "../symbol.ts";
import { featuresOf } from "./features.ts";

/** A sign that the classifier knows, with its usual measurements in ems. `depth` is below the baseline. */
export interface Shape {
  text: string;
  face: Face;
  width: number;
  height: number;
  depth: number;
}

export interface Guess {
  shape: Shape;
  /** The logarithm of its probability. */
  score: number;
}

/** Ink that is taken for one sign. */
export interface Glyph {
  ink: Component;
  /** The likeliest first; never empty. */
  guesses: Guess[];
  /** The logarithm of the probability that it is one sign, and one of the first few guesses. */
  fit: number;
}

interface Network {
  sizes: number[];
  weights: Float32Array;
  shapes: Shape[];
}

/** Guesses less likely than this share of the best are dropped; context never outweighs so much. */
const LEAST_SHARE = 2e-4;
const MOST_GUESSES = 12;

/** Rare signs are rarer in print than in training, where they need examples: this much so, in log odds. */
const RARITY = 2;

const isRare = ({ text, face }: Shape): boolean =>
  face === "calligraphic" || face === "blackboard" || /[ˇ∘⋆⇐↔↑↓⇌∅¬℘ℜ□△∠&?%⊙⊕⊗≺≻⏞⏟ϑςΥ⌊⌋⌈⌉∧∨∝÷≈]/.test(text);

let network: Network | undefined;

function load(): Network {
  const asset = (name: string): Buffer => readFileSync(new URL(`../../../../assets/${name}`, import.meta.url));
  const description: { sizes: number[]; scale: number; signs: [string, Face, number, number, number][] } = JSON.parse(
    asset("maths-glyphs.json").toString(),
  );
  const integers = new Int16Array(new Uint8Array(asset("maths-glyphs.bin")).buffer);
  const weights = new Float32Array(integers);
  for (let at = 0; at < weights.length; at++) weights[at] *= description.scale;
  const shapes = description.signs.map(([text, face, width, height, depth]) => ({ text, face, width, height, depth }));
  const biases = weights.subarray(-shapes.length - 1);
  for (const [at, shape] of shapes.entries()) if (isRare(shape)) biases[at] -= RARITY;
  return { sizes: description.sizes, weights, shapes };
}

export function shapeOf(text: string, face: Face): Shape | undefined {
  network ??= load();
  return network.shapes.find((shape) => shape.text === text && shape.face === face);
}

/** One layer, whose weights start at `start`. Inputs below zero count as zero, which is the activation. */
function layer(inputs: Float32Array, weights: Float32Array, start: number, width: number): Float32Array {
  const sums = weights.slice(start + inputs.length * width, start + (inputs.length + 1) * width);
  const active: number[] = [];
  for (let at = 0; at < inputs.length; at++) if (inputs[at] > 0) active.push(at);
  // Four inputs at a time: the loop is bound by its reads and writes of `sums`.
  const input = (at: number): number => (at < active.length ? inputs[active[at]] : 0);
  const row = (at: number): number => start + (active[at] ?? 0) * width;
  for (let at = 0; at < active.length; at += 4) {
    const a = input(at);
    const b = input(at + 1);
    const c = input(at + 2);
    const d = input(at + 3);
    const p = row(at);
    const q = row(at + 1);
    const r = row(at + 2);
    const s = row(at + 3);
    for (let to = 0; to < width; to++) {
      sums[to] += a * weights[p + to] + b * weights[q + to] + c * weights[r + to] + d * weights[s + to];
    }
  }
  return sums;
}

/** Names some ink by its shape alone. The last of the network's outputs is for ink that is not one sign. */
export function classify(ink: Component): Glyph {
  network ??= load();
  const { sizes, weights, shapes } = network;
  let values = featuresOf(ink);
  for (let at = 1, start = 0; at < sizes.length; start += (sizes[at - 1] + 1) * sizes[at], at++) {
    values = layer(values, weights, start, sizes[at]);
  }
  let best = -Infinity;
  for (let at = 0; at < shapes.length; at++) best = Math.max(best, values[at]);
  let total = Math.exp(values[shapes.length] - best);
  const guesses: Guess[] = [];
  for (let at = 0; at < shapes.length; at++) {
    const score = values[at] - best;
    if (score < Math.log(LEAST_SHARE)) continue;
    total += Math.exp(score);
    guesses.push({ shape: shapes[at], score });
  }
  guesses.sort((a, b) => b.score - a.score).splice(MOST_GUESSES);
  for (const guess of guesses) guess.score -= Math.log(total);
  const fit = Math.log(guesses.slice(0, 3).reduce((share, { score }) => share + Math.exp(score), 1e-6));
  return { ink, guesses, fit };
}
