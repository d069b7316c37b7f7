import type { Sheet } from "../../../document/sheet.ts";
import type { Style } from "../rows.ts";
import type { Zone } from "../zones.ts";
import type { Walls } from "./walls.ts";

/** What is known of a page of articles before they are found. */
export interface Setting {
  sheet: Sheet;
  body: Style;
  /** The usual width of a column. */
  measure: number;
  /** Whether the page is as large, for its type, as a newspaper's. */
  isBroadsheet: boolean;
  walls: Walls;
  rightToLeft: boolean;
  /** In the order of the plain cut, which knows nothing of articles. */
  zones: readonly Zone[];
}
