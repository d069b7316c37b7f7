import { BY_RULE, DROP_REASONS, QUESTION_TYPES } from "../../../corpus/pair.ts";
import { paragraph } from "../../../document/blocks.ts";
import { toMarkdown } from "../../../document/markdown/write.ts";
import type { Content } from "../../../document/model.ts";
import { percent } from "../../../document/numbers.ts";
import { tableOfRows } from "../../../document/tables.ts";
import type { Card, SubsetFigures } from "./card.ts";

type Row = (string | number)[];

const heading = (level: number, text: string): Content => ({ kind: "heading", level, spans: [{ text }] });

const decimal = (value: number | null, digits: number): string => value?.toFixed(digits) ?? "–";

/** Nothing, where there are no rows. */
function table(head: Row, rows: readonly Row[]): Content[] {
  const cells = [head, ...rows].map((row, at) =>
    row.map((value) => ({ blocks: [paragraph(value.toLocaleString("en"))], header: at === 0 })),
  );
  return rows.length > 0 ? [tableOfRows(cells)] : [];
}

function counts<Key extends string>(
  keys: readonly Key[],
  found: Partial<Record<Key, number>>,
  name: (key: Key) => string,
): Row[] {
  return keys.flatMap((key) => (found[key] ? [[name(key), found[key]]] : []));
}

function aboutQuestions({ models, pairs }: Card): string {
  if (pairs.kept === 0) return "It has no questions, so it tests only OCR and reading order.";
  const writers = Object.entries(pairs.generators).flatMap(([name, { kept }]) => (kept > 0 ? name : []));
  const makers =
    models.length > 0
      ? `Questions were written or scored by ${models.join(" and ")}.`
      : "No guard has scored the questions.";
  const templates = writers.includes(BY_RULE) ? ` Those of “${BY_RULE}” come from templates for tables.` : "";
  return (
    `${makers}${templates} Answers were found verbatim on the page or recomputed from the values that they cite, ` +
    "which does not prove that they answer their questions."
  );
}

function provenance(card: Card): string[] {
  const { pairs, subsets, split } = card;
  const { goldPages, recognisedPages } = subsets.all;
  const source =
    recognisedPages > 0
      ? `The text of ${recognisedPages} of the pages was read by OCR, whose mistakes count as the truth.`
      : "The text is that of the PDFs' text layers.";
  return [
    `The labels are model-made: a parser read the text, its boxes and its order. ${source}`,
    aboutQuestions(card),
    `People have checked only what is marked gold: ${pairs.gold} of the questions, and the order of ` +
      `${goldPages} of the pages. The pages keep their publishers' rights.`,
    split === "all" || split === "train"
      ? "It is not kept apart from the corpus's train split, so it cannot measure a model that was trained on that corpus."
      : `It holds the corpus's ${split} split, which shares no page with its training data.`,
  ];
}

function retention({ pairs }: Card): Content[] {
  if (pairs.proposed === 0) return [];
  const reasons = Object.keys(DROP_REASONS) as (keyof typeof DROP_REASONS)[];
  return [
    heading(2, "Retention"),
    paragraph(`${pairs.kept} of ${pairs.proposed} proposed pairs were kept (${percent(pairs.retention)}).`),
    ...table(
      ["Written by", "Proposed", "Kept"],
      Object.entries(pairs.generators).map(([name, { proposed, kept }]) => [name, proposed, kept]),
    ),
    ...table(
      ["Dropped because", "Pairs"],
      counts(reasons, pairs.dropped, (reason) => DROP_REASONS[reason]),
    ),
  ];
}

/** The data card, for people. */
export function cardMarkdown(card: Card): string {
  const { pairs } = card;
  const bySubset = (row: (figures: SubsetFigures) => Row): Row[] =>
    Object.entries(card.subsets).map(([name, figures]) => [name, ...row(figures)]);
  return toMarkdown([
    heading(1, "Data card"),
    paragraph("A benchmark of visual question answering, OCR, reading order and localisation, made with Pageloom."),
    { kind: "code", language: "sh", text: "pageloom benchmark . --models a,b --config pageloom.yaml" },
    heading(2, "Labels"),
    ...provenance(card).map(paragraph),
    heading(2, "Size"),
    ...table(
      ["Subset", "Pages", "Questions", "Paragraphs", "Lines", "Words"],
      bySubset(({ pages, questions, paragraphs, lines, words }) => [pages, questions, paragraphs, lines, words]),
    ),
    ...table(["Question type", "Questions"], counts(QUESTION_TYPES, pairs.types, String)),
    ...retention(card),
    heading(2, "Variety and layout"),
    paragraph(
      "Similarity is the mean share of their words that two questions have in common. BLEU compares the lines read " +
        "straight across and down with their true order: one column scores 1, and lower is more complex.",
    ),
    ...table(
      ["Subset", "Unique questions", "Similarity", "Words a question", "BLEU-2", "BLEU-3", "BLEU-4"],
      bySubset(({ uniqueness, similarity, questionLength, layoutBleu }) => [
        percent(uniqueness),
        decimal(similarity, 3),
        decimal(questionLength, 1),
        ...layoutBleu.map((bleu) => decimal(bleu, 3)),
      ]),
    ),
  ]);
}
