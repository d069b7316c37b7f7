import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { encodePng } from "../io/images/codec.ts";
import { decodeImage } from "../io/images/document.ts";
import { blankRaster } from "../raster/pixels.ts";
import { cutCrops } from "./crops.ts";

test("scored boxes are cut out, and a page without its picture is listed", async () => {
  const folder = scratchFolder();
  const poly = [10, 20, 40, 20, 40, 30, 10, 30];
  const layout_dets = ["title", "header"].map((category_type, anno_id) => ({
    category_type,
    anno_id,
    poly,
    text: "Words",
  }));
  const pages = ["here.png", "gone.png"].map((image_path) => ({ layout_dets, page_info: { image_path } }));
  writeFileSync(join(folder, "truth.json"), JSON.stringify(pages));
  writeFileSync(join(folder, "here.png"), await encodePng(blankRaster({ width: 50, height: 50 }, 3)));

  const summary = await cutCrops(join(folder, "truth.json"), { output: join(folder, "crops") });

  expect(summary).toMatchObject({
    crops: 1,
    failed: [{ page: "gone.png", message: expect.stringMatching(/No such file/) }],
  });
  expect(await decodeImage(readFileSync(join(folder, "crops", "here_0.png")))).toMatchObject({ width: 30, height: 10 });
});
