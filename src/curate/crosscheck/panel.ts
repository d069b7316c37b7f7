import { isDeepStrictEqual } from "node:util";
import { pageOf, paragraph } from "../../document/blocks.ts";
import type { Block } from "../../document/model.ts";
import { mean, sum } from "../../document/numbers.ts";
import { sizeOf } from "./faults.ts";
import { locate } from "./locate.ts";
import type { Rereading } from "./second-look/reread.ts";
import { isAside, isExact, type Reading, sourcesOf, type Witness, witnessOf } from "./witness.ts";

/** All that is known about one page. */
export interface Hearing {
  readings: Reading[];
  /** The parser being improved. */
  target: string;
  /** The parsers whose readings are votes. */
  voters: string[];
  /** The built-in reading that a label must account for: the text layer's where that is sound, or else the pixels'. */
  evidence: string;
  /** The text layer in the order of the PDF's own tags or content stream: a witness of order and nothing else. */
  sourceOrder?: string;
  /** The grids that a structure model sees too: witnesses of grids and nothing else. */
  grids?: Reading[];
  /** Tesseract's second looks at single blocks: witnesses of their words and nothing else. */
  rereadings?: Rereading[];
  policy: "majority" | "unanimous";
  /** Whether a trusted text layer may serve alone, as on a held-out page whose only other reader is the target. */
  soleWitness?: boolean;
  /** Whether every expert has been heard. */
  complete?: boolean;
}

/** The witnesses of a page, each with its elements located in all the others. */
export interface Panel {
  /** The most exact first. */
  voters: Witness[];
  evidence: Witness;
  target: Witness | undefined;
  /** Each witness of text once, voting or not. */
  all: Witness[];
  sourceOrder: Witness | undefined;
  grids: Witness[];
  rereadings: Rereading[];
  unanimous: boolean;
  complete: boolean;
}

/** Lower is more exact. Parsers from outside come after the text layer and before our recognisers. */
const PRECEDENCE: Record<string, number> = { "text-layer": 0, "pp-ocr": 2, "hidden-ocr": 3, tesseract: 4 };

function precedenceOf({ elements, mends }: Witness): number {
  const sources = sourcesOf(elements, "text");
  // A corrected reading comes just before the one that it corrects.
  return (Math.round(mean(sources.map((source) => PRECEDENCE[source] ?? 1))) || 0) - (mends ? 0.5 : 0);
}

/** How many characters of an exact text layer a witness misses or misreads. */
function distanceFrom(evidence: Witness, witness: Witness): number {
  const body = evidence.elements.filter((element) => isExact(element) && !isAside(element.block));
  return sum(body.map(({ places, text }) => sum(places.get(witness)?.faults.map(sizeOf) ?? [text.length])));
}

function sourceOrderWitness(text: string): Witness {
  const page = pageOf(1, [paragraph(text)], "stream");
  page.blocks[0].lineage = { text: ["text-layer"], order: ["stream", "tags"] };
  return witnessOf({ parser: "stream", page });
}

export function panelOf(hearing: Hearing): Panel {
  const all = hearing.readings.map(witnessOf);
  const evidence = all.find(({ parser }) => parser === hearing.evidence) as Witness;
  const sourceOrder = hearing.sourceOrder ? sourceOrderWitness(hearing.sourceOrder) : undefined;
  for (const ours of all) {
    for (const theirs of sourceOrder ? [...all, sourceOrder] : all) if (ours !== theirs) locate(ours, theirs);
  }
  const voters = all
    .filter(({ parser }) => hearing.voters.includes(parser))
    .sort((a, b) => precedenceOf(a) - precedenceOf(b) || distanceFrom(evidence, a) - distanceFrom(evidence, b));
  return {
    voters,
    evidence,
    target: all.find(({ parser }) => parser === hearing.target),
    all,
    sourceOrder,
    grids: hearing.grids?.map(witnessOf) ?? [],
    rereadings: hearing.rereadings ?? [],
    unanimous: hearing.policy === "unanimous",
    complete: hearing.complete ?? false,
  };
}

/** Tesseract's second look at the very region of a block, if it took one. */
export function rereadingOf(block: Block, rereadings: readonly Rereading[] = []): Rereading | undefined {
  return rereadings.find(({ region }) => isDeepStrictEqual(region, block.region));
}
