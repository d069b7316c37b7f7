/**
 * What a photo costs the `ocr` parser: MDPBench's real photos of printed pages, beside our simulated photos of the
 * same pages. Writes both to `.cache/photos.jpg`, each real one above ours.
 *
 *   npm run build && npx tsx bench/synth/photos.ts [photos of each page]
 */
import { readdirSync, readFileSync } from "node:fs";
import { join, parse } from "node:path";
import { isFurniture } from "../../src/document/blocks.ts";
import { mean } from "../../src/document/numbers.ts";
import { readOmniDocBench } from "../../src/document/omnidocbench.ts";
import { writeAtomically } from "../../src/io/files.ts";
import { pipelineOf, toRaster } from "../../src/io/images/codec.ts";
import { ned } from "../../src/score/metrics/ned.ts";
import { wornCopy } from "../../src/synth/wear/wear.ts";
import { montage } from "./montage.ts";
import { lettersOf, ocrBlocks, percent } from "./reading.ts";

const SET = "../shared/corpus/mdpbench-demo";
/** A table, a book, a magazine and a slide, in scripts that the recogniser knows. */
const PAGES = ["en_paper_13", "es_book_0", "fr_magazine_25", "zh_slide_45"];
const PHOTOS_A_PAGE = Number(process.argv[2] ?? 3);
/** The page is printed on A4 and seen at 200 dpi. */
const LONG_SIDE = 2340;

const truths = readOmniDocBench(readFileSync(join(SET, "truth.json"), "utf8"), "truth.json");
const files = readdirSync(join(SET, "images")).sort();
const rows: { photo: string; clean: number; real: number; simulated: number }[] = [];
const images: Record<"real" | "simulated", Uint8Array[]> = { real: [], simulated: [] };

for (const name of PAGES) {
  const truth = lettersOf(
    truths.find(({ id }) => id === name)?.page.blocks.filter((block) => !isFurniture(block)) ?? [],
  );
  const errorOf = async (bytes: Uint8Array): Promise<number> =>
    ned(truth, lettersOf((await ocrBlocks(bytes)).filter((block) => !isFurniture(block))));
  const original = readFileSync(join(SET, "images", files.find((file) => parse(file).name === name) ?? ""));
  const page = await toRaster(
    (await pipelineOf(original)).removeAlpha().resize(LONG_SIDE, LONG_SIDE, { fit: "inside" }),
    3,
  );
  const clean = await errorOf(original);
  for (const file of files.filter((one) => one.startsWith(`${name}_`)).slice(0, PHOTOS_A_PAGE)) {
    const real = readFileSync(join(SET, "images", file));
    const { bytes } = await wornCopy(page, undefined, { capture: "photo", severity: 0.8, seed: file });
    images.real.push(real);
    images.simulated.push(bytes);
    rows.push({ photo: parse(file).name, clean, real: await errorOf(real), simulated: await errorOf(bytes) });
  }
}

await writeAtomically(".cache/photos.jpg", await montage([...images.real, ...images.simulated], rows.length, 250));
const meanOf = (key: "clean" | "real" | "simulated"): number => mean(rows.map((row) => row[key]));
rows.push({ photo: "mean", clean: meanOf("clean"), real: meanOf("real"), simulated: meanOf("simulated") });
console.log("Character error of the whole page, in per cent:");
console.table(
  rows.map(({ photo, clean, real, simulated }) => ({
    photo,
    clean: percent(clean),
    real: percent(real),
    simulated: percent(simulated),
  })),
);
