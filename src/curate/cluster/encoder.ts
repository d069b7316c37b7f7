import { readFile } from "node:fs/promises";
import { type Box, WHOLE_PAGE } from "../../document/geometry.ts";
import { resize } from "../../io/images/codec.ts";
import { WEIGHTS_FILE } from "../../io/models/registry.ts";
import { readModelFile } from "../../io/models/store.ts";
import { loadNetwork, type Network } from "../../io/onnx.ts";
import type { SourcePage } from "../../io/source.ts";
import type { Raster } from "../../raster/raster.ts";
import { dot } from "./pca.ts";

/** How a model wants its pixels: each channel's mean and deviation. */
const SCALINGS = {
  imagenet: { mean: [0.485, 0.456, 0.406], deviation: [0.229, 0.224, 0.225] },
  half: { mean: [0.5, 0.5, 0.5], deviation: [0.5, 0.5, 0.5] },
};

/** A frozen image encoder. */
export interface Encoder {
  /** An ONNX file; DINOv2-small when absent. */
  path?: string;
  /** Names its weights. */
  fingerprint: string;
  /** Of its square input, in pixels. */
  side: number;
  scaling: keyof typeof SCALINGS;
}

/** Drawn larger and then reduced, small print becomes texture and does not drop out. */
const OVERSAMPLING = 3;

const networks = new Map<string, Promise<Network>>();

async function load({ path }: Encoder): Promise<Network> {
  if (path) return loadNetwork(await readFile(path));
  const graph = await readFile(new URL("../../../assets/dinov2-small.onnx", import.meta.url));
  return loadNetwork(graph, "cpu", [{ path: WEIGHTS_FILE, data: await readModelFile("dinov2-small", WEIGHTS_FILE) }]);
}

function planesOf({ data, channels, width, height }: Raster, { scaling }: Encoder): Float32Array {
  const { mean, deviation } = SCALINGS[scaling];
  const area = width * height;
  return new Float32Array(3 * area).map((_, at) => {
    const plane = Math.floor(at / area);
    return (data[(at % area) * channels + (plane % channels)] / 255 - mean[plane]) / deviation[plane];
  });
}

/** A unit vector for a page or a part of it, squeezed into a square: the model's pooled output, or its first token. */
export async function embed(page: SourcePage, encoder: Encoder, region: Box = WHOLE_PAGE): Promise<number[]> {
  const { fingerprint, side } = encoder;
  const network = networks.getOrInsertComputed(fingerprint, () => load(encoder));
  const drawn = await page.render({ scale: (OVERSAMPLING * side) / Math.max(page.width, page.height), region });
  const data = planesOf(await resize(drawn, { width: side, height: side }), encoder);
  const outputs = await (await network)({ data, dims: [1, 3, side, side] });
  const output = outputs.find(({ dims }) => dims.length === 2) ?? outputs[0];
  const vector = output.data.subarray(0, output.dims.at(-1));
  const length = Math.sqrt(dot(vector, vector)) || 1;
  return Array.from(vector, (value) => Number((value / length).toFixed(5)));
}
