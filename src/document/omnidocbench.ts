/** OmniDocBench's annotation file: an array of pages, each with its labelled boxes and the relations between them. */
import { z } from "zod";
import { blockId, pageOf } from "./blocks.ts";
import { UnionFind } from "./collections.ts";
import { PageloomError } from "./errors.ts";
import { formulaOf } from "./formulas.ts";
import { type Box, boxAround, type Size, toRegion } from "./geometry.ts";
import { readHtml } from "./html/read.ts";
import { firstFault, jsonValue } from "./json-input.ts";
import { findMaths } from "./maths-delimiters.ts";
import type { Content, Page, Prose, Relation, Span } from "./model.ts";
import { trimSpans } from "./spans.ts";

const id = z.union([z.number(), z.string()]);

const annotation = z.object({
  category_type: z.string(),
  /** The x and y of each corner, in pixels. */
  poly: z.array(z.number()).nullish(),
  ignore: z.boolean().nullish(),
  order: z.number().nullish(),
  anno_id: id.optional(),
  attribute: z.unknown().optional(),
  text: z.string().nullish(),
  latex: z.string().nullish(),
  html: z.string().nullish(),
});

const annotatedPage = z.object({
  layout_dets: z.array(annotation),
  page_info: z.object({
    image_path: z.string().min(1),
    width: z.number().nullish(),
    height: z.number().nullish(),
    page_attribute: z.record(z.string(), z.unknown()).nullish(),
  }),
  extra: z
    .object({
      relation: z.array(z.object({ source_anno_id: id, target_anno_id: id, relation_type: z.string() })).nullish(),
    })
    .nullish(),
});

export type Annotation = z.output<typeof annotation>;
export type AnnotatedPage = z.output<typeof annotatedPage>;

export interface LabelledPage {
  /** The name of the page's picture without its extension, and so of its prediction. */
  id: string;
  /** As the file gives it, usually relative to an `images` folder beside the file. */
  imagePath: string;
  attributes: Record<string, string[]>;
  page: Page;
}

/** The file's pages as they are written. `name` is for errors. */
export function readAnnotations(json: string, name: string): AnnotatedPage[] {
  const refuse = (fault: string): PageloomError =>
    new PageloomError("invalid-data", `${name} is not an OmniDocBench annotation file: ${fault}.`, {
      hint: "It should be a JSON array of pages, each with layout_dets and page_info.image_path.",
    });
  const value = jsonValue(json, refuse);
  const { data: pages, error } = z.array(annotatedPage).min(1, "it has no pages").safeParse(value);
  if (!pages) {
    const { path, message } = firstFault(error.issues);
    const [index, ...field] = path;
    const place = index === undefined ? "" : `page ${Number(index) + 1}, ${field.join(".") || "as a whole"}: `;
    throw refuse(place + message);
  }
  const seen = new Set<string>();
  for (const stem of pages.map(pageId)) {
    if (seen.has(stem)) throw refuse(`two pages are named ${stem}`);
    seen.add(stem);
  }
  return pages;
}

export function imageName({ page_info }: AnnotatedPage): string {
  return page_info.image_path.split(/[\\/]/).at(-1) ?? "";
}

export function pageId(page: AnnotatedPage): string {
  return imageName(page).replace(/\.\w{3,4}$/, "");
}

/** A list holds several values. Booleans are spelt as the benchmark's own tables spell them. */
export function attributeValues(attributes: unknown): Record<string, string[]> {
  const spelt = (value: unknown): string => (value === true ? "True" : value === false ? "False" : String(value));
  const entries = [attributes].flat().flatMap((set) => (typeof set === "object" && set ? Object.entries(set) : []));
  return Object.fromEntries(entries.map(([name, value]) => [name, [value].flat().map(spelt)]));
}

/** As `attributeValues`, with each of the v1.6 subsets also named Base or Hard. */
export function pageAttributes({ page_info }: AnnotatedPage): Record<string, string[]> {
  const attributes = attributeValues(page_info.page_attribute);
  const subset = attributes.subset?.flatMap((name) =>
    name === "v1.5" ? "Base" : name.endsWith("_hard") ? ["Hard", name] : name,
  );
  return subset ? { ...attributes, subset } : attributes;
}

export function boxOf({ poly }: Annotation): Box | undefined {
  if (!poly || poly.length < 4) return undefined;
  const corners = poly.flatMap((x, at) =>
    at % 2 ? [] : { left: x, right: x, top: poly[at + 1], bottom: poly[at + 1] },
  );
  return boxAround(corners);
}

function linked({ layout_dets, extra }: AnnotatedPage, type: string): [source: number, target: number][] {
  const places = new Map(layout_dets.map(({ anno_id }, index) => [anno_id, index]));
  return (extra?.relation ?? []).flatMap(({ source_anno_id, target_anno_id, relation_type }) => {
    const [source, target] = [places.get(source_anno_id), places.get(target_anno_id)];
    return relation_type === type && source !== undefined && target !== undefined ? [[source, target]] : [];
  });
}

