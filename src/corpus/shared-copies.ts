import { randomBytes } from "node:crypto";
import { PageloomError, toProblem } from "../document/errors.ts";
import { openSharedStore, type SharedStore } from "../io/shared/store.ts";
import type { Store } from "./store.ts";

type Place = Pick<SharedStore, "address" | "identity">;

/** Where a corpus's documents have been copied for workers. */
interface Sharing {
  /** Its own folder in each store, so that removing a document from one corpus leaves another's copy. */
  shelf: string;
  places: Place[];
}

/** What `sharedNameOf` gives. No other name reaches a file system or a bucket. */
export const SHARED_NAME = /^(?:[0-9a-f]{16}\/)?[0-9a-f]{2}\/[0-9a-f]{64}$/;

/** Without a shelf, the name is the blob's own in the corpus. */
export function sharedNameOf(hash: string, shelf?: string): string {
  return `${shelf ? `${shelf}/` : ""}${hash.slice(0, 2)}/${hash}`;
}

/** The corpus's folder in a shared store, which is remembered from now on as holding copies. */
export function shelfIn(store: Store, { address, identity }: Place): string {
  return store.database.transaction(() => {
    const { shelf, places } = store.setting<Sharing>("sharing") ?? {
      shelf: randomBytes(8).toString("hex"),
      places: [],
    };
    if (!places.some((place) => place.address === address && place.identity === identity))
      store.remember("sharing", { shelf, places: [...places, { address, identity }] } satisfies Sharing);
    return shelf;
  });
}

async function removeFrom({ address, identity }: Place, names: readonly string[]): Promise<void> {
  const shared = await openSharedStore(address);
  if (shared.identity !== identity)
    throw new PageloomError("usage", "The environment names another server than the one that they were copied to.");
  for (const name of names) await shared.remove(name);
}

/** Deletes blobs from every shared store that the corpus has used, or says which one it could not reach. */
export async function removeSharedCopies(store: Store, hashes: readonly string[]): Promise<void> {
  const { shelf, places = [] } = store.setting<Sharing>("sharing") ?? {};
  const names = hashes.map((hash) => sharedNameOf(hash, shelf));
  for (const place of places) {
    await removeFrom(place, names).catch((cause) => {
      const { message, hint = "" } = toProblem(cause);
      throw new PageloomError("queue-failed", `Nothing was removed, as ${place.address} may have copies: ${message}`, {
        hint: `${hint} If that store is gone for good, add --keep-shared.`.trim(),
        cause,
      });
    });
  }
}
