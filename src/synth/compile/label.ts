import { isFurniture, pageOf } from "../../document/blocks.ts";
import type { Size } from "../../document/geometry.ts";
import type { Page, Relation } from "../../document/model.ts";
import { type Reading, readingsIn } from "./contents.ts";
import { linesOf } from "./lines.ts";
import type { MeasuredElement } from "./measure.ts";
import { Rejection } from "./rejection.ts";

const SYNTHETIC = "synthetic";

export interface Label {
  page: Page;
  /** The blocks that draw charts, with the value of each one's `data-chart`. */
  charts: [blockId: string, chart: number][];
  /** The blocks that were cut at a frame's end, and those that go on from such a cut, by the cut's name. */
  cuts: Map<string, string>;
  continuations: Map<string, string>;
}

/** The label of a page whose pieces have been fitted to their ink. */
export function labelOf(root: MeasuredElement, number: number, size: Size): Label {
  const readings = readingsIn([root], size);
  if (readings.every(({ content }) => isFurniture(content))) throw new Rejection("empty", "The page has no content.");
  const page = {
    ...pageOf(
      number,
      readings.map(({ content }) => content),
      SYNTHETIC,
    ),
    ...size,
  };
  const ids = page.blocks.map(({ id }) => id);
  for (const [index, { nodes, path }] of readings.entries()) {
    const lines = linesOf(nodes, !!path.at(-1)?.vertical, size);
    if (lines.length > 0) page.blocks[index].lines = lines;
  }
  const marked = (name: string): [string, string][] =>
    readings.flatMap(({ path }, index) => {
      const value = path.at(-1)?.data[name];
      return value === undefined ? [] : [[value, ids[index]]];
    });
  const [cuts, continuations] = [new Map(marked("cut")), new Map(marked("continues"))];
  const text = page.blocks.filter((block) => !isFurniture(block));
  page.relations = [
    ...text.slice(1).map(({ id }, index): Relation => ({ type: "next", from: text[index].id, to: id })),
    ...joins(continuations, cuts),
    ...related(readings, ids, "captionOf"),
    ...related(readings, ids, "inArticle"),
  ];
  return { page, charts: marked("chart").map(([chart, id]) => [id, Number(chart)]), cuts, continuations };
}

export function joins(continuations: Label["continuations"], cuts: Label["cuts"]): Relation[] {
  return [...continuations].flatMap(([cut, from]) => {
    const to = cuts.get(cut);
    return to ? { type: "continues" as const, from, to } : [];
  });
}

/** A caption belongs to the exhibit of its `figure` or `table`, and a block to the first heading of its `article`. */
const OWNERS = {
  captionOf: { tags: ["figure", "table"], owners: ["figure", "table"], members: ["caption"] },
  inArticle: { tags: ["article"], owners: ["heading"], members: undefined },
};

function related(readings: readonly Reading[], ids: readonly string[], type: keyof typeof OWNERS): Relation[] {
  const { tags, owners, members } = OWNERS[type];
  const scopes = readings.map(({ path }) => path.find(({ tag }) => tags.includes(tag)));
  return readings.flatMap(({ content }, index) => {
    if (!scopes[index] || isFurniture(content) || members?.includes(content.kind) === false) return [];
    const owner = readings.findIndex(
      (other, at) => scopes[at] === scopes[index] && owners.includes(other.content.kind),
    );
    return owner < 0 || owner === index ? [] : { type, from: ids[index], to: ids[owner] };
  });
}
