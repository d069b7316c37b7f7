// Turns the masks that tools/maths-train.py draws into the features that the parser computes, so that the two agree.
// Each mask in the input file is its width and height (16 bits each) and then a byte for each pixel.
import { readFileSync, writeFileSync } from "node:fs";
import { featuresOf } from "../src/parse/maths/pixels/features.ts";
import { joinedInk } from "../src/parse/maths/pixels/ink.ts";
import { componentsOf } from "../src/raster/components.ts";

const [input, output] = process.argv.slice(2);
const masks = readFileSync(input);
writeFileSync(output, "");
let batch: Uint8Array[] = [];
for (let at = 0; at < masks.length;) {
  const [width, height] = [masks.readUInt16LE(at), masks.readUInt16LE(at + 2)];
  const data = masks.subarray(at + 4, at + 4 + width * height);
  at += 4 + data.length;
  batch.push(new Uint8Array(featuresOf(joinedInk(componentsOf({ width, height, channels: 1, data }))).buffer));
  if (batch.length < 10_000 && at < masks.length) continue;
  writeFileSync(output, Buffer.concat(batch), { flag: "a" });
  batch = [];
}
