import type { Box } from "../document/geometry.ts";
import type { Content } from "../document/model.ts";
import type { StoredPage } from "./pages.ts";
import type { Store } from "./store.ts";

/** The classes of DocEDR (arXiv 2609.03445). */
export const ERROR_KINDS = ["invalid_output", "global_mismatch", "completeness", "content", "structure"] as const;

/** A place where a candidate differs from the page. */
export interface LocatedError {
  kind: (typeof ERROR_KINDS)[number];
  /** One sentence for a reviewer. A model may have written it. */
  note: string;
  /** From 0 to 1. */
  confidence: number;
  /** On the page, where the judge can tell. */
  region?: Box;
}

/** One candidate, and what a judge made of it. */
export interface Round {
  /** `ink` for the judge that needs no model, or the model's name. */
  judge: string;
  /** The parser or model that wrote the candidate. */
  from: string;
  contents: Content[];
  /** An approval that the screen refused has the screen's errors. */
  errors: LocatedError[];
  outcome: "accepted" | "faulted" | "screened-out" | "undecided" | "unusable";
}

/** All that judging made of one Hard region. */
export interface Refinement {
  /** That of the Hard element's block. */
  region: Box;
  rounds: Round[];
  /** Hashes of the readings that were judged and then of each model that was asked, so that nothing is done twice. */
  done?: string[];
  /** Whether a round was accepted, and so became a `refined` label. */
  mended: boolean;
  /** What is still wrong with the element's own reading, the surest first. Empty once it is mended. */
  errors: LocatedError[];
  /** A separately configured model's reading, for a reviewer to start from. It is never a label by itself. */
  prelabel?: { from: string; contents: Content[] };
}

type PageKey = Pick<StoredPage, "id">;

export function refinementsOf({ database }: Store, page: PageKey): Refinement[] {
  return database
    .all<{ refinement: string }>("SELECT refinement FROM refinements WHERE page = ? ORDER BY region", page.id)
    .map(({ refinement }) => JSON.parse(refinement));
}

/** What judging made of the Hard element with exactly this region. */
export function refinementAt({ database }: Store, page: PageKey, region: Box): Refinement | undefined {
  const sql = "SELECT refinement FROM refinements WHERE page = ? AND region = ?";
  const row = database.get<{ refinement: string }>(sql, page.id, JSON.stringify(region));
  return row && JSON.parse(row.refinement);
}

export function recordRefinement({ database }: Store, page: PageKey, refinement: Refinement): void {
  const { region, mended, errors } = refinement;
  database.run(
    "INSERT OR REPLACE INTO refinements VALUES (?, ?, ?, ?, ?)",
    ...[page.id, JSON.stringify(region), Number(mended)],
    ...[Math.max(0, ...errors.map(({ confidence }) => confidence)), JSON.stringify(refinement)],
  );
}
