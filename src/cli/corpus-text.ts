import { acceptedIn, type Counts, type Status, totalOf } from "../corpus/status.ts";
import { REASONS, type Reason } from "../corpus/verdict.ts";
import type { Exported } from "../curate/export/export.ts";
import { sum } from "../document/numbers.ts";
import type { Console } from "./command.ts";
import { counted } from "./problems.ts";

export const CORPUS_ARGUMENT = { "<corpus>": "a folder that build or ingest made" };

/** A path as one word of a shell command. */
export function quoted(path: string): string {
  return /^[\w./:@-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

export function listed(counts: Counts<string>, order: readonly string[] = Object.keys(counts)): string {
  return order.flatMap((key) => (counts[key] ? `${counts[key].toLocaleString("en")} ${key}` : [])).join(", ");
}

const STANDINGS = ["easy", "medium", "refined", "imported", "synthetic", "person", "hard", "rejected", "pending"];

export function field(name: string, value: string | undefined): string[] {
  return value ? [name.padEnd(12) + value] : [];
}

export function wovenLines({ woven }: Status): string[] {
  if (!woven) return [];
  const { pages, dropped, gold, articles, joins, kinds } = woven;
  const countsBy = (key: "language" | "publication" | "strategy"): string =>
    listed(
      Object.fromEntries(
        Array.from(
          Map.groupBy(kinds, (kind) => kind[key]),
          ([name, rows]) => [name, sum(rows.map((row) => row.pages))],
        ),
      ),
    );
  return [
    ...field("Woven", `${counted(pages, "page")} (${countsBy("publication")}; ${countsBy("language")})`),
    ...field(
      "Order",
      [countsBy("strategy"), listed({ "dropped by the geometric filter": dropped, "checked by a reviewer": gold })]
        .filter(Boolean)
        .join("; "),
    ),
    ...field(
      "Articles",
      `${articles.toLocaleString("en")}${totalOf(joins) > 0 ? `, with ${counted(totalOf(joins), "join")} across pages (${listed(joins)})` : ""}`,
    ),
  ];
}

export function statusLines(status: Status): string[] {
  const { documents, pages, states, standings, splits, elements, duplicates, accepted, target, experts = [] } = status;
  const aside = listed(states, ["blank", "withheld", "failed"]);
  const usable = totalOf(standings);
  const bySplit = Object.fromEntries(Object.entries(splits).map(([split, counts]) => [split, totalOf(counts)]));
  const byTask = Object.entries(elements).filter(([, counts]) => totalOf(counts) > 0);
  const reasons = Object.entries(status.reasons).map(
    ([reason, count]) => `${REASONS[reason as Reason]} (${counted(count, "page")})`,
  );
  return [
    ...field("Documents", `${documents.toLocaleString("en")}, with ${counted(pages, "page")}${aside && ` (${aside})`}`),
    ...field("Splits", listed(bySplit, ["train", "probe", "test"])),
    ...field("Duplicates", listed(duplicates)),
    ...field("Parsers", target && `${target}, checked by ${experts.join(" and ")}`),
    ...field(
      "Accepted",
      usable > 0
        ? `${accepted.toLocaleString("en")} of ${counted(usable, "page")} (${listed(standings, STANDINGS)})`
        : "",
    ),
    ...field(
      "Elements",
      byTask.map(([task, counts]) => `${task} ${acceptedIn(counts)} of ${totalOf(counts)}`).join(", "),
    ),
    ...reasons.slice(0, 3).flatMap((reason, n) => field(n === 0 ? "Held back" : "", reason)),
    ...wovenLines(status),
  ];
}

export function exportLine({ records, files }: Exported): string {
  const total = totalOf(records);
  const where = files.length > 1 ? `${files[0]} and ${files.length - 1} more` : files[0];
  return total > 0
    ? `${counted(total, "record")} (${listed(records)}) in ${where}`
    : "no records: nothing in this split is accepted";
}

/** Names the pages that could not be read, and says whether there were any. */
export function reportFailedPages({ failures }: Pick<Status, "failures">, console: Console): boolean {
  for (const { page, problem } of failures) console.notice(`${page}: ${problem.message} ${problem.hint ?? ""}`.trim());
  return failures.length > 0;
}
