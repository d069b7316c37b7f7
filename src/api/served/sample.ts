import { stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { endsTheRun, toProblem } from "../../document/errors.ts";
import { sum } from "../../document/numbers.ts";
import type { FailedInput } from "../../io/inputs.ts";
import { mapInOrder } from "../../run/streams.ts";
import type { Listed } from "../corpus/ingest.ts";
import type { Session } from "../corpus/session.ts";
import { type Source, sourceOf } from "../sources.ts";

export interface Counted {
  documents: { source: Source; pages: number; bytes: number }[];
  failed: FailedInput[];
}

export async function countedInputs(
  { light, job, width, signal }: Session,
  listed: Listed,
  password?: string,
): Promise<Counted> {
  const counted: Counted = { documents: [], failed: [...listed.failed] };
  const attempts = mapInOrder(
    listed.inputs,
    width,
    async ({ path }): Promise<Counted["documents"][number] | FailedInput> => {
      try {
        const source = await sourceOf(path === "-" ? process.stdin : path, { password, signal });
        const pages = await light.run("countPages", source.ref, { ...job, attachment: source.bytes });
        return { source, pages, bytes: source.bytes?.length ?? (await stat(path)).size };
      } catch (error) {
        if (endsTheRun(error)) throw error;
        return { path, problem: toProblem(error) };
      }
    },
  );
  for await (const each of attempts) "problem" in each ? counted.failed.push(each) : counted.documents.push(each);
  return counted;
}

/** Writes up to `most` pages, evenly spread over the documents, as one-page files. */
export async function writeSample(
  { light, job }: Session,
  { documents }: Counted,
  most: number,
  folder: string,
): Promise<void> {
  const total = sum(documents.map(({ pages }) => pages));
  const count = Math.min(most, total);
  const wanted = Array.from({ length: count }, (_, n) => Math.floor(((n + 0.5) * total) / count));
  let first = 0;
  for (const { source, pages } of documents) {
    for (const index of wanted.filter((each) => each >= first && each < first + pages)) {
      const [page, how] = [
        { source: source.ref, number: index - first + 1 },
        { ...job, attachment: source.bytes },
      ];
      const pdf = await light.run("pdfOfPage", page, how);
      const bytes =
        pdf ?? (await light.run("shoot", { ...page, shots: [{ view: { dpi: 72, jpeg: true } }] }, how))[0].bytes;
      await writeFile(join(folder, `${index}.${pdf ? "pdf" : "jpg"}`), bytes);
    }
    first += pages;
  }
}
