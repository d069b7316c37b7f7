import type { Sharp } from "sharp";
import { expect, test } from "vitest";
import { pdfOf, proseOf } from "../../../test/support/pages.ts";
import { rasterPipeline } from "../../io/images/codec.ts";
import { openSource } from "../../io/open.ts";
import { isLegible } from "./legibility.ts";

test.each<[string, boolean, (page: Sharp) => Sharp]>([
  ["white on black", true, (page) => page.negate()],
  ["in poor light", true, (page) => page.linear(0.4, 10)],
  ["faded almost away", false, (page) => page.linear(0.1, 225)],
  ["40 dpi", false, (page) => page.resize(280)],
])("a page that is %s is legible: %s", async (_, legible, worn) => {
  const clean = await (await (await openSource(await pdfOf(proseOf(1)))).page(1)).render({ scale: 2, channels: 1 });
  const image = await openSource(
    await worn(await rasterPipeline(clean))
      .png()
      .toBuffer(),
  );
  expect(await isLegible(await image.page(1))).toBe(legible);
});
