import type { StoredPage } from "../../corpus/pages.ts";
import type { Verdict } from "../../corpus/verdict.ts";
import { pageOf } from "../../document/blocks.ts";
import { type Box, holdsCentre, sharedArea } from "../../document/geometry.ts";
import type { Block, Content, Page, Table, Word } from "../../document/model.ts";
import type { Hearing } from "./panel.ts";
import type { Reading } from "./witness.ts";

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
  /** A table as a structure model reads it, filled with the given words. Absent without that model. */
  readGrid?(page: StoredPage, region: Box, words: Word[]): Promise<Page | undefined>;
  /** A table with each cell read again by Tesseract. Absent unless that is an expert. */
  readCells?(page: StoredPage, table: Block<Table>, words: Box[]): Promise<Page>;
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
    return this.#checked(await this.#withCellsReread(verdict ?? (await this.#court.compare(this.#hearing))));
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
    for (const { block, reason, from } of verdict.elements) {
      const { region } = block;
      if (reason !== "table" || !region || this.#gridsAsked.has(JSON.stringify(region))) continue;
      this.#gridsAsked.add(JSON.stringify(region));
      const page = await this.#court.readGrid?.(this.#page, region, this.#wordsIn(region, from));
      if (page) grids.push({ parser: "slanet", page });
    }
    this.#hearing.grids?.push(...grids);
    return grids.length > 0 ? this.#court.compare(this.#hearing) : verdict;
  }

  #wordsIn(region: Box, parser: string): Word[] {
    const blocks = this.#hearing.readings.find((reading) => reading.parser === parser)?.page.blocks ?? [];
    return blocks
      .flatMap(({ lines = [] }) => lines.flatMap(({ words = [] }) => words))
      .filter((word) => holdsCentre(region, word.region));
  }

  /** Has the tables whose words are still in dispute read again, a cell at a time. */
  async #withCellsReread(verdict: Verdict): Promise<Verdict> {
    const blocks: Block[] = [];
    for (const { block, reason, from } of verdict.elements) {
      if (block.kind !== "table" || !block.region || (reason !== "digits" && reason !== "text")) continue;
      const own = this.#wordsIn(block.region, from).map(({ region }) => region);
      // A number that only another voter saw is read again too, or its cell would be confirmed as empty.
      const missed = this.#hearing.voters
        .flatMap((voter) => this.#wordsIn(block.region as Box, voter))
        .filter(({ text, region }) => /\d/.test(text) && !own.some((word) => sharedArea(word, region) > 0));
      const words = [...own, ...missed.map(({ region }) => region)];
      if (own.length > 0) blocks.push(...((await this.#court.readCells?.(this.#page, block, words))?.blocks ?? []));
    }
    if (blocks.length === 0) return verdict;
    const [parser, page] = ["tesseract, cell by cell", { ...pageOf(this.#page.number, [], "tesseract"), blocks }];
    this.#hearing.readings.push({ parser, page, regions: blocks.flatMap(({ region }) => region ?? []) });
    this.#hearing.voters.push(parser);
    return this.#compare();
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
