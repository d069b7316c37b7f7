import type { Comparison, Evaluation, ParserScores } from "../../score/evaluation.ts";
import type { FigureInfo, Figures } from "../../score/protocol.ts";
import type { Breakdowns, Interval } from "../../score/summary.ts";

/** A table as the terminal and the report both show it. The first row is its head. */
export type Rows = string[][];

export function formatFigure(figure: number | null | undefined, { outOf }: FigureInfo, signed = false): string {
  if (typeof figure !== "number") return "-";
  const digits = Math.abs(figure).toFixed(outOf ? 2 : 4);
  if (Number(digits) === 0) return digits;
  return (figure < 0 ? "-" : signed ? "+" : "") + digits;
}

export function formatInterval(interval: Interval | null | undefined, info: FigureInfo, signed = false): string {
  return interval ? interval.map((end) => formatFigure(end, info, signed)).join(" to ") : "-";
}

export const labelOf = ({ label, better }: FigureInfo): string => (better === "lower" ? `${label} ↓` : label);

export const parsersOf = (evaluation: Evaluation): ParserScores[] => [evaluation, ...evaluation.comparisons];

export function overallInfo({ figures }: Evaluation): FigureInfo {
  return figures.find(({ key }) => key === "overall") as FigureInfo;
}

function applying(figures: readonly FigureInfo[], sets: readonly Figures[]): FigureInfo[] {
  return figures.filter(({ key }) => sets.some((set) => typeof set[key] === "number"));
}

/** The figures that at least one parser has. */
export function shownFigures(evaluation: Evaluation): FigureInfo[] {
  return applying(
    evaluation.figures,
    parsersOf(evaluation).map(({ summary }) => summary),
  );
}

export function headline({ protocol, pages, tracks }: Evaluation): string {
  const count = `${pages.length} ${pages.length === 1 ? "page" : "pages"}`;
  return `Protocol ${protocol}, ${count}${tracks.length > 0 ? `, mean of ${tracks.length} tracks` : ""}`;
}

/** A row for each figure, and for each parser its score and interval. */
export function summaryRows(evaluation: Evaluation): Rows {
  const parsers = parsersOf(evaluation);
  return [
    ["", ...parsers.flatMap(({ name }) => [name, "95% interval"])],
    ...shownFigures(evaluation).map((info) => [
      labelOf(info),
      ...parsers.flatMap(({ summary, intervals }) => [
        formatFigure(summary[info.key], info),
        formatInterval(intervals[info.key], info),
      ]),
    ]),
  ];
}

function verdictOf(interval: Interval | null | undefined, { better }: FigureInfo): string {
  if (!interval || (interval[0] <= 0 && interval[1] >= 0)) return "no clear difference";
  return interval[0] > 0 === (better === "higher") ? "better" : "worse";
}

export function comparisonRows(evaluation: Evaluation, { difference, differenceIntervals }: Comparison): Rows {
  return [
    ["", "Change", "95% interval", "Verdict"],
    ...shownFigures(evaluation).map((info) => {
      const interval = differenceIntervals[info.key];
      return [
        labelOf(info),
        formatFigure(difference[info.key], info, true),
        formatInterval(interval, info, true),
        verdictOf(interval, info),
      ];
    }),
  ];
}

/** The attributes that results can be broken down by, of pages and then of elements. */
export function attributesOf({ breakdowns, elementBreakdowns }: Evaluation): string[] {
  return [...new Set([...Object.keys(breakdowns), ...Object.keys(elementBreakdowns)])];
}

/** A row for each value of an attribute, and with several parsers for each of them. */
export function breakdownRows(evaluation: Evaluation, attribute: string): Rows {
  const ofPages = Object.hasOwn(evaluation.breakdowns, attribute);
  const parsers = parsersOf(evaluation);
  const groupsOf = (parser: ParserScores): Breakdowns[string] =>
    (ofPages ? parser.breakdowns : parser.elementBreakdowns)[attribute] ?? {};
  const tracks = attribute === "track" ? evaluation.tracks : [];
  const rank = (value: string): number => tracks.findIndex(({ name }) => name === value);
  const rows = Object.keys(groupsOf(evaluation))
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((value) =>
      parsers.flatMap((parser) => {
        const name =
          value +
          (tracks[rank(value)]?.simulated ? " (simulated)" : "") +
          (parsers.length > 1 ? `: ${parser.name}` : "");
        const group = groupsOf(parser)[value];
        return group ? [{ name, ...group }] : [];
      }),
    );
  const columns = applying(
    evaluation.figures,
    rows.map(({ figures }) => figures),
  );
  return [
    [attribute, ofPages ? "Pages" : "Count", ...columns.map(labelOf)],
    ...rows.map(({ name, count, figures }) => [
      name,
      String(count),
      ...columns.map((info) => formatFigure(figures[info.key], info)),
    ]),
  ];
}
