import { isAside, isLoose, type Language, type WovenElement } from "../../corpus/woven-page.ts";
import { maxBy } from "../../document/collections.ts";
import { overlapX, type Size } from "../../document/geometry.ts";
import { jumpOf } from "../../parse/layout/jumps.ts";
import type { Edition } from "./edition.ts";
import type { Order } from "./elements.ts";
import { type Piece, piecesOf, placesOf } from "./pieces.ts";
import { Pool } from "./pool.ts";
import { typeSizeOf } from "./traits.ts";

type Placed = Required<Piece>;

/** A piece of an article's text, with its place in the edition or, if it has none, that of its neighbour. */
interface Ranked extends Piece {
  article: number;
  rank: number;
}

/** Text of one article varies in size by less than this share. */
const SAME_SIZE = 0.12;

const isPlaced = (piece: Piece): piece is Placed => piece.place !== undefined;

/** Less than a letter from the other's start, so that nothing placed comes between them. */
function beside(piece: Piece, { place }: Placed, offset: number): Ranked {
  return { ...piece, article: place.passage.article, rank: place.start + offset };
}

/**
 * Whether what the edition lacks is its article's all the same, as a crosshead or a paragraph cut from the web is.
 * Other type in the column, such as a pull quote, a note or an advertisement, is not.
 */
function belongs({ element }: Piece, before: Placed | undefined, after: Placed | undefined, page: Size): boolean {
  if (before && before.place.passage === after?.place.passage) return false;
  if (element.kind === "headline") return !before;
  if (element.kind !== "body") return element.kind === "byline" || after !== undefined;
  const size = typeSizeOf(element.lines, page);
  const isAlike = (other?: Placed): boolean =>
    other?.element.kind === "body" && Math.abs(typeSizeOf(other.element.lines, page) - size) < SAME_SIZE * size;
  return element.lines.length > 1 && (isAlike(before) || isAlike(after));
}

/** Deals the text of one of layout's threads to the edition's articles. The rest keeps layout's order. */
function dealt(text: readonly Piece[], page: Size): { ranked: Ranked[]; rest: Piece[][] } {
  const [ranked, rest]: [Ranked[], Piece[][]] = [[], []];
  let [before, run]: [Placed | undefined, Piece[]] = [undefined, []];
  for (const after of [...text, undefined]) {
    if (after && !isPlaced(after)) {
      run.push(after);
      continue;
    }
    // From a headline on, it is an article that the edition does not have.
    const headline = before ? run.findIndex(({ element }) => element.kind === "headline") : -1;
    if (headline >= 0) rest.push(run.splice(headline));
    const neighbour = before ?? after;
    const own = Map.groupBy(run, (piece) => neighbour !== undefined && belongs(piece, before, after, page));
    for (const piece of own.get(true) ?? []) ranked.push(beside(piece, neighbour as Placed, before ? 0.25 : -0.25));
    rest.push(own.get(false) ?? []);
    if (after) ranked.push(beside(after, after, 0));
    [before, run] = [after, []];
  }
  return { ranked, rest };
}

/** A jump line goes with the text just above it or, if it says where that came from, just below. */
function rankedJump(jump: Piece, text: readonly Piece[]): Ranked | undefined {
  const { region } = jump.element;
  const leads = jumpOf(jump.element.text, "from") !== undefined;
  const gapTo = ({ element }: Piece): number =>
    leads ? element.region.top - region.top : region.bottom - element.region.bottom;
  const inColumn = text.filter((piece) => overlapX(piece.element.region, region) > 0 && gapTo(piece) > 0);
  const nearest = maxBy(inColumn, (piece) => -gapTo(piece));
  return nearest && isPlaced(nearest) ? beside(jump, nearest, leads ? -0.5 : 0.5) : undefined;
}

/** The exhibits and pull quotes in one of layout's threads. Those that it took for text are a thread for each passage. */
function asidesIn(thread: readonly Piece[]): Piece[][] {
  const asides = thread.filter(({ element }) => isAside(element));
  return asides.length === thread.length ? [asides] : [...Map.groupBy(asides, ({ place }) => place?.passage).values()];
}

function threadOf(pieces: readonly Piece[]): WovenElement[] {
  return pieces.map(({ element, place }, at) => {
    const before = pieces[at - 1];
    const { continues, ...own } = element;
    if (!place) return before ? element : own;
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
  const threads = [...visual.threads.map(cut), ...found];
  const all = threads.flat();
  const text = all.filter(({ element }) => element.kind !== "jump");
  const jumps = new Map(
    all.filter(({ element }) => element.kind === "jump").map((jump) => [jump, rankedJump(jump, text)]),
  );
  const deals = threads.map((thread) =>
    dealt(
      thread.filter((piece) => !isAside(piece.element) && !jumps.get(piece)),
      page,
    ),
  );
  const ranked = [...deals.flatMap((deal) => deal.ranked), ...jumps.values()].filter((piece) => piece !== undefined);
  if (ranked.length === 0) return undefined;
  const byArticle = Map.groupBy(
    ranked.sort((a, b) => a.rank - b.rank),
    ({ article }) => article,
  );
  const articles = new Map(Array.from(byArticle, ([article, own]) => [article, threadOf(own)]));
  const others = [...deals.flatMap(({ rest }) => rest), ...threads.flatMap(asidesIn)]
    .filter(({ length }) => length > 0)
    .map(threadOf);
  for (const thread of others.filter((each) => each.every(isAside))) {
    const article = thread.find(({ inEdition }) => inEdition)?.inEdition?.article;
    const anchor = article === undefined ? undefined : articles.get(article)?.[0];
    if (anchor) for (const [at, aside] of thread.entries()) thread[at] = { ...aside, inArticle: anchor.id };
  }
  return { threads: [...articles.values(), ...others], loose: loose.map(({ element }) => element).filter(isLoose) };
}
