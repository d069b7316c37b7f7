export type RejectionReason =
  | "clipped"
  | "overlapping"
  | "missing-glyph"
  | "invalid-table"
  | "invalid-formula"
  | "text-mismatch"
  | "empty"
  | "missing-feature"
  | "illegible";

/** Thrown by a check on a page, and caught where the page is counted as rejected. */
export class Rejection extends Error {
  readonly reason: RejectionReason;

  constructor(reason: RejectionReason, detail: string) {
    super(detail);
    this.reason = reason;
  }
}

export interface Rejected {
  id: string;
  reason: RejectionReason;
  detail: string;
}

export async function unlessRejected<T>(id: string, make: () => Promise<T>): Promise<T | { rejected: Rejected }> {
  try {
    return await make();
  } catch (error) {
    if (!(error instanceof Rejection)) throw error;
    return { rejected: { id, reason: error.reason, detail: error.message } };
  }
}
