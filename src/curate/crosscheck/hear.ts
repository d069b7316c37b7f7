import { isDeepStrictEqual } from "node:util";
import type { StoredPage } from "../../corpus/pages.ts";
import type { Reason, Verdict } from "../../corpus/verdict.ts";
import { ownLineage, textOfAll } from "../../document/blocks.ts";
import type { Box } from "../../document/geometry.ts";
import type { Block, Content, Page } from "../../document/model.ts";
import { type Hearing, rereadingOf } from "./panel.ts";
import type { GridQuestion, WordsQuestion } from "./second-look/look-again.ts";
import { wordsOf } from "./second-look/placed-words.ts";
import type { Rereading } from "./second-look/reread.ts";
import { isPpOcrs, type Reading } from "./witness.ts";

/** A parser as cross-checking sees it. */
export interface Expert {
  name: string;
  /** Changes whenever any page could be read differently. */
  fingerprint: string;
  /** For a parser whose answers can change one by one, as a folder's do: changes with its answer for this page. */
  stampOf?(page: StoredPage): Promise<string>;
  /** Whether it can be asked about parts of a page. */
  readsRegions: boolean;
  /** Whether it may have taken its words from the PDF's text layer without saying so. */
  mayCopyTextLayer: boolean;
  /** How many pages keep it busy, if that has nothing to do with our cores. */
  width?: number;
  /** Undefined while it has no answer. */
  read(page: StoredPage, regions?: Box[]): Promise<Page | undefined>;
}

/** The parsers that a corpus is cross-checked with, and the steps around them. */
export interface Court {
  target: Expert;
  /** In the order that they are asked. */
  experts: Expert[];
  policy: Hearing["policy"];
  /** The built-in readers of a page's text layer and of its pixels, which give the evidence whether they vote or not. */
  textLayer: Expert;
  pixels: Expert;
  sourceOrder(page: StoredPage): Promise<string>;
  /** Whether a structure model sees the same grid in a table. Absent without that model. */
  confirmsGrid?(page: StoredPage, question: GridQuestion): Promise<boolean>;
  /** Has Tesseract read some blocks again, a line at a time. Absent unless that is an expert. */
  reread?(page: StoredPage, question: WordsQuestion): Promise<Rereading[]>;
  compare(hearing: Hearing): Promise<Verdict>;
  unexplainedInk(page: StoredPage, blocks: Content[]): Promise<Box[]>;
}

/** Past this many disputed regions, reading the whole page is no slower. */
const MOST_REGIONS = 12;

function usesHiddenText({ blocks }: Page): boolean {
  return blocks.some(({ lineage }) => lineage.text?.includes("hidden-ocr"));
}

function alsoFrom(page: Page, sources: readonly string[]): Page {
  const blocks = page.blocks.map((block) => ({
    ...block,
    lineage: { ...block.lineage, text: [...(block.lineage.text ?? []), ...sources] },
  }));
  return { ...page, blocks };
}

/** The regions in dispute, or undefined if the question is about the whole page. */
function disputedRegions({ reasons, elements }: Verdict): Box[] | undefined {
  const disputed = elements.filter(({ reason }) => reason).map(({ block }) => block.region);
  const partial = reasons.length === 0 && disputed.length <= MOST_REGIONS && disputed.every(Boolean);
  return partial ? (disputed as Box[]) : undefined;
}

/** Recognised figures that stand outside any table or sentence are mostly a chart's labels, or specks. */
function meritsSecondLook(block: Block): boolean {
  if (block.kind === "formula" || block.lineage.text?.includes("tesseract")) return false;
  return block.kind === "table" || !isPpOcrs(block) || /\p{L}/u.test(textOfAll([block]));
}

/** One page's case: it gathers readings until they settle the page or no expert is left. */
class Case {
  readonly #page: StoredPage;
  readonly #court: Court;
  readonly #layer: Page;
  readonly #hearing: Hearing;
  readonly #waitingFor = new Set<string>();
  readonly #gridsAsked = new Set<string>();

