import type { Language, WovenElement } from "../../corpus/woven-page.ts";
import { groupBy } from "../../document/collections.ts";
import type { Size } from "../../document/geometry.ts";
import type { Edition } from "./edition.ts";
import { isAside, isLoose, type Order } from "./elements.ts";
import { type Piece, piecesOf, placesOf } from "./pieces.ts";
import { Pool } from "./pool.ts";

type Place = NonNullable<Piece["place"]>;

/** A piece of an article's text, with its own place in the edition or that of the piece that it is read beside. */
interface Ranked extends Piece {
  beside: Place;
}

const isPlacedText = (piece: Piece): piece is Required<Piece> => piece.place !== undefined && !isAside(piece.element);

/**
 * Deals out one of layout's threads. What the edition lacks, such as a jump line or a paragraph that was cut, is read
 * beside its neighbour, unless it has a headline and text of its own.
 */
function dealt(thread: readonly Piece[]): { ranked: Ranked[]; rest: Piece[][] } {
  const asides = groupBy(
    thread.filter(({ element }) => isAside(element)),
    ({ place }) => (thread.every(({ element }) => isAside(element)) ? undefined : place?.passage),
  );
  const [ranked, rest]: [Ranked[], Piece[][]] = [[], [...asides.values()]];
  let run: Piece[] = [];
  function endRun(next: Place | undefined): void {
    const kinds = run.map(({ element }) => element.kind);
    const ownStart = kinds.lastIndexOf("headline", Math.max(0, kinds.lastIndexOf("body")));
    const isOwnArticle = ownStart >= 0 && kinds.lastIndexOf("body") > ownStart && ranked.length > 0;
    const beside = ranked.at(-1)?.beside ?? next;
    const joining = beside ? run.splice(0, isOwnArticle ? ownStart : run.length) : [];
    if (beside) ranked.push(...joining.map((piece) => ({ ...piece, beside })));
    if (run.length > 0) rest.push(run);
    run = [];
  }
  for (const piece of thread.filter(({ element }) => !isAside(element))) {
    if (isPlacedText(piece)) {
      endRun(piece.place);
      ranked.push({ ...piece, beside: piece.place });
    } else run.push(piece);
  }
  endRun(undefined);
  return { ranked, rest };
}

function threadOf(pieces: readonly Piece[]): WovenElement[] {
  return pieces.map(({ element, place }, at) => {
    const before = pieces[at - 1];
    if (!place) return element;
    const { continues, ...own } = element;
    const runsOn = before && (before.place ? before.place.passage === place.passage : continues);
    const inEdition = { article: place.passage.article, offset: place.start };
    return { ...own, ...(runsOn && { continues: true }), inEdition };
  });
}

/**
 * HTML alignment: the articles, paragraphs and order that the edition gives the page's lines, with layout's for what
 * it does not have. Undefined if it has none of the page's text.
 */
export function htmlOrder(visual: Order, edition: Edition, page: Size, language: Language): Order | undefined {
  const pool = new Pool(edition);
  const advertisements = visual.loose.filter(({ kind }) => kind === "advertisement");
  const places = placesOf([...visual.threads.flat(), ...advertisements], pool, page, language);
  const cut = (elements: readonly WovenElement[]): Piece[] => elements.flatMap((each) => piecesOf(each, places, pool));
  const loose = cut(visual.loose);
  const found = loose.filter(({ element }) => !isLoose(element)).map((piece) => [piece]);
  const deals = [...visual.threads.map(cut), ...found].map(dealt);
  const ranked = deals.flatMap((deal) => deal.ranked).sort((a, b) => a.beside.start - b.beside.start);
  if (ranked.length === 0) return undefined;
  const articles = new Map(
    Array.from(
      groupBy(ranked, ({ beside }) => beside.passage.article),
      ([article, own]) => [article, threadOf(own)],
    ),
  );
  const others = deals.flatMap(({ rest }) => rest.map(threadOf));
  for (const thread of others.filter((each) => each.every(isAside))) {
    const article = thread.find(({ inEdition }) => inEdition)?.inEdition?.article;
    const anchor = article === undefined ? undefined : articles.get(article)?.[0];
    if (anchor) for (const [at, aside] of thread.entries()) thread[at] = { ...aside, inArticle: anchor.id };
  }
  return { threads: [...articles.values(), ...others], loose: loose.map(({ element }) => element).filter(isLoose) };
}
