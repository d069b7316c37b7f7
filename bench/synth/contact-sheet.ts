/**
 * Draws the contact sheet of docs/synthesis.md from a `pageloom synth` folder: its first page of each kind in English
 * and in Chinese, vertical ones, and a copy by each capture path.
 *
 *   npx tsx bench/synth/contact-sheet.ts <folder>
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../../src/io/files.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { readManifest, type Sample } from "../../src/synth/dataset.ts";
import { CAPTURES, PAGE_KINDS } from "../../src/synth/specification.ts";
import { wornCopy } from "../../src/synth/wear/wear.ts";
import { montage } from "./montage.ts";

const [folder] = process.argv.slice(2);
const samples = await readManifest(folder);

function first(kind: string, chinese: boolean, vertical = false): Uint8Array {
  const fits = (sample: Sample): boolean =>
    sample.kind === kind &&
    (sample.language !== "en") === chinese &&
    sample.features?.includes("vertical") === vertical;
  const sample = samples.find(fits);
  if (!sample) throw new Error(`${folder} has too few pages: no ${chinese ? "Chinese" : "English"} ${kind}.`);
  return readFileSync(join(folder, sample.image));
}

const clean = [
  ...PAGE_KINDS.flatMap((kind) => [first(kind, false), first(kind, true)]),
  first("book", true, true),
  first("newspaper", true, true),
];
const worn: Uint8Array[] = [];
for (const [index, capture] of ([...CAPTURES, "photo", "photo", "photo"] as const).entries()) {
  const page = await decodeImage(clean[[0, 2, 7, 4, 18, 9, 20, 14][index]]);
  worn.push((await wornCopy(page, undefined, { capture, severity: 1, seed: String(index) })).bytes);
}
await writeAtomically("docs/contact-sheet.jpg", await montage([...clean, ...worn], 8, 250));
