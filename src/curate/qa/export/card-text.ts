import { DROP_REASONS, QUESTION_TYPES } from "../../../corpus/pair.ts";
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

function provenance({ models, pairs, subsets, split }: Card): string[] {
  const makers =
    models.length > 0
      ? `Questions were written or scored by ${models.join(" and ")}, and some about tables come from templates.`
      : "Questions come from templates, and no guard has scored them.";
  return [
    `The labels are model-made: a parser read the text, its boxes and its order. ${makers} Answers were found ` +
      "verbatim on the page or recomputed from the values that they cite, which does not prove that they answer their questions.",
    `People have checked only what is marked gold: ${pairs.gold} of the questions, and the order of ` +
      `${subsets.all.goldPages} of the pages. The pages keep their publishers' rights.`,
    split === "all" || split === "train"
      ? "It holds pages of the corpus's train split, so it cannot measure a model that was trained on that corpus."
      : `It holds the corpus's ${split} split, which shares no page with its training data.`,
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
    heading(2, "Retention"),
    paragraph(`${pairs.kept} of ${pairs.proposed} proposed pairs were kept (${percent(pairs.retention)}).`),
    ...table(
      ["Written by", "Proposed", "Kept"],
      Object.entries(pairs.generators).map(([name, { proposed, kept }]) => [name, proposed, kept]),
    ),
    ...table(
      ["Dropped because", "Pairs"],
      counts(
        Object.keys(DROP_REASONS) as (keyof typeof DROP_REASONS)[],
        pairs.dropped,
        (reason) => DROP_REASONS[reason],
      ),
    ),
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
