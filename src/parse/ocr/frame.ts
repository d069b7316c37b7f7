import type { Size } from "../../document/geometry.ts";
import type { Frame } from "../../document/model.ts";
import type { Drawing } from "./render.ts";

/** A mesh of this many cells each way follows a curled page to within a pixel or two. */
const MESH = 12;

/** Where a straightened drawing lies on its page. */
export function frameOf({ image, toPage, scale }: Drawing, page: Size): Frame {
  const rounded = (value: number): number => Math.round(value * 1e5) / 1e5;
  const steps = Array.from({ length: MESH + 1 }, (_, step) => step / MESH);
  const mesh = steps.map((down) =>
    steps.map((across): [number, number] => {
      const { x, y } = toPage(across * image.width, down * image.height);
      return [rounded(x / page.width), rounded(y / page.height)];
    }),
  );
  return { width: rounded(image.width / scale), height: rounded(image.height / scale), mesh };
}