/** The parts of each paragraph that a column or a figure interrupts, in reading order. */
export function truncatedGroups(page: AnnotatedPage): Annotation[][] {
  const sets = new UnionFind(page.layout_dets.length);
  for (const [source, target] of linked(page, "truncated")) sets.join(source, target);
  return sets
    .groups(page.layout_dets)
    .filter((parts) => parts.length > 1)
    .map((parts) => parts.sort((a, b) => (a.order ?? 0) - (b.order ?? 0)));
}

/**
 * The pages of an annotation file in our model, with regions, reading order and furniture. What the labellers marked
 * to be ignored is `margin` furniture, and titles are all of level 1.
 */
export function readOmniDocBench(json: string, name: string): LabelledPage[] {
  return readAnnotations(json, name).map((page) => ({
    id: pageId(page),
    imagePath: page.page_info.image_path,
    attributes: pageAttributes(page),
    page: toPage(page),
  }));
}

/** Some of the benchmark's pages have their width and height exchanged, which shows in boxes that fit only that way. */
function sizeOf({ page_info, layout_dets }: AnnotatedPage): Size {
  const [width, height] = [page_info.width ?? 0, page_info.height ?? 0];
  const { right, bottom } = boxAround(layout_dets.flatMap((label) => boxOf(label) ?? []));
  const fits = (across: number, down: number): boolean => right <= across * 1.02 && bottom <= down * 1.02;
  return !fits(width, height) && fits(height, width) ? { width: height, height: width } : { width, height };
}

function toPage(source: AnnotatedPage): Page {
  const size = sizeOf(source);
  const contents: Content[] = [];
  const ids = new Map<Annotation, string>();
  for (const label of inReadingOrder(source.layout_dets)) {
    const previous = contents.at(-1);
    if (label.category_type === "equation_caption" && previous?.kind === "formula" && !previous.number && label.text) {
      previous.number = label.text.trim();
      continue;
    }
    const content = contentOf(label);
    if (!content) continue;
    const box = size.width > 0 && size.height > 0 ? boxOf(label) : undefined;
    ids.set(label, blockId(1, contents.length));
    contents.push(box ? { ...content, region: toRegion(box, size) } : content);
  }
  return { ...pageOf(1, contents, "imported"), ...size, relations: relationsOf(source, ids) };
}

/** Blocks outside the labelled order go first if they are headers and last otherwise, from the top down. */
function inReadingOrder(labels: readonly Annotation[]): Annotation[] {
  const tier = ({ order, category_type }: Annotation): number =>
    typeof order === "number" ? 1 : category_type === "header" ? 0 : 2;
  const place = (label: Annotation): number => label.order ?? boxOf(label)?.top ?? 0;
  return labels.toSorted((a, b) => tier(a) - tier(b) || place(a) - place(b));
}

const PROSE_KINDS = new Map<string, Prose["kind"]>([
  ["header", "header"],
  ["footer", "footer"],
  ["page_number", "pageNumber"],
  ["abandon", "margin"],
]);

function contentOf({ category_type: category, ignore, text, latex, html }: Annotation): Content | undefined {
  if (category === "figure") return { kind: "figure" };
  if (ignore) return text ? { kind: "margin", spans: spansOf(text) } : undefined;
  if (category === "table") return readHtml(html ?? "").find(({ kind }) => kind === "table");
  if (category === "equation_isolated") {
    const source = latex
      ?.trim()
      .replace(/^\$+|\$+$/g, "")
      .trim();
    return source ? formulaOf(source) : undefined;
  }
  if (!text?.trim()) return undefined;
  if (category === "code_txt") return { kind: "code", text: text.replace(/^```.*\n|\n?```\s*$/g, "") };
  const spans = spansOf(text);
  if (category === "title") return { kind: "heading", level: 1, spans };
  if (category.endsWith("_caption")) return { kind: "caption", spans };
  return { kind: category.endsWith("_footnote") ? "footnote" : (PROSE_KINDS.get(category) ?? "paragraph"), spans };
}

/** The labels write an indent as the two characters `\t`. */
function spansOf(text: string): Span[] {
  const words = (from: number, to?: number): Span => ({ text: text.slice(from, to).replace(/\\t(?![a-z])/g, " ") });
  const formulas = findMaths(text);
  const spans = formulas.flatMap(({ start, latex }, index): Span[] => [
    words(formulas[index - 1]?.end ?? 0, start),
    { text: latex, maths: true },
  ]);
  return trimSpans([...spans, words(formulas.at(-1)?.end ?? 0)]);
}

function relationsOf(source: AnnotatedPage, ids: ReadonlyMap<Annotation, string>): Relation[] {
  const relation = (type: Relation["type"], later: Annotation, earlier: Annotation): Relation[] => {
    const [from, to] = [ids.get(later), ids.get(earlier)];
    return from && to ? [{ type, from, to }] : [];
  };
  const continuations = truncatedGroups(source).flatMap((parts) =>
    parts.slice(1).flatMap((part, index) => relation("continues", part, parts[index])),
  );
  const captions = linked(source, "parent_son").flatMap((ends) => {
    const [a, b] = ends.map((index) => source.layout_dets[index]);
    const [caption, subject] = a.category_type.endsWith("_caption") ? [a, b] : [b, a];
    return caption.category_type.endsWith("_caption") ? relation("captionOf", caption, subject) : [];
  });
  return [...continuations, ...captions];
}
