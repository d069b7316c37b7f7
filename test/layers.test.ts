import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";

const LAYERS = "cli server api report train curate corpus synth parse verify score run io raster latex document".split(
  " ",
);
const src = fileURLToPath(new URL("../src", import.meta.url));

const sources = readdirSync(src, { recursive: true, encoding: "utf8" })
  .filter((file) => /(?<!\.test|\.fixture)\.ts$/.test(file))
  .map((file) => ({
    file,
    layer: file.split(sep)[0],
    imports: Array.from(
      readFileSync(join(src, file), "utf8").matchAll(/(?:from |import\(?\s*)"([^"]+)"/g),
      (m) => m[1],
    ),
  }));

test("every source file is in a known layer", () => {
  expect(sources.filter(({ layer }) => !LAYERS.includes(layer))).toEqual([]);
});

test("imports point down the layers only", () => {
  const upward = sources.flatMap(({ file, layer, imports }) =>
    imports
      .filter((path) => path.startsWith("."))
      .map((path) => relative(src, resolve(src, dirname(file), path)))
      .filter((target) => LAYERS.indexOf(target.split(sep)[0]) < LAYERS.indexOf(layer))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("the document model does no I/O", () => {
  const model = sources.filter(({ layer }) => layer === "document");
  expect(model.flatMap(({ imports }) => imports.filter((path) => path.startsWith("node:")))).toEqual([]);
});
