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
