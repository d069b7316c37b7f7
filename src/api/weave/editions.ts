import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { decodeBuffer } from "encoding-sniffer";
import { type Edition, readEdition } from "../../curate/weave/edition.ts";
import { type Publisher, publisherFor } from "../../curate/weave/publishers.ts";
import { PageloomError, toPageloomError } from "../../document/errors.ts";
import { DOCUMENT_FILE, type Input } from "../../io/inputs.ts";
import type { Listeners } from "../../run/progress.ts";

/** An article's page is some hundreds of kilobytes, and a whole issue's text one or two megabytes. */
const MAX_MEGABYTES = 32;

/** The editions of this many folders are kept in memory, for their other pages. */
const KEPT_EDITIONS = 16;

interface Listing {
  names: Set<string>;
  /** The HTML files. */
  pages: string[];
  /** Those that are named for a document, by its name in lower case and without its extension. */
  named: Map<string | undefined, string[]>;
  /** It has one PDF or, with none, one image. */
  isAlone: boolean;
}

const stemOf = (path: string): string => basename(path, extname(path));

async function list(folder: string): Promise<Listing> {
  const names = (await readdir(folder)).filter((name) => !name.startsWith(".")).sort();
  const documents = names.filter((name) => DOCUMENT_FILE.test(name));
  const pdfs = documents.filter((name) => /\.pdf$/i.test(name));
  const pages = names.filter((name) => /\.x?html?$/i.test(name));
  const stems = new Set(documents.map((name) => stemOf(name).toLowerCase()));
  const ownerOf = (page: string): string | undefined =>
    Array.from(page.matchAll(/[-_. ]/g), ({ index }) => page.slice(0, index).toLowerCase()).findLast((start) =>
      stems.has(start),
    );
  return {
    names: new Set(names),
    pages,
    named: Map.groupBy(pages, ownerOf),
    isAlone: (pdfs.length || documents.length) === 1,
  };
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

export interface EditionSettings extends Pick<Listeners, "onNotice"> {
  publishers: Record<string, Publisher>;
  /** A folder's documents are the pages of one issue. */
  foldersAreIssues: boolean;
}

/**
 * Reads the HTML editions that lie beside documents. That of `issue.pdf` is `issue.html`, `issue-<anything>.html` and
 * the HTML files in the folder `issue`. Where a folder is one issue, its documents share all its other HTML files.
 */
export function editionReader({
  publishers,
  foldersAreIssues,
  onNotice,
}: EditionSettings): (input: Input) => Promise<Edition> {
  const listings = new Map<string, Promise<Listing>>();
  const shared = new Map<string, Promise<Edition>>();
  const listingOf = (folder: string): Promise<Listing> => listings.getOrInsertComputed(folder, list);
  async function readHtmlFiles(folder: string, names: readonly string[], publisher: Publisher): Promise<Edition> {
    const edition: Edition = [];
    for (const name of names) edition.push(...(await readHtmlFile(join(folder, name), publisher)));
    if (names.length > 0 && edition.length === 0)
      onNotice?.(`No text was found in ${join(folder, names[0])}. Check the publisher's selectors.`);
    return edition;
  }
  function sharedEdition(folder: string, names: readonly string[], publisher: Publisher): Promise<Edition> {
    const [oldest] = shared.keys();
    if (shared.size > KEPT_EDITIONS) shared.delete(oldest);
    return shared.getOrInsertComputed(`${folder}\n${publisher.files}`, () => readHtmlFiles(folder, names, publisher));
  }
  return async ({ path, stem }) => {
    if (path === "-") return [];
    const [folder, name, publisher] = [dirname(path), stemOf(path), publisherFor(stem, publishers)];
    const { pages, names, named, isAlone } = await listingOf(folder);
    const [own, unnamed] = [join(folder, name), named.get(undefined) ?? []];
    const inside = names.has(name) && (await stat(own)).isDirectory() ? (await listingOf(own)).pages : [];
    if (unnamed.length > 0 && !isAlone && !foldersAreIssues)
      onNotice?.(
        "HTML files that are named for no document were not used. If each folder is one issue, add --group-by folder.",
      );
    return [
      ...(await readHtmlFiles(folder, isAlone ? pages : (named.get(name.toLowerCase()) ?? []), publisher)),
      ...(await readHtmlFiles(own, inside, publisher)),
      ...(foldersAreIssues && !isAlone ? await sharedEdition(folder, unnamed, publisher) : []),
    ];
  };
}
