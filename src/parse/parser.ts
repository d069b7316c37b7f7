import type { Page } from "../document/model.ts";
import type { SourcePage } from "../io/source.ts";

export interface PageRequest {
  /** The source file's path below its input folder, without the extension: `reports/2024`. */
  stem: string;
  pageCount: number;
  /** Whether blocks should carry their lines and words, which cost time to build and to send. */
  lines: boolean;
}

/** Anything that reads pages. A page's result depends on that page alone; `assemble` adds what crosses pages. */
export interface Parser {
  name: string;
  /**
   * Changes whenever the same page could be read differently: code version, weights, prompt, fonts. Getting it
   * fetches any model that is missing, but loads none.
   */
  fingerprint(): Promise<string>;
  /** Throws a `PageloomError` when the page cannot be read at all; lesser trouble makes the page `degraded`. */
  parsePage(page: SourcePage, request: PageRequest): Promise<Page>;
}
