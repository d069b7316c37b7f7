import type { Page } from "../document/model.ts";
import { Random } from "../document/random.ts";
import { type PageRef, withPage } from "../io/open-sources.ts";
import type { StepContext } from "../run/messages.ts";
import { unlessRejected } from "./compile/rejection.ts";
import { merged, type Outcome } from "./dataset.ts";
import { type Original, trackImages, wornImage } from "./images.ts";
import type { Capture } from "./specification.ts";

export interface DegradeJob extends PageRef {
  label?: Page;
  facts: Original["facts"];
  dpi: number;
  seed: number;
  severity: number;
  /** The paths to draw from, or the tracks of a benchmark. */
  captures: Capture[] | "tracks";
  copies: number;
}

/** Wear is sized for pages of up to this many pixels, a broadsheet at 200 dpi. Larger ones are scaled down first. */
const MOST_PIXELS = 14e6;

/** One outcome for each copy of a page. */
export async function degradePage(job: DegradeJob, context: StepContext): Promise<Outcome[]> {
  const { label, facts, captures, severity } = job;
  const raster = await withPage(job, context.attachment, (page) =>
    page.render({
      scale: Math.min(page.unit === "pt" ? job.dpi / 72 : 1, Math.sqrt(MOST_PIXELS / (page.width * page.height))),
    }),
  );
  const random = new Random(job.seed, facts.id);
  if (captures === "tracks") {
    return [
      await unlessRejected(facts.id, async () => merged(await trackImages({ raster, label, facts }, severity, random))),
    ];
  }
  const outcomes: Outcome[] = [];
  const order = random.shuffled(captures);
  for (let copy = 0; copy < job.copies; copy++) {
    const id = job.copies > 1 ? `${facts.id}-${copy + 1}` : facts.id;
    const request = {
      capture: order[copy % order.length],
      severity: severity * random.between(0.6, 1),
      seed: String(random.next()),
    };
    outcomes.push(await unlessRejected(id, () => wornImage({ raster, label, facts: { ...facts, id } }, request)));
  }
  return outcomes;
}
