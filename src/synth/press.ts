import { PageloomError } from "../document/errors.ts";
import { type Html, html } from "../document/html/template.ts";
import { Random } from "../document/random.ts";
import type { Chromium, Tab } from "../io/browser.ts";
import { textsIn } from "./compile/contents.ts";
import { POUR_STORIES } from "./compile/flow.ts";
import { MEASURE_DOCUMENTS, type MeasuredElement } from "./compile/measure.ts";
import { type Supply, stockFor } from "./content/supplied.ts";
import { Writer } from "./content/writer.ts";
import type { Typefaces } from "./fonts.ts";
import type { Plan } from "./plan.ts";
import type { ChartData, Draft, Program } from "./programs/author.ts";
import { times } from "./programs/markup.ts";
import { STYLE_SHEET } from "./programs/style-sheet.ts";
import { fontStack } from "./programs/themes.ts";

/** What every document of a run is made from. */
export interface Materials {
  programs: ReadonlyMap<string, Program>;
  typefaces: Typefaces;
  supply: Supply;
  gallery: readonly string[];
}

/** A document as the browser set it. */
export interface Proof {
  plan: Plan;
  pages: MeasuredElement[];
  charts: ChartData[];
  /** Where its supplied text came from. */
  parents: string[];
  /** A stretch of its text that the fonts cannot print. */
  unprintable?: string;
}

/** Documents printed together, which is several times quicker than one by one. */
export interface Batch {
  proofs: Proof[];
  /** All their pages, in order. */
  pdf: Uint8Array;
}

type Manuscript = Pick<Proof, "plan" | "charts" | "parents"> & { markup: Html };

interface Lane {
  tab: Tab;
  uses: number;
}

/** Chromium's memory creeps up with each print, so a tab is replaced after this many. */
const BATCHES_PER_TAB = 40;

/** Writes, lays out and prints documents. Batches queue for a fixed number of tabs. */
export class Press {
  readonly #chromium: Chromium;
  readonly #materials: Materials;
  /** For each tab, what it is like once its queue of batches is done. */
  readonly #lanes: Promise<Lane | undefined>[];
  #batches = 0;

  constructor(chromium: Chromium, materials: Materials, tabs: number) {
    this.#lanes = times(tabs, async () => undefined);
    this.#chromium = chromium;
    this.#materials = materials;
  }

  print(plans: readonly Plan[]): Promise<Batch> {
    const index = this.#batches++ % this.#lanes.length;
    const documents = plans.map((plan) => write(plan, this.#materials));
    const lane = this.#lanes[index].then((last) => this.#renewed(last));
    const batch = lane.then(({ tab }) => printIn(tab, documents, this.#materials.typefaces));
    // The caller hears of a failure; the queue only waits for it.
    this.#lanes[index] = batch.then(
      () => lane,
      () => undefined,
    );
    return batch;
  }

  async #renewed(lane: Lane | undefined): Promise<Lane> {
    if (lane && lane.uses < BATCHES_PER_TAB) return { ...lane, uses: lane.uses + 1 };
    await lane?.tab.close();
    const { files, mathsStyles } = this.#materials.typefaces;
    return { tab: await this.#chromium.openTab(files, mathsStyles + STYLE_SHEET), uses: 1 };
  }
}

async function printIn(tab: Tab, documents: readonly Manuscript[], { canPrint }: Typefaces): Promise<Batch> {
  await tab.show(html`${documents.map(({ markup }) => markup)}`.markup);
  await tab.run(POUR_STORIES);
  const measured = await tab.run(MEASURE_DOCUMENTS);
  if (measured.length !== documents.length)
    throw new PageloomError("internal", "A document's markup is not well nested.");
  const proofs = documents.map(({ plan, charts, parents }, index) => {
    const pages = measured[index];
    const unprintable = pages.flatMap(textsIn).find(({ text }) => !canPrint(text))?.text;
    return { plan, pages, charts, parents, unprintable };
  });
  return { proofs, pdf: await tab.print() };
}

function write(plan: Plan, { programs, typefaces, supply, gallery }: Materials): Manuscript {
  const program = programs.get(plan.kind) as Program;
  const random = new Random(plan.name);
  const features = new Set(plan.features);
  const writer = new Writer({
    random,
    language: plan.language,
    topic: random.pick(program.topics),
    vertical: features.has("vertical"),
    stock: stockFor(plan.language, supply),
    toTraditional: typefaces.toTraditional,
  });
  const charts: ChartData[] = [];
  const draft = program.draft({ ...plan, random, writer, features, gallery, charts });
  return { plan, markup: documentMarkup(draft, plan), charts, parents: [...writer.parents] };
}

function documentMarkup({ width, height, theme, pages }: Draft, { language }: Plan): Html {
  const paperName = `paper-${width}x${height}`;
  const style = `page:${paperName};width:${width}px;height:${height}px;--body:${fontStack(theme.body)};--headings:${fontStack(theme.headings)};
    --size:${theme.size.toFixed(2)}px;--leading:${theme.leading.toFixed(2)};--top:${theme.margins[0]}px;--side:${theme.margins[1]}px;
    --accent:${theme.accent};--paper:${theme.paper ?? "#fff"};--ground:${theme.paper ?? "none"};--ink:${theme.ink ?? "#000"}`;
  return html`<style>@page ${paperName} { size: ${width}px ${height}px; margin: 0 }</style>
    <div class="document" lang="${language === "mixed" ? "zh-Hans" : language}">${pages.map(
      (page) => html`<section class="page ${theme.classes}" style="${style}">${page}</section>`,
    )}</div>`;
}
