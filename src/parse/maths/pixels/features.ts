import type { Component } from "../../../raster/components.ts";

/** A glyph is resampled to this many cells each way, with a blank border of one. */
const GRID = 30;
/** Edges are summed over this many zones each way, in eight directions; the ink itself over `PATCHES`. */
const ZONES = 7;
const PATCHES = 10;

const FEATURE_COUNT = ZONES * ZONES * 8 + PATCHES * PATCHES + 3;

const cells = new Float32Array(GRID * GRID);
const line = new Float32Array(GRID);

/** The share of each cell that is ink. A narrow glyph is widened, but not to a square, so that its shape still shows. */
function resample({ left, top, right, bottom, runs }: Component): void {
  const [width, height] = [right - left, bottom - top];
  const inner = GRID - 2;
  const scaleX = (inner * Math.min(1, (width / height) ** 0.4)) / width;
  const scaleY = (inner * Math.min(1, (height / width) ** 0.4)) / height;
  const [startX, startY] = [(GRID - width * scaleX) / 2, (GRID - height * scaleY) / 2];
  cells.fill(0);
  for (let run = 0; run < runs.length; run += 3) {
    const x0 = startX + (runs[run + 1] - left) * scaleX;
    const x1 = startX + (runs[run + 2] - left) * scaleX;
    const y0 = startY + (runs[run] - top) * scaleY;
    const y1 = y0 + scaleY;
    for (let x = x0 | 0; x < x1; x++) line[x] = Math.min(x + 1, x1) - Math.max(x, x0);
    for (let y = y0 | 0; y < y1; y++) {
      const share = Math.min(y + 1, y1) - Math.max(y, y0);
      for (let x = x0 | 0; x < x1; x++) cells[y * GRID + x] += share * line[x];
    }
  }
}

/** Adds an edge's strength to the four zones around it. */
function addEdge(features: Float32Array, x: number, y: number, direction: number, strength: number): void {
  const u = ((x + 0.5) * (ZONES - 1)) / (GRID - 1);
  const v = ((y + 0.5) * (ZONES - 1)) / (GRID - 1);
  const at = ((v | 0) * ZONES + (u | 0)) * 8 + direction;
  const across = u - (u | 0);
  const down = v - (v | 0);
  features[at] += strength * (1 - across) * (1 - down);
  features[at + 8] += strength * across * (1 - down);
  features[at + ZONES * 8] += strength * (1 - across) * down;
  features[at + ZONES * 8 + 8] += strength * across * down;
}

function addEdges(features: Float32Array): void {
  for (let y = 0; y < GRID - 1; y++) {
    for (let x = 0, at = y * GRID; x < GRID - 1; x++, at++) {
      const dx = cells[at + 1] + cells[at + GRID + 1] - cells[at] - cells[at + GRID];
      const dy = cells[at + GRID] + cells[at + GRID + 1] - cells[at] - cells[at + 1];
      const sizeX = Math.abs(dx);
      const sizeY = Math.abs(dy);
      if (sizeX + sizeY < 0.02) continue;
      // The gradient is split between the nearest axis and the nearest diagonal.
      addEdge(features, x, y, sizeX > sizeY ? Number(dx > 0) : 2 + Number(dy > 0), Math.abs(sizeX - sizeY));
      addEdge(features, x, y, 4 + Number(dx > 0) + 2 * Number(dy > 0), Math.SQRT2 * Math.min(sizeX, sizeY));
    }
  }
}

/** What the classifier sees of some ink, whatever its size: edge directions by zone, coverage and proportions. */
export function featuresOf(ink: Component): Float32Array {
  const features = new Float32Array(FEATURE_COUNT);
  resample(ink);
  addEdges(features);
  const edges = ZONES * ZONES * 8;
  for (let at = 0; at < edges; at++) features[at] = Math.sqrt(features[at]) / 3;
  const step = GRID / PATCHES;
  for (let y = 0; y < GRID; y++) {
    const row = edges + ((y / step) | 0) * PATCHES;
    for (let x = 0; x < GRID; x++) features[row + ((x / step) | 0)] += cells[y * GRID + x] / step ** 2;
  }
  const [width, height] = [ink.right - ink.left, ink.bottom - ink.top];
  const aspect = Math.log(width / height);
  features.set(
    [2 * Math.min(3, Math.max(0, aspect)), 2 * Math.min(3, Math.max(0, -aspect)), (2 * ink.area) / (width * height)],
    FEATURE_COUNT - 3,
  );
  return features;
}
