import type { Store } from "../../corpus/store.ts";
import { sha256 } from "../../io/files.ts";
import { clustersByPage } from "../cluster/clustering.ts";
import { type Finding, findingsOf } from "../diagnose/findings.ts";
import { type TrainingRecord, wordingOf } from "../export/records.ts";
import type { Candidate } from "./pool.ts";
import type { TokenCounter } from "./tokens.ts";

export interface CandidateSettings {
  countTokens: TokenCounter;
  /** A crop's cluster among those of its task; undefined for a whole page. */
  cropClusterOf(record: TrainingRecord): Promise<number | undefined>;
  /** The error above which a channel of an audited page was misread. */
  highError: number;
}

/** Of a page with a real gap: the page itself, and those crops of a misread channel that the target did not get right. */
function isGap({ task, standing }: TrainingRecord, finding: Finding | undefined, highError: number): boolean {
  if (finding?.cause !== "gap") return false;
  if (task === "page") return true;
  const channel = task === "table" || task === "formula" ? task : task === "layout" ? "order" : "text";
  return standing !== "easy" && (finding.errors[channel] ?? 0) > highError;
}

/**
 * Train records as candidates for a mix, by their ids. Records are duplicates when they have the same answer, or are
 * of linked pages. A page whose label an audit doubts is left out until it has a new one.
 */
export async function candidatesOf(
  store: Store,
  pages: Iterable<TrainingRecord[]>,
  { countTokens, cropClusterOf, highError }: CandidateSettings,
): Promise<Map<string, Candidate>> {
  const [clusters, findings] = [clustersByPage(store), findingsOf(store)];
  const links = store.database.all<{ page: number; other: number }>(
    "SELECT page, min(other) AS other FROM links GROUP BY page",
  );
  const originals = new Map(links.map(({ page, other }) => [page, other]));
  const candidates = new Map<string, Candidate>();
  const groups = new Map<string, number>();
  for (const records of pages) {
    for (const record of records) {
      const { id, task, page, region, standing } = record;
      const [finding, cluster] = [findings.get(page.id), clusters.get(page.id) ?? 0];
      if (finding?.cause === "label") continue;
      const { answer } = wordingOf(record, false);
      const content = sha256(`${task} ${answer}`).slice(0, 12);
      const linked = region ? undefined : groups.get(`${task} ${originals.get(page.id)}`);
      const duplicates = groups.getOrInsertComputed(content, () => linked ?? candidates.size);
      if (!region) groups.set(`${task} ${page.id}`, duplicates);
      const gap = isGap(record, finding, highError);
      const difficult = gap || ["medium", "refined", "person"].includes(standing);
      const ownCluster = (await cropClusterOf(record)) ?? cluster;
      candidates.set(id, {
        task,
        source: page.source,
        tokens: countTokens(answer),
        duplicates,
        cluster,
        ownCluster,
        difficult,
        gap,
      });
    }
  }
  return candidates;
}
