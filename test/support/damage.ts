import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { decodePDFRawStream, PDFDocument, PDFName, PDFRawStream } from "pdf-lib";
import sharp from "sharp";
import { ingest, parseFiles } from "../../src/api/index.ts";
import { Random } from "../../src/document/random.ts";
import { rasterPipeline } from "../../src/io/images/codec.ts";
import { openSource } from "../../src/io/open.ts";
import { put } from "./pages.ts";

type Damage = (file: Buffer, random: Random) => Buffer;

/** The ways in which the program itself, and not the file, has failed. */
export const FAULTS = ["internal", "worker-crashed", "deadline"];

/** A page of these files takes well under a second, so one that takes a minute has hung. */
const RUNNING = { jobs: 1, deadline: 60 };

/** Up to a disk block of a file. */
function stretchOf({ length }: Buffer, random: Random): [start: number, end: number] {
  const start = random.integer(0, length - 1);
  return [start, Math.min(length, start + 2 ** random.integer(0, 12))];
}

function withBitsFlipped(file: Buffer, random: Random, count: number, from: number, to: number): Buffer {
  for (let n = 0; n < count; n++) file[random.integer(from, to - 1)] ^= 1 << random.integer(0, 7);
  return file;
}

const asText = (file: Buffer, change: (text: string) => string): Buffer =>
  Buffer.from(change(file.toString("latin1")), "latin1");

/** What downloads, disks, mail gateways and faulty writers do to a file. Each may change the bytes that it is given. */
const DAMAGES: Record<string, Damage> = {
  truncated: (file, random) => file.subarray(0, random.integer(0, file.length - 1)),
  "end-lost": (file, random) => file.subarray(0, -random.integer(1, 600)),
  "end-zeroed": (file, random) => file.fill(0, random.integer(0, file.length - 1)),
  flipped: (file, random) => withBitsFlipped(file, random, 2 ** random.integer(0, 6), 0, file.length),
  "header-flipped": (file, random) => withBitsFlipped(file, random, 2, 8, 200),
  "trailer-flipped": (file, random) => withBitsFlipped(file, random, 2, file.length - 250, file.length),
  "block-zeroed": (file, random) => file.fill(0, ...stretchOf(file, random)),
  "block-lost": (file, random) => {
    const [start, end] = stretchOf(file, random);
    return Buffer.concat([file.subarray(0, start), file.subarray(end)]);
  },
  "block-repeated": (file, random) => {
    const [start, end] = stretchOf(file, random);
    return Buffer.concat([file.subarray(0, end), file.subarray(start)]);
  },
  "numbers-changed": (file, random) =>
    asText(file, (text) =>
      text.replace(/\d+/g, (digits) =>
        random.chance(0.01) ? random.pick(["0", "9", "-"]).padEnd(digits.length, random.pick(["0", "9"])) : digits,
      ),
    ),
  "sent-as-text": (file, random) =>
    asText(file, (text) => text.replace(/\n/g, (end) => (random.chance(0.5) ? "\r\n" : end))),
};

/** Damage to a compressed stream only ends it, so this copy lets it reach the pages' operators and the fonts. */
async function uncompressed(pdf: Uint8Array): Promise<Uint8Array> {
  const document = await PDFDocument.load(pdf, { updateMetadata: false });
  const filter = PDFName.of("Filter");
  for (const [ref, object] of document.context.enumerateIndirectObjects()) {
    if (!(object instanceof PDFRawStream) || object.dict.get(filter) !== PDFName.of("FlateDecode")) continue;
    const contents = decodePDFRawStream(object).decode();
    object.dict.delete(filter);
    document.context.assign(ref, PDFRawStream.of(object.dict, contents));
  }
  return document.save({ useObjectStreams: false });
}

/** Sound files by name: some of the sample PDFs, and a picture of one in every image format. */
export async function soundFiles(samples: readonly string[]): Promise<Record<string, Uint8Array>> {
  const files: Record<string, Uint8Array> = {};
  for (const name of samples) {
    files[`${name}.pdf`] = readFileSync(fileURLToPath(new URL(`../../samples/${name}.pdf`, import.meta.url)));
    files[`${name}-uncompressed.pdf`] = await uncompressed(files[`${name}.pdf`]);
  }
  const source = await openSource(files[`${samples[0]}.pdf`]);
  const raster = await (await source.page(1)).render({ scale: 0.5 });
  source.close();
  const image = await rasterPipeline(raster);
  const { width, height, channels, data } = raster;
  const twice = sharp(Buffer.concat([data, data]), {
    raw: { width, height: 2 * height, channels, pageHeight: height },
  });
  const images = {
    "plain.png": image.clone().png(),
    "interlaced.png": image.clone().png({ progressive: true, palette: true }),
    "baseline.jpg": image.clone().withMetadata({ orientation: 6 }).jpeg(),
    "progressive.jpg": image.clone().jpeg({ progressive: true }),
    "lossy.webp": image.clone().webp(),
    "lossless.webp": image.clone().webp({ lossless: true }),
    "fax.tif": image.clone().toColourspace("b-w").tiff({ compression: "ccittfax4", bitdepth: 1 }),
    "tiled.tif": image.clone().tiff({ compression: "jpeg", tile: true }),
    "pages.tif": twice.tiff({ compression: "lzw" }),
  };
  for (const [name, encoded] of Object.entries(images)) files[name] = await encoded.toBuffer();
  return files;
}

/** What became of a damaged copy: the codes of its errors and of its failed pages. With none, it gave a whole result. */
export interface Fate {
  name: string;
  codes: string[];
}

/** Makes `count` damaged copies, of each file and kind in turn. Each is parsed, and ingested, which draws its pages. */
export async function fatesOfCopies(
  files: Record<string, Uint8Array>,
  { count, seed, scratch }: { count: number; seed: number; scratch: string },
): Promise<Fate[]> {
  const [originals, damages] = [Object.entries(files), Object.entries(DAMAGES)];
  const fates: Fate[] = [];
  for (let n = 0; n < count; n++) {
    const [original, bytes] = originals[n % originals.length];
    const [kind, damage] = damages[((n % originals.length) + Math.floor(n / originals.length)) % damages.length];
    const name = `${n}.${kind}.${original}`;
    const path = put(scratch, name, damage(Buffer.from(bytes), new Random(seed, n)));
    const parsed = await parseFiles([path], { ...RUNNING, parser: "text", output: join(scratch, "parsed") });
    const corpus = join(scratch, "corpus");
    const { ingested, status } = await ingest([path], { ...RUNNING, output: corpus });
    rmSync(corpus, { recursive: true });
    const failedPages = parsed.files.flatMap(({ problems }) => problems.filter(({ status }) => status === "failed"));
    const failures = [...parsed.failed, ...ingested.failed, ...status.failures].map(({ problem }) => problem);
    fates.push({ name, codes: [...failures, ...failedPages].map(({ code }) => code) });
  }
  return fates;
}
