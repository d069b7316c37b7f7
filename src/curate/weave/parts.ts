import { type Publication, threadsOf, type WovenElement, type WovenPage } from "../../corpus/woven-page.ts";
import { type Jump, jumpOf } from "../../parse/layout/jumps.ts";
import { openingOf } from "./hierarchy.ts";

/** What joining needs to know of an article's text on one page. */
export interface Part {
  /** Its page's index in the issue. */
  leaf: number;
  /** The ids of its first and last elements. */
  first: string;
  last: string;
  /** Its headline and decks. */
  heading: string;
  hasHeadline: boolean;
  /** A line for each paragraph. */
  text: string;
  to?: Jump;
  from?: Jump;
  inEdition?: WovenElement["inEdition"];
}

export interface Leaf {
  /** The page's id. */
  id: number;
  edition: WovenPage["edition"];
  /** Its place in the issue, from 1. */
  number: number;
  publication: Publication;
  /** Its number as printed, in the form that jump lines have it. */
  folio?: string;
  parts: Omit<Part, "leaf">[];
}

const FOLIOS = [
  /^(?:page ?)?([A-Z]{0,2}-?\d{1,3}[A-Z]?)$/i,
  /^([A-Z]-?\d{1,2})\b/,
  /\b([A-Z]-?\d{1,2})$/,
  /\bpage ?([A-Z]?\d{1,3})\b/i,
];

/** Without the zeros and hyphens that a paper may print in one place and not in the other. */
export function plainFolio(name: string): string {
  return name.toUpperCase().replace(/-|(?<!\d)0+(?=\d)/g, "");
}

function folioOf({ elements }: WovenPage): string | undefined {
  const texts = elements.filter(({ kind }) => kind === "furniture").map(({ text }) => text.normalize("NFKC").trim());
  const edition = texts
    .map((text) => /(?:第\s*[\dA-Z一二三四五六七八九十]+|\b[A-Z]?\d+)\s*[版页頁]/u.exec(text)?.[0])
    .find(Boolean);
  const names = FOLIOS.flatMap((pattern) => texts.map((text) => pattern.exec(text)?.[1]));
  const name = (edition && jumpOf(`下转${edition}`)?.page) ?? names.find(Boolean);
  return name && plainFolio(name);
}

function partOf(thread: readonly WovenElement[]): Leaf["parts"] {
  const [opening, body] = [openingOf(thread), thread.filter(({ kind }) => kind === "body")];
  if (body.length === 0) return [];
  const jumpIn = (elements: readonly WovenElement[], direction: Jump["direction"]): Jump | undefined =>
    elements.map(({ text }) => jumpOf(text, direction)).find(Boolean);
  const part = {
    first: thread[0].id,
    last: thread[thread.length - 1].id,
    heading: opening.map(({ text }) => text).join(" "),
    hasHeadline: opening.some(({ kind }) => kind === "headline"),
    text: body.map(({ text }) => text).join("\n"),
    to: jumpIn(thread.slice(thread.indexOf(body[body.length - 1])), "to"),
    from: jumpIn([...opening, body[0]], "from"),
    inEdition: body.find(({ inEdition }) => inEdition)?.inEdition,
  };
  return [part];
}

export function leafOf(woven: WovenPage, id: number, number: number): Leaf {
  return {
    id,
    edition: woven.edition,
    number,
    publication: woven.publication,
    folio: folioOf(woven),
    parts: threadsOf(woven).flatMap(partOf),
  };
}
