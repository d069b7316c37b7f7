import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { encodeJpeg } from "../../io/images/codec.ts";
import { openSource } from "../../io/open.ts";
import { OutputFolder } from "../../io/output-folder.ts";
import { evaluationCsv } from "../../report/eval/csv.ts";
import { evaluationReport, type ShownPage } from "../../report/eval/report.ts";
import type { Evaluation } from "../../score/evaluation.ts";
import type { TruthPage } from "../../score/protocol.ts";
import { type ScoreJob, scorePrediction } from "./score-step.ts";

/** Pixels on a page's longer side: body text stays legible at about 150 kB a page. */
const PICTURE_SIZE = 1300;
const PICTURE_QUALITY = 70;

async function pictureOf({ images = [], pageNumber = 1 }: TruthPage): Promise<Uint8Array | undefined> {
  const path = images.find(existsSync);
  if (!path) return undefined;
  const source = await openSource(await readFile(path));
  try {
    const page = await source.page(pageNumber);
    const scale = PICTURE_SIZE / Math.max(page.width, page.height);
    const raster = await page
      .render({ scale: page.unit === "px" ? Math.min(1, scale) : scale })
      .finally(() => page.close());
    return await encodeJpeg(raster, PICTURE_QUALITY);
  } finally {
    source.close();
  }
}

/** For one parser its lowest pages; for several, the pages on which each further one fell most. */
function worstPages(evaluation: Evaluation, count: number): { parser: number; index: number }[] {
  const { pages, comparisons, figures } = evaluation;
  const perfect = figures.find(({ key }) => key === "overall")?.outOf ?? 1;
  const indices = new Map(pages.map(({ id }, index) => [id, index]));
  const lowest = pages
    .filter(({ overall, orderEdit, status }) => status !== "missing" && ((overall ?? perfect) < perfect || orderEdit))
    .sort((a, b) => (a.overall ?? 0) - (b.overall ?? 0));
  return [lowest, ...comparisons.map(({ worse }) => worse)].flatMap((ranked, parser) =>
    ranked.slice(0, count).map(({ id }) => ({ parser, index: indices.get(id) as number })),
  );
}

interface Sources {
  truth: readonly TruthPage[];
  /** By parser, then by page. */
  jobs: readonly (readonly ScoreJob[])[];
  worst: number;
  onNotice?: (message: string) => void;
}

/** Writes the report, the CSV and the JSON, and returns the report's path. */
export async function writeOutputs(
  path: string,
  evaluation: Evaluation,
  { truth, jobs, worst, onNotice }: Sources,
): Promise<string> {
  const shown: ShownPage[] = [];
  for (const { parser, index } of worstPages(evaluation, worst)) {
    const { elements } = await scorePrediction({ ...jobs[parser][index], withElements: true });
    const picture = await pictureOf(truth[index]).catch((error: Error) => {
      onNotice?.(`The report has no picture of ${truth[index].id}: ${error.message}`);
      return undefined;
    });
    shown.push({ parser, index, elements, picture });
  }
  const folder = await OutputFolder.open(path);
  await folder.write("scores.json", `${JSON.stringify(evaluation, null, 2)}\n`);
  await folder.write("pages.csv", evaluationCsv(evaluation));
  return folder.write("report.html", evaluationReport(evaluation, shown));
}
