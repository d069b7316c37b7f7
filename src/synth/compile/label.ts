import { nextLinks } from "../../document/articles.ts";
import { isFurniture, pageOf } from "../../document/blocks.ts";
import type { Size } from "../../document/geometry.ts";
import { type Block, type Page, type Relation, ROLES } from "../../document/model.ts";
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
  /** The block that stands for each article that has a name, by that name. */
  anchors: Map<string, string>;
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
    const role = ROLES.find((name) => path.some(({ data }) => data.role === name));
    if (lines.length > 0) page.blocks[index].lines = lines;
    if (role) page.blocks[index].role = role;
  }
  const marked = (name: string): [string, string][] =>
    readings.flatMap(({ path }, index) => {
      const value = path.at(-1)?.data[name];
      return value === undefined ? [] : [[value, ids[index]]];
    });
  const [cuts, continuations] = [new Map(marked("cut")), new Map(marked("continues"))];
  const articles = articlesIn(readings, page.blocks);
  page.relations = [
    ...joins(continuations, cuts),
    ...captionLinks(readings, page.blocks),
    ...articles.flatMap(({ anchor, members }) =>
      members.flatMap(({ id }): Relation[] =>
        id === anchor.id ? [] : [{ type: "inArticle", from: id, to: anchor.id }],
      ),
    ),
  ];
  const text = page.blocks.filter((block) => !isFurniture(block));
  const chain = text.slice(1).map(({ id }, index): Relation => ({ type: "next", from: text[index].id, to: id }));
  page.relations.unshift(...(articles.some(({ name }) => name !== undefined) ? nextLinks(page) : chain));
  const anchors = new Map(articles.flatMap(({ name, anchor }) => (name ? [[name, anchor.id] as const] : [])));
  return { page, charts: marked("chart").map(([chart, id]) => [id, Number(chart)]), cuts, continuations, anchors };
}

/** What ties a document's pages together: cut blocks to their starts, and the later parts of articles to their first. */
export function linksAcross(labels: readonly Label[]): Relation[] {
  return labels.flatMap(({ continuations, anchors }, index) => {
    const earlier = labels.slice(0, index);
    const parts = Array.from(anchors).flatMap(([name, from]): Relation[] => {
      const to = earlier.find((label) => label.anchors.has(name))?.anchors.get(name);
      return to ? [{ type: "inArticle", from, to }] : [];
    });
    return [...earlier.flatMap(({ cuts }) => joins(continuations, cuts)), ...parts];
  });
}

function joins(continuations: Label["continuations"], cuts: Label["cuts"]): Relation[] {
  return [...continuations].flatMap(([cut, from]) => {
    const to = cuts.get(cut);
    return to ? { type: "continues" as const, from, to } : [];
  });
}

type Scope = MeasuredElement | undefined;

const scopesOf = (readings: readonly Reading[], tags: readonly string[]): Scope[] =>
  readings.map(({ content, path }) => (isFurniture(content) ? undefined : path.find(({ tag }) => tags.includes(tag))));

/** A caption belongs to the exhibit of its `figure` or `table`. */
function captionLinks(readings: readonly Reading[], blocks: readonly Block[]): Relation[] {
  const scopes = scopesOf(readings, ["figure", "table"]);
  return blocks.flatMap(({ id, kind }, index): Relation[] => {
    if (kind !== "caption" || !scopes[index]) return [];
    const subject = blocks.find(
      (other, at) => scopes[at] === scopes[index] && ["figure", "table"].includes(other.kind),
    );
    return subject ? [{ type: "captionOf", from: id, to: subject.id }] : [];
  });
}

/**
 * The blocks of each `article` element, with the one that they are `inArticle`: the headline, or else the first. A
 * template's articles have no roles, so there it is the first heading.
 */
function articlesIn(
  readings: readonly Reading[],
  blocks: readonly Block[],
): { name?: string; anchor: Block; members: Block[] }[] {
  const scopes = scopesOf(readings, ["article"]);
  return Array.from(Map.groupBy(blocks.keys(), (index) => scopes[index])).flatMap(([scope, indices]) => {
    const members = indices.map((index) => blocks[index]);
    const name = scope?.data.article;
    const first = name === undefined ? members.find(({ kind }) => kind === "heading") : members[0];
    const anchor = members.find(({ role }) => role === "headline") ?? first;
    return scope && anchor ? { name, anchor, members } : [];
  });
}
