import { acceptedSql } from "../../corpus/pages.ts";
import { usableIds } from "../../corpus/selection.ts";
import type { Store } from "../../corpus/store.ts";
import { CHANNELS, type Channel } from "../../document/model.ts";
import { clamp } from "../../document/numbers.ts";
import type { Feature, Specification } from "../../synth/specification.ts";
import type { Clustering } from "../cluster/clustering.ts";
import { PAGE_TRAITS } from "../cluster/page-traits.ts";
import { type Measured, profileOf } from "../cluster/traits.ts";
import { worstChannel } from "./attribute.ts";
import type { ClusterResiduals } from "./residuals.ts";

/** What a weak cluster lacks: labelled pages (`support`), or only weight in the mix (`exposure`). */
export interface Need {
  cluster: number;
  channel: Channel;
  lacks: "support" | "exposure";
  /** Its labelled train pages that have this channel, without worn copies and duplicates. */
  support: number;
  /** The ids of its unlabelled train pages, the most typical first, as many as are lacking. */
  similar: number[];
  /** Pages to make for what those cannot supply. */
  synthesis?: Specification & { count: number };
}

const DISTINCT_IN_CLUSTER = `pages.id IN (SELECT page FROM placements WHERE cluster = ?)
  AND NOT worn AND pages.id NOT IN (SELECT page FROM links)`;
const LABELLED_WITH_TASK = `${acceptedSql("standing")} AND EXISTS (SELECT 1 FROM elements WHERE page = pages.id AND task = ?)`;

/** No kind of made page has tables or maths in more. */
const MOST_COLUMNS = 3;

function specificationFor(profile: Measured<typeof PAGE_TRAITS>, channel: Channel): Specification {
  const features: Feature[] = [];
  if (channel === "table") features.push(PAGE_TRAITS.rules.phrase(profile.rules) ? "ruled-table" : "borderless-table");
  if (channel === "formula" || PAGE_TRAITS.maths.phrase(profile.maths)) features.push("maths");
  const scanned = profile.scanned > 0.5;
  return {
    ...(features.length > 0 && { features }),
    // The language of a scan is not among its traits.
    ...(!scanned && { languages: [PAGE_TRAITS.han.phrase(profile.han) ? "zh-Hans" : "en"] }),
    ...(profile.landscape > 0.5
      ? features.length === 0 && { kinds: ["slide"] }
      : { columns: clamp(1 + Math.round(profile.gutters), 1, MOST_COLUMNS) }),
    ...(scanned && { captures: [PAGE_TRAITS.shade.phrase(profile.shade) ? "photo" : "scan"] }),
  };
}

/** The needs of some weak clusters, in their order. A cluster with `enough` labelled pages lacks only exposure. */
export function needsOf(
  store: Store,
  { space }: Clustering,
  weak: readonly ClusterResiduals[],
  enough: number,
): Need[] {
  if (weak.length === 0) return [];
  const idsOf = (sql: string, ...values: (string | number)[]): number[] =>
    store.database.all<{ page: number }>(sql, ...values).map(({ page }) => page);
  return weak.map(({ cluster, residuals }): Need => {
    const channel = worstChannel(Object.fromEntries(CHANNELS.map((each) => [each, residuals[each]?.score])));
    const distinct = (condition: string, ...values: string[]): number[] =>
      usableIds(store, "train", `${DISTINCT_IN_CLUSTER} AND ${condition}`, cluster, ...values);
    const support = distinct(LABELLED_WITH_TASK, channel === "order" ? "text" : channel).length;
    if (support >= enough) return { cluster, channel, lacks: "exposure", support, similar: [] };
    const unlabelled = new Set(distinct("standing IN ('pending', 'hard')"));
    const similar = idsOf("SELECT page FROM placements WHERE cluster = ? ORDER BY distance, page", cluster)
      .filter((id) => unlabelled.has(id))
      .slice(0, enough - support);
    const count = enough - support - similar.length;
    const synthesis = { ...specificationFor(profileOf(PAGE_TRAITS, space.centres[cluster]), channel), count };
    return { cluster, channel, lacks: "support", support, similar, ...(count > 0 && { synthesis }) };
  });
}

/** The folder of `synth`'s output to ingest: pictures where it was asked for worn pages, and else PDFs. */
export function madePagesIn(made: string, { captures }: Specification): string {
  return `${made}/${captures ? "images" : "pdfs"}`;
}

/** The command that makes what a need asks for. */
export function synthCommand(cluster: number, synthesis: NonNullable<Need["synthesis"]>): string {
  const flags = Object.entries(synthesis).map(([flag, value]) => `--${flag} ${value}`);
  return `pageloom synth -o made-${cluster} ${flags.join(" ")}`;
}