  constructor(page: StoredPage, court: Court, layer: Page) {
    this.#page = page;
    this.#court = court;
    this.#layer = layer;
    const evidence = this.#layerIsSound ? court.textLayer : court.pixels;
    this.#hearing = {
      readings: [],
      target: court.target.name,
      voters: [],
      evidence: evidence.name,
      grids: [],
      policy: court.policy,
    };
  }

  get #layerIsSound(): boolean {
    return this.#layer.status === "ok" && !usesHiddenText(this.#layer);
  }

  async settle(): Promise<Verdict> {
    const { target, experts, textLayer, pixels } = this.#court;
    await this.#hear(this.#layerIsSound ? textLayer : pixels);
    if (this.#layerIsSound) this.#hearing.sourceOrder = await this.#court.sourceOrder(this.#page);
    if (!(await this.#hear(target))) return this.#pending();
    // On probe and test pages the target has no vote, or its errors would never be seen.
    if (this.#page.split === "train") this.#hearing.voters.push(target.name);
    const able = experts.filter((expert) => expert !== textLayer || this.#layer.blocks.length > 0);
    this.#hearing.soleWitness = this.#page.split !== "train" && able.length === 1;
    let verdict: Verdict | undefined;
    for (const expert of able) {
      this.#hearing.complete = expert === able.at(-1) && this.#waitingFor.size === 0;
      verdict = await this.#consult(expert, verdict);
      if (verdict && verdict.tier !== "hard" && this.#court.policy === "majority") return this.#checked(verdict);
    }
    if (this.#waitingFor.size > 0) return this.#pending();
    return this.#checked(await this.#withSecondLook(verdict ?? (await this.#court.compare(this.#hearing))));
  }

  /** Asks an expert about what is still in dispute, and about the whole page only if that leaves its order open. */
  async #consult(expert: Expert, earlier: Verdict | undefined): Promise<Verdict | undefined> {
    const regions =
      earlier && expert.readsRegions && this.#court.policy === "majority" ? disputedRegions(earlier) : undefined;
    if (!(await this.#hear(expert, regions))) return earlier;
    if (this.#hearing.voters.push(expert.name) < 2) return undefined;
    const verdict = await this.#compare();
    if (!regions || !verdict.reasons.includes("order")) return verdict;
    this.#hearing.readings = this.#hearing.readings.filter(
      (reading) => !reading.regions || reading.parser !== expert.name,
    );
    return (await this.#hear(expert)) ? this.#compare() : verdict;
  }

  async #hear(expert: Expert, regions?: Box[]): Promise<boolean> {
    const { readings } = this.#hearing;
    if (readings.some(({ parser }) => parser === expert.name)) return true;
    const page = expert === this.#court.textLayer ? this.#layer : await expert.read(this.#page, regions);
    if (page) readings.push({ parser: expert.name, page: this.#withSharedSources(expert, page), regions });
    else this.#waitingFor.add(expert.name);
    return page !== undefined;
  }

  /** Parsers that may all have copied one faulty text layer are one witness, and a scan's hidden text may be Tesseract's. */
  #withSharedSources(expert: Expert, page: Page): Page {
    if (usesHiddenText(page)) return alsoFrom(page, ["tesseract"]);
    if (!expert.mayCopyTextLayer) return page;
    if (usesHiddenText(this.#layer)) return alsoFrom(page, ["hidden-ocr", "tesseract"]);
    return this.#layer.excluded.unreadable ? alsoFrom(page, ["broken-text-layer"]) : page;
  }

  /** Compares the readings, with a second opinion on each grid that has none. */
  async #compare(): Promise<Verdict> {
    const verdict = await this.#court.compare(this.#hearing);
    const grids: Reading[] = [];
    for (const { page, blocks } of this.#disputed(verdict, ["table"])) {
      for (const block of blocks) {
        const table = rereadingOf(block, this.#hearing.rereadings)?.mended ?? block;
        const key = JSON.stringify(table);
        if (table.kind !== "table" || table.lineage.table?.includes("slanet") || this.#gridsAsked.has(key)) continue;
        this.#gridsAsked.add(key);
        if (await this.#court.confirmsGrid?.(this.#page, { table, frame: page.frame }))
          grids.push({ parser: "slanet", page: { ...page, blocks: [{ ...table, lineage: ownLineage("slanet") }] } });
      }
    }
    this.#hearing.grids?.push(...grids);
    return grids.length > 0 ? this.#court.compare(this.#hearing) : verdict;
  }

  /** Each voter's blocks that are in dispute for one of the reasons, and whose words have boxes to look at again. */
  #disputed({ elements }: Verdict, reasons: readonly Reason[]): (Reading & { blocks: Block[] })[] {
    const open = elements.filter(({ reason }) => reason && reasons.includes(reason));
    return this.#hearing.readings.flatMap((reading) => {
      const regions = open.filter(({ from }) => from === reading.parser).map(({ block }) => block.region);
      const blocks = reading.page.blocks.filter(
        (block) => wordsOf(block).length > 0 && regions.some((region) => isDeepStrictEqual(region, block.region)),
      );
      return blocks.length > 0 && this.#hearing.voters.includes(reading.parser) ? { ...reading, blocks } : [];
    });
  }

  /** Has Tesseract look again at the blocks whose words are still in dispute. */
  async #withSecondLook(verdict: Verdict): Promise<Verdict> {
    const { readings, voters } = this.#hearing;
    const heard = readings.find(({ parser }) => parser === "tesseract")?.page.blocks.flatMap(wordsOf) ?? [];
    const rereadings: Rereading[] = [];
    for (const { parser, page, blocks: open } of this.#disputed(verdict, ["digits", "text", "one-witness"])) {
      const blocks = open.filter(meritsSecondLook);
      if (blocks.length === 0) continue;
      const question = {
        blocks,
        frame: page.frame,
        known: page.blocks.flatMap(wordsOf),
        heard,
        corrects: blocks.some(isPpOcrs),
      };
      const found = (await this.#court.reread?.(this.#page, question)) ?? [];
      rereadings.push(...found);
      const mended = found.flatMap((rereading) => rereading.mended ?? []);
      if (mended.length === 0) continue;
      const regions = mended.flatMap(({ region }) => region ?? []);
      const again: Reading = {
        parser: `${parser}, looking again`,
        page: { ...page, blocks: mended },
        regions,
        mends: true,
      };
      readings.push(again);
      voters.push(again.parser);
    }
    this.#hearing.rereadings = rereadings;
    return rereadings.length > 0 ? this.#compare() : verdict;
  }

  /** An agreed label must still account for the page's ink, and its text must be in the page's image. */
  async #checked(verdict: Verdict): Promise<Verdict> {
    if (this.#layer.problems.some(({ code }) => code === "missing-font")) {
      return {
        ...verdict,
        tier: "hard",
        reasons: ["unsupported"],
        elements: verdict.elements.map((element) => ({ ...element, tier: "hard" })),
      };
    }
    if (verdict.tier === "hard") return verdict;
    const [{ parser, page }] = this.#hearing.readings;
    const others = verdict.elements.filter(({ from }) => from !== parser);
    const missed = await this.#court.unexplainedInk(this.#page, [...page.blocks, ...others.map(({ block }) => block)]);
    return missed.length === 0
      ? verdict
      : { ...verdict, tier: "hard", reasons: ["unaccounted"], layoutAgreed: false, grade: undefined };
  }

  #pending(): Verdict {
    return {
      tier: "hard",
      reasons: [],
      elements: [],
      layoutAgreed: false,
      engines: {},
      waitingFor: [...this.#waitingFor],
    };
  }
}

/** Cross-checks one page, asking each further expert only about what is still in dispute. */
export async function hearPage(page: StoredPage, court: Court): Promise<Verdict> {
  return new Case(page, court, (await court.textLayer.read(page)) as Page).settle();
}
