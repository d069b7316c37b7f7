import { articlesOf, roleOf } from "../../src/document/articles.ts";
import { textOf } from "../../src/document/blocks.ts";
import { joinedBlocks } from "../../src/document/continuation.ts";
import { type Html, html } from "../../src/document/html/template.ts";
import type { Block, Document } from "../../src/document/model.ts";
import type { Random } from "../../src/document/random.ts";

/** The rules for what `editionOf` writes. */
export const GAZETTE = {
  article: "div.story",
  headline: ".hed",
  subhead: ".dek",
  byline: ".credit",
  caption: ".cutline",
  body: ".copy > div",
  ignore: ".share",
};

const CLASSES: Record<string, string> = { headline: "hed", subhead: "dek", byline: "credit", caption: "cutline" };

/** The id of the first part of each block's article, on whichever page that is. */
export function storiesOf({ pages, relations }: Document): Map<string, string> {
  const earlier = new Map(relations.filter(({ type }) => type === "inArticle").map(({ from, to }) => [from, to]));
  const parts = pages.flatMap(articlesOf);
  return new Map(parts.flatMap(({ id, blocks }) => blocks.map((block) => [block.id, earlier.get(id) ?? id])));
}

/**
 * A generated publication as a web site would have it: articles in another order, among the site's own text, with no
 * advertisements, pull quotes or jump lines. `edited` is the share of words or characters that the web desk changed.
 */
export function editionOf(truth: Document, random: Random, edited = 0): string {
  const stories = storiesOf(truth);
  const printed = joinedBlocks(truth).filter((block) => roleOf(block) === "body" || roleOf(block) in CLASSES);
  const wordsOf = (block: Block): string =>
    textOf(block)
      .replace(/（(?:下转|上接)第\d+版）/g, "")
      .replace(/\p{sc=Han}|\p{Ll}{2,}/gu, (word) => (random.chance(edited) ? (word.length > 1 ? "also" : "之") : word));
  function storyOf(blocks: readonly Block[]): Html {
    const headline = blocks.find((block) => roleOf(block) === "headline");
    const own = blocks.filter((block) => block === headline || roleOf(block) !== "headline");
    return html`<div class="story"><p class="share">Share this article</p>
      <div class="copy">${own.map((block) => html`<div class="${CLASSES[roleOf(block)] ?? ""}">${wordsOf(block)}</div>\n`)}</div>
      <p>Readers also liked: ${wordsOf(random.pick(printed))}</p></div>`;
  }
  const articles = random.shuffled([...Map.groupBy(printed, ({ id }) => stories.get(id)).values()]);
  return html`<!doctype html><meta charset="utf-8"><title>Today's paper</title><div>Home | News | Sport</div>
    ${articles.map(storyOf)}<div>All rights reserved</div>`.markup;
}
