import type { Split } from "./splits.ts";
import type { Store } from "./store.ts";

/** How a page looks, for finding its duplicates. */
export interface Likeness {
  /** A hash of its pixels. */
  pixels: string;
  /** 512 bits in hex, most of which a rescan or a JPEG of the page shares. */
  signature: string;
}

export interface Twin {
  id: number;
  document: string;
  split: Split;
  usable: boolean;
  exact: boolean;
}

/** Unrelated pages differ in about 250 bits of 512, and a worn copy in under 100. */
const MOST_DIFFERING_BITS = 120;

/** A signature is indexed by its 32 bands of 16 bits; a copy shares at least one of them almost surely. */
const BAND_DIGITS = 4;

/** A look-up reads this many pages of a band at most, so that boilerplate cannot make ingest quadratic. */
const MOST_IN_BAND = 64;

function bandsOf(signature: string): number[] {
  const count = signature.length / BAND_DIGITS;
  return Array.from(
    { length: count },
    (_, n) => n * 2 ** 16 + Number.parseInt(signature.slice(n * BAND_DIGITS, (n + 1) * BAND_DIGITS), 16),
  );
}

const ONES_IN_BYTE = Uint8Array.from({ length: 256 }, (_, byte) => byte.toString(2).replaceAll("0", "").length);

export function differingBits(a: string, b: string): number {
  const [ours, theirs] = [Buffer.from(a, "hex"), Buffer.from(b, "hex")];
  let count = 0;
  for (let at = 0; at < ours.length; at++) count += ONES_IN_BYTE[ours[at] ^ theirs[at]];
  return count;
}

/** The stored pages that a page duplicates, exactly or nearly. */
export function twinsOf({ database }: Store, { pixels, signature }: Likeness): Twin[] {
  // In a large corpus hundreds of pages share a band by chance, so nothing more is read of them than is needed.
  const candidates = database.all<{ id: number; signature: string }>(
    "SELECT id, signature FROM pages WHERE id IN (SELECT page FROM json_each(?) JOIN bands ON band = value) ORDER BY id",
    JSON.stringify(bandsOf(signature)),
  );
  return candidates
    .filter((other) => differingBits(signature, other.signature) <= MOST_DIFFERING_BITS)
    .map(({ id }) => {
      const [twin] = database.all<{ document: string; split: Split; state: string; pixels: string }>(
        "SELECT document, split, state, pixels FROM pages JOIN documents ON documents.id = document WHERE pages.id = ?",
        id,
      );
      const { document, split, state } = twin;
      return { id, document, split, usable: state === "usable", exact: twin.pixels === pixels };
    });
}

/** Indexes a stored page, and links it to its twins. */
export function linkPage({ database }: Store, id: number, { signature }: Likeness, twins: readonly Twin[]): void {
  database.run(
    `INSERT INTO bands SELECT value, ? FROM json_each(?) WHERE (SELECT count(*) FROM bands WHERE band = value) < ${MOST_IN_BAND}`,
    id,
    JSON.stringify(bandsOf(signature)),
  );
  for (const twin of twins) database.run("INSERT INTO links VALUES (?, ?, ?)", id, twin.id, Number(twin.exact));
}

export function unindexPage({ database }: Store, id: number, signature: string): void {
  database.run(
    "DELETE FROM bands WHERE page = ? AND band IN (SELECT value FROM json_each(?))",
    id,
    JSON.stringify(bandsOf(signature)),
  );
}
