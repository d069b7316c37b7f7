import type { Store } from "../../corpus/store.ts";
import type { Cause } from "./attribute.ts";
import type { Errors } from "./errors.ts";

/** How the diagnosed parser did on one labelled page. */
export interface Finding {
  errors: Errors;
  /** Only for a train page with a high error. */
  cause?: Cause;
}

/** By the page's id. A finding ends when its page's label changes. */
export function findingsOf({ database }: Store): Map<number, Finding> {
  const rows = database.all<{ page: number; finding: string }>(
    "SELECT page, finding FROM findings JOIN pages ON id = page AND pages.revision = findings.revision",
  );
  return new Map(rows.map(({ page, finding }) => [page, JSON.parse(finding)]));
}
