import { join } from "node:path";
import { contentsOf } from "../../corpus/labels.ts";
import { nameOf, type StoredPage } from "../../corpus/pages.ts";
import { isAccepted } from "../../corpus/resolve.ts";
import type { LabelledPage } from "../../corpus/selection.ts";
import { toMarkdown } from "../../document/markdown/write.ts";
import { DiskMap } from "../../io/disk-map.ts";
import { readIfPresent, sha256 } from "../../io/files.ts";
import { type OutputFolder, RECORDS_SERIES } from "../../io/output-folder.ts";
import { mapInOrder } from "../../run/streams.ts";
import type { PictureRequest } from "./pictures.ts";
import { type RecordTask, type Row, rowOf, type TrainingRecord, type Wording } from "./records.ts";

export interface Exported {
  /** How many records of each task were written; for Markdown, how many pages. */
  records: Partial<Record<RecordTask | "question", number>>;
  /** The files to open, without the pictures. For Markdown, the folder. */
  files: string[];
}

export interface RecordWriter {
  folder: OutputFolder;
  /** Names the files, and the series that they belong to: the split. */
  name: string;
  dpi: number;
  /** How many pages to have under way at once. */
  width: number;
  /** A folder of pictures from an earlier export, which spares rendering them again. */
  earlier: string;
  wordingOf(record: TrainingRecord): Wording;
  /** Columns that one trainer wants beside ours. */
  more?(row: Row): object;
  draw(page: StoredPage, request: PictureRequest): Promise<Uint8Array[]>;
}

/** Larger pages and photos are scaled down to this, which is what document models take at most. */
const LONGEST_SIDE = 3500;

/** A Parquet file holds the records of pages with ids in a range this long, so a new page rewrites only the last. */
const PAGES_IN_SHARD = 200;

function encodingFor({ format }: StoredPage): PictureRequest["encoding"] {
  return format === "jpeg" || format === "webp" ? "jpg" : "png";
}

/** Named by what it shows, so a picture that is there is never drawn again. */
function pictureName({ page, region, shot }: TrainingRecord, dpi: number): string {
  const part = sha256(JSON.stringify(shot ?? [region, dpi])).slice(0, 10);
  const extension = shot ? (shot.view.jpeg ? "jpg" : "png") : encodingFor(page);
  return `images/${page.document.slice(0, 16)}/p${page.number}-${part}.${extension}`;
}

/** The pictures of some records of one page, by name. */
async function picturesFor(
  records: readonly TrainingRecord[],
  { dpi, earlier, draw }: RecordWriter,
): Promise<Map<string, Uint8Array>> {
  const pictures = new Map<string, Uint8Array>();
  const lacking = new Map<string, TrainingRecord>();
  for (const record of records) {
    const name = pictureName(record, dpi);
    const bytes = pictures.get(name) ?? (await readIfPresent(join(earlier, name)));
    if (bytes) pictures.set(name, bytes);
    else lacking.set(name, record);
  }
  if (lacking.size === 0) return pictures;
  const [{ page }] = records;
  const regions = Array.from(lacking.values(), ({ region }) => region);
  const shots = [...lacking.values()].flatMap(({ shot }) => shot ?? []);
  const drawn = await draw(page, { regions, shots, dpi, longestSide: LONGEST_SIDE, encoding: encodingFor(page) });
  for (const [n, name] of [...lacking.keys()].entries()) pictures.set(name, drawn[n]);
  return pictures;
}

/** Names the files of one split in one form, in their folder's record. */
export function seriesOf(form: "jsonl" | "parquet", split: string): string {
  return `${form === "jsonl" ? RECORDS_SERIES : form} ${split}`;
}

function columnsOf(record: TrainingRecord, { wordingOf, more }: RecordWriter): Row {
  const row = rowOf(record, wordingOf(record));
  return { ...row, ...more?.(row) };
}

function count(into: Exported["records"], records: readonly TrainingRecord[]): void {
  for (const { task } of records) into[task] = (into[task] ?? 0) + 1;
}

