import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { type Edition, readEdition } from "../../curate/weave/edition.ts";
import { type Publisher, publisherFor } from "../../curate/weave/publishers.ts";
import { PageloomError, toPageloomError } from "../../document/errors.ts";
import { DOCUMENT_FILE, type Input } from "../../io/inputs.ts";

/** An article's page is some hundreds of kilobytes, and a whole issue's text one or two megabytes. */
const MAX_MEGABYTES = 32;

interface Listing {
  names: Set<string>;
  /** The HTML files. */
  pages: string[];
  /** It has one PDF or, with none, one image. */
  isAlone: boolean;
}

async function list(folder: string): Promise<Listing> {
  const names = (await readdir(folder)).filter((name) => !name.startsWith(".")).sort();
  const documents = names.filter((name) => DOCUMENT_FILE.test(name));
  const pdfs = documents.filter((name) => /\.pdf$/i.test(name));
  const pages = names.filter((name) => /\.x?html?$/i.test(name));
  return { names: new Set(names), pages, isAlone: (pdfs.length || documents.length) === 1 };
}

async function readHtmlFile(path: string, publisher: Publisher): Promise<Edition> {
  try {
    if ((await stat(path)).size > MAX_MEGABYTES * 1e6)
      throw new PageloomError("limit-exceeded", `It is larger than ${MAX_MEGABYTES} MB.`, {
        hint: "Save it without its pictures, or move it away from the document.",
      });
    return readEdition(decodeBuffer(await readFile(path), { defaultEncoding: "utf-8" }), publisher);
  } catch (cause) {
    const { code, message, hint } = toPageloomError(cause);
    throw new PageloomError(code, `The HTML edition ${path} cannot be read. ${message}`, { hint, cause });
  }
}

/**
 * Reads the HTML editions that lie beside documents. That of `issue.pdf` is `issue.html`, `issue-<anything>.html` and
 * the HTML files in the folder `issue`; a document that is alone in its folder has all the HTML files there.
 */
export function editionReader(publishers: Record<string, Publisher>): (input: Input) => Promise<Edition> {
  const listings = new Map<string, Promise<Listing>>();
  function listingOf(folder: string): Promise<Listing> {
    const listing = listings.get(folder) ?? list(folder);
    listings.set(folder, listing);
    return listing;
  }
  return async ({ path, stem }) => {
    if (path === "-") return [];
    const [folder, name] = [dirname(path), basename(path, extname(path))];
    const { pages, names, isAlone } = await listingOf(folder);
    const isNamed = (page: string): boolean =>
      page.toLowerCase().startsWith(name.toLowerCase()) && /[-_. ]/.test(page[name.length]);
    const own = join(folder, name);
    const inside = names.has(name) && (await stat(own)).isDirectory() ? (await listingOf(own)).pages : [];
    const files = [
      ...pages.filter((page) => isAlone || isNamed(page)).map((page) => join(folder, page)),
      ...inside.map((page) => join(own, page)),
    ];
    const edition: Edition = [];
    for (const file of files) edition.push(...(await readHtmlFile(file, publisherFor(stem, publishers))));
    return edition;
  };
}
