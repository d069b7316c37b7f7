import { existsSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { PageloomError } from "../../document/errors.ts";
import { readText } from "../../io/files.ts";
import { CORPUS_DATABASE } from "../../io/inputs.ts";
import type { Track } from "../../score/evaluation.ts";
import type { Protocol, TruthPage } from "../../score/protocol.ts";
import type { StrictTruth } from "../../score/strict/protocol.ts";
import { labelsFolder, parseJson } from "../../score/truth-files.ts";
import type { Settings } from "./options.ts";

const TRACKS_FILE = "tracks.json";
const USUAL_TRACKS = ["clean", "worn", "photo"];

const tracksSchema = z.object({ tracks: z.array(z.object({ name: z.string(), simulated: z.boolean().optional() })) });

async function corpusPages({ truth: path, protocol, split }: Settings): Promise<TruthPage<StrictTruth>[]> {
  if (protocol !== "strict") {
    throw new PageloomError("usage", `${path} is a corpus, which the ${protocol} protocol cannot read.`, {
      hint: "Use --protocol strict, or export the labels with `pageloom export --format markdown`.",
    });
  }
  const corpus = await (await import("../corpus/open.ts")).openCorpus(path);
  try {
    const pages = [...corpus.pages(split)].filter(({ accepted }) => accepted);
    if (pages.length === 0) {
      throw new PageloomError(
        "invalid-data",
        `${path} has no accepted label${split === "all" ? "" : ` in its ${split} split`}.`,
        {
          hint: "`pageloom status` shows what it holds.",
        },
      );
    }
    return pages.map(({ name, contents, file, number, split }) => ({
      id: name,
      truth: { blocks: contents },
      images: [file],
      pageNumber: number,
      attributes: { split: [split] },
    }));
  } finally {
    corpus.close();
  }
}

/** The pages of the truth: at least one, and no two with one id. */
export async function loadLabels(protocol: Protocol, settings: Settings): Promise<TruthPage[]> {
  const path = settings.truth;
  const pages = await (existsSync(join(path, CORPUS_DATABASE))
    ? corpusPages(settings)
    : protocol.loadTruth(path, settings));
  const repeated = [...Map.groupBy(pages, ({ id }) => id)].find(([, namesakes]) => namesakes.length > 1);
  if (pages.length > 0 && !repeated) return pages;
  throw new PageloomError(
    "invalid-data",
    `The truth at ${path} has ${repeated ? `two pages named ${repeated[0]}` : "no pages"}.`,
    {
      hint: "Give --truth the file or folder of one benchmark, and name its --protocol.",
    },
  );
}

/** The tracks that the truth folder lists or, if all its pages lie in sub-folders of the usual names, those. */
export async function loadTracks(path: string, pages: readonly TruthPage[]): Promise<Track[]> {
  const file = join(labelsFolder(path), TRACKS_FILE);
  if (existsSync(file)) return parseJson(await readText(file), tracksSchema, file).tracks;
  const folders = new Set(pages.map(({ id }) => id.slice(0, id.indexOf("/") + 1)));
  const tracks = USUAL_TRACKS.filter((name) => folders.has(`${name}/`));
  return tracks.length === folders.size ? tracks.map((name) => ({ name })) : [];
}
