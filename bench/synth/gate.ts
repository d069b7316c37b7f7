/**
 * Whether the legibility gate parts what OCR can read from what it cannot. Paragraphs, English and Chinese by turns, of a `pageloom synth` folder are
 * worn by every capture path, at up to 2.5 times the severity that the product allows.
 *
 *   npm run build && npx tsx bench/synth/gate.ts <folder> [paragraphs] [seed]
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../../src/document/blocks.ts";
import { grown, scaled } from "../../src/document/geometry.ts";
import type { Page } from "../../src/document/model.ts";
import { Random } from "../../src/document/random.ts";
import { encodePng, rasterPipeline, toRaster } from "../../src/io/images/codec.ts";
import { decodeImage } from "../../src/io/images/document.ts";
import { cropped } from "../../src/raster/pixels.ts";
import { ned } from "../../src/score/metrics/ned.ts";
import { readManifest } from "../../src/synth/dataset.ts";
import { CAPTURES } from "../../src/synth/specification.ts";
import { CAPTURE_PATHS } from "../../src/synth/wear/captures.ts";
import { demandsOf, LEAST_LEGIBILITY, legibilityOf } from "../../src/synth/wear/legibility.ts";
import { distribution, lettersOf, ocrBlocks, percent } from "./reading.ts";

const [folder, paragraphs = "12", seed = "1"] = process.argv.slice(2);
const random = new Random(seed);
const results: { capture: string; severity: number; legibility: number; added: number }[] = [];

for (const sample of random.shuffled(await readManifest(folder))) {
  if (results.length >= Number(paragraphs) * CAPTURES.length) break;
  const { blocks }: Page = JSON.parse(readFileSync(join(folder, sample.label ?? ""), "utf8")).pages[0];
  const block = blocks.find(
    (one) =>
      one.kind === "paragraph" &&
      !one.spans.some((span) => span.maths) &&
      textOf(one).length > 80 &&
      (one.lines?.length ?? 0) >= 3,
  );
  if (
    !block?.region ||
    sample.features?.includes("vertical") ||
    sample.kind === "magazine" ||
    (sample.language === "en") !== (results.length % 2 === 0)
  )
    continue;
  const image = await decodeImage(readFileSync(join(folder, sample.image)));
  const crop = cropped(image, grown(scaled(block.region, image.width, image.height), 2));
  const [r, g, b] = crop.data;
  const background = { r, g, b };
  const page = await toRaster(
    (await rasterPipeline(crop)).extend({ top: 50, bottom: 50, left: 50, right: 50, background }),
    3,
  );
  const errorOf = async (bytes: Uint8Array): Promise<number> =>
    ned(lettersOf([block]), lettersOf(await ocrBlocks(bytes)));
  const cleanError = await errorOf(await encodePng(page));
  const demands = demandsOf(page);
  for (const capture of CAPTURES) {
    const severity = random.between(0.4, 2.5) * demands.tolerance;
    const { bytes, view } = await CAPTURE_PATHS[capture](page, severity, random);
    const legibility = legibilityOf(demands, await decodeImage(bytes, 1), view.toImage);
    results.push({ capture, severity, legibility, added: (await errorOf(bytes)) - cleanError });
    console.error(
      sample.id,
      sample.language,
      capture,
      severity.toFixed(2),
      legibility.toFixed(3),
      percent(results[results.length - 1].added),
    );
  }
}

console.log("Character error added to the clean paragraph's, in percentage points:");
console.table({
  passed: distribution(results.filter(({ legibility }) => legibility >= LEAST_LEGIBILITY).map(({ added }) => added)),
  rejected: distribution(results.filter(({ legibility }) => legibility < LEAST_LEGIBILITY).map(({ added }) => added)),
});