/** Chat JSONL, with its pictures as files. `pages` gives each page's records together. */
export async function writeJsonl(pages: Iterable<TrainingRecord[]>, writer: RecordWriter): Promise<Exported> {
  const { folder, dpi } = writer;
  const [file, series] = [`${writer.name}.jsonl`, seriesOf("jsonl", writer.name)];
  const wanted = new DiskMap();
  wanted.set(file);
  const result: Exported = { records: {}, files: [join(folder.path, file)] };
  async function linesOf(records: TrainingRecord[]): Promise<string> {
    const lacking = records.filter((record) => !folder.isCurrent(pictureName(record, dpi), ""));
    for (const [name, bytes] of await picturesFor(lacking, writer)) await folder.writeFor(series, "", name, bytes);
    count(result.records, records);
    for (const record of records) wanted.set(pictureName(record, dpi));
    return records
      .map((record) => `${JSON.stringify({ ...columnsOf(record, writer), images: [pictureName(record, dpi)] })}\n`)
      .join("");
  }
  await folder.writeFor(series, "", file, mapInOrder(pages, writer.width, linesOf));
  await folder.prune(series, wanted);
  return result;
}

function* inShards(pages: Iterable<TrainingRecord[]>): Generator<[number, TrainingRecord[][]]> {
  let [number, shard]: [number, TrainingRecord[][]] = [0, []];
  for (const records of pages) {
    if (records.length === 0) continue;
    const own = Math.floor(records[0].page.id / PAGES_IN_SHARD);
    if (own !== number && shard.length > 0) yield [number, shard.splice(0)];
    number = own;
    shard.push(records);
  }
  if (shard.length > 0) yield [number, shard];
}

/** Parquet with the pictures inside. `pages` gives each page's records together, in the order of the pages' ids. */
export async function writeParquet(pages: Iterable<TrainingRecord[]>, writer: RecordWriter): Promise<Exported> {
  const { folder, dpi } = writer;
  const series = seriesOf("parquet", writer.name);
  const wanted = new Set<string>();
  const records: Exported["records"] = {};
  for (const [number, shard] of inShards(pages)) {
    const file = `${writer.name}-${String(number).padStart(5, "0")}.parquet`;
    const rows = shard.flat().map((record) => ({ ...columnsOf(record, writer), path: pictureName(record, dpi) }));
    const key = sha256(JSON.stringify(rows));
    wanted.add(file);
    count(records, shard.flat());
    if (folder.isCurrent(file, key)) continue;
    const pictures = new Map<string, Uint8Array>();
    for await (const some of mapInOrder(shard, writer.width, (ofPage) => picturesFor(ofPage, writer))) {
      for (const [name, bytes] of some) pictures.set(name, bytes);
    }
    const { toParquet } = await import("./parquet.ts");
    await folder.writeFor(
      series,
      key,
      file,
      toParquet(rows.map(({ path, ...row }) => ({ ...row, images: [{ bytes: pictures.get(path), path }] }))),
    );
  }
  await folder.prune(series, wanted);
  return { records, files: Array.from(wanted, (file) => join(folder.path, file)) };
}

/** Each accepted page as `<name>.md`, without furniture. Names do not tell splits apart, so a folder holds one export. */
export async function writeMarkdown(
  pages: Iterable<LabelledPage>,
  folder: OutputFolder,
  plain: boolean,
): Promise<Exported> {
  const series = "markdown";
  const wanted = new Set<string>();
  for (const { page, label } of pages) {
    if (!isAccepted(label)) continue;
    const [name, markdown] = [`${nameOf(page)}.md`, toMarkdown(contentsOf(label), { plain })];
    wanted.add(name);
    if (!folder.isCurrent(name, sha256(markdown))) await folder.writeFor(series, sha256(markdown), name, markdown);
  }
  await folder.prune(series, wanted);
  return { records: { page: wanted.size }, files: [folder.path] };
}
