import { type Size, WHOLE_PAGE } from "../document/geometry.ts";
import { clamp } from "../document/numbers.ts";
import { checkPixels } from "./limits.ts";
import type { RenderOptions } from "./source.ts";

/** The pixels to render, within the whole page at the same scale. */
export interface PixelWindow extends Size {
  left: number;
  top: number;
  whole: Size;
}

/** Keeps a region's edge that falls on a pixel's edge from taking in one more pixel through rounding error. */
const ROUNDING = 1e-6;

/** The whole pixels that cover a region: always at least one, and none off the page. */
export function pixelWindow(page: Size, { scale, region = WHOLE_PAGE }: RenderOptions): PixelWindow {
  const whole = {
    width: Math.max(1, Math.round(page.width * scale)),
    height: Math.max(1, Math.round(page.height * scale)),
  };
  const left = clamp(Math.floor(region.left * whole.width + ROUNDING), 0, whole.width - 1);
  const top = clamp(Math.floor(region.top * whole.height + ROUNDING), 0, whole.height - 1);
  const width = clamp(Math.ceil(region.right * whole.width - ROUNDING), left + 1, whole.width) - left;
  const height = clamp(Math.ceil(region.bottom * whole.height - ROUNDING), top + 1, whole.height) - top;
  checkPixels({ width, height });
  return { left, top, width, height, whole };
}
