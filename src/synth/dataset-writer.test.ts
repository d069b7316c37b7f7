import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../test/support/scratch.ts";
import { readManifest } from "./dataset.ts";
import { DatasetWriter } from "./dataset-writer.ts";

test("a second run adds to the manifest, and leaves no image of an id that it replaced", async () => {
  const folder = scratchFolder();
  for (const names of [
    ["a.png", "b.png"],
    ["b.jpg", "c.jpg"],
  ]) {
    const dataset = await DatasetWriter.open(folder, false);
    for (const name of names) {
      const image = `images/${name}`;
      await dataset.add({ files: [[image, name]], samples: [{ id: name[0], image, group: name[0] }] });
    }
    await dataset.close();
  }
  expect(readdirSync(join(folder, "images"))).toEqual(["a.png", "b.jpg", "c.jpg"]);
  expect((await readManifest(folder)).map(({ image }) => image)).toEqual([
    "images/a.png",
    "images/b.jpg",
    "images/c.jpg",
  ]);
});
