import type { Size } from "../../document/geometry.ts";
import type { Tensor } from "../../io/onnx.ts";
import type { Raster } from "../../raster/raster.ts";

/** For each of a model's three input planes, the value that stands for each level. */
export type Normalisation = readonly Float32Array[];

function plane(mean: number, deviation: number): Float32Array {
  return Float32Array.from({ length: 256 }, (_, level) => (level / 255 - mean) / deviation);
}

export const IMAGENET: Normalisation = [plane(0.485, 0.229), plane(0.456, 0.224), plane(0.406, 0.225)];
export const CENTRED: Normalisation = [0, 1, 2].map(() => plane(0.5, 0.5));

/** An image as a batch of one, in the blue, green, red order of Paddle's models, padded with zeros on the right and below to `size`. */
export function tensorOf(image: Raster, normalisation: Normalisation, size: Size = image): Tensor {
  const data = new Float32Array(3 * size.width * size.height);
  const { width, height, channels, data: levels } = image;
  for (const [channel, values] of normalisation.entries()) {
    for (let y = 0; y < height; y++) {
      const row = (channel * size.height + y) * size.width;
      let from = y * width * channels + (channels === 3 ? 2 - channel : 0);
      for (let x = 0; x < width; x++, from += channels) data[row + x] = values[levels[from]];
    }
  }
  return { data, dims: [1, 3, size.height, size.width] };
}
