import type { Page } from "../../document/model.ts";
import type { Evidence } from "../../verify/support.ts";
import type { Picture } from "./pictures.ts";
import type { PageSize, Shot } from "./view.ts";

export type PageFacts = PageSize & { evidence: Evidence };

/**
 * One page, as a served parser reaches it. The requests are made in the main process, where an endpoint's concurrency
 * can be kept to whatever the number of cores; all that takes a core is done by workers, behind this.
 */
export interface Desk {
  number: number;
  facts(): Promise<PageFacts>;
  draw(shots: Shot[]): Promise<Picture[]>;
  /** The `auto` parser's reading: the layout that crop readers borrow, and the fallback. */
  builtIn(): Promise<Page>;
  /** A raw answer that was stored for `question`, or else a new one, stored if there is a corpus. */
  answer<T>(question: unknown, ask: () => Promise<T>): Promise<T>;
}
