import { dirname, resolve } from "node:path";
import { paragraph } from "../../../document/blocks.ts";
import { iou } from "../../../document/geometry.ts";
import { readMarkdown } from "../../../document/markdown/read.ts";
import type { Content } from "../../../document/model.ts";
import { pairedSimilarity } from "../../match/assignment.ts";
import { anlsl } from "../../metrics/anls.ts";
import { layoutBleu } from "../../metrics/bleu.ts";
import { layoutIou } from "../../metrics/layout.ts";
import { successorScores } from "../../metrics/order.ts";
import { printedText } from "../../metrics/printed-text.ts";
import { recognitionRates } from "../../metrics/recognition.ts";
import { strictTexts } from "../../metrics/strict-text.ts";
import {
  type Figures,
  meanOfPresent,
  type PageResult,
  type Protocol,
  type ProtocolSettings,
  type TruthPage,
} from "../../protocol.ts";
import { scorePage as scoreStrictly } from "../../strict/page.ts";
import { parseJson, readJsonLines, truthFiles } from "../../truth-files.ts";
import { type Answers, answersSchema, type TruePage, truePageSchema } from "./format.ts";

type Truth = TruePage & ProtocolSettings;

/** A line or a paragraph has a place in the predicted order when at least this much of it was read. */
const FOUND_SIMILARITY = 0.5;

function scoreQuestions({ questions, anlsThreshold: threshold }: Truth, { answers }: Answers): PageResult {
  const given = new Map(Object.entries(answers));
  const marked = questions.map(({ id, question, answer, alternatives, boxes, type }) => {
    const reply = given.get(id);
    const score = reply
      ? Math.max(...[answer, ...alternatives].map((one) => anlsl(one, reply.answer, { threshold })))
      : 0;
    const localisation = boxes.length > 0 ? pairedSimilarity(boxes, reply?.boxes ?? [], iou) : null;
    const isSingle = answer.length === 1;
    return {
      attributes: { answer: [isSingle ? "single span" : "list"], "question type": type ? [type] : [] },
      figures: { anlsl: score, anls: isSingle ? score : null, localisation },
      element: {
        kind: "check" as const,
        truth: `${question}\n${answer.join("; ")}`,
        prediction: reply?.answer.join("; ") ?? "",
        score,
      },
    };
  });
  const figures: Figures = {};
  const weights: Record<string, number> = {};
  for (const key of ["anlsl", "anls", "localisation"] as const) {
    const scores = marked.flatMap((one) => one.figures[key] ?? []);
    [figures[key], weights[key]] = [meanOfPresent(scores), scores.length];
  }
  const samples = marked.map(({ attributes, figures }) => ({ attributes, figures }));
  return { figures, weights, samples, elements: marked.map(({ element }) => element) };
}

function scoreOrder(level: "line" | "paragraph", texts: string[], prediction: Content[]): PageResult {
  const { matches } = scoreStrictly(texts.map(paragraph), prediction);
  const places = matches
    .filter(({ trueBlock }) => trueBlock)
    .map(({ score, place }) => (score >= FOUND_SIMILARITY ? place : undefined));
  const { precision, recall, f1, predictedPairs, truePairs } = successorScores(places);
  const named = <T>(...values: T[]): Record<string, T> =>
    Object.fromEntries(["Precision", "Recall", "F1"].map((name, at) => [level + name, values[at]]));
  return {
    figures: named(precision, recall, f1),
    weights: named(predictedPairs, truePairs, predictedPairs + truePairs),
    elements:
      level === "line" ? [] : matches.map(({ kind, truth, prediction, score }) => ({ kind, truth, prediction, score })),
  };
}

function scoreText({ paragraphs }: Truth, { text }: Answers): PageResult[] {
  if (!paragraphs) return [];
  const prediction = readMarkdown(text);
  const lines = paragraphs.flat();
  const texts = paragraphs.map((own) => own.map((line) => line.text).join("\n"));
  const [expected, found] = strictTexts(texts.join("\n"), printedText(prediction));
  const placed = lines.flatMap(({ text, box }) => (box ? [{ text, region: box }] : []));
  const bleu = (size: number): number | null => (placed.length > 0 ? layoutBleu(placed, size) : null);
  return [
    { figures: { ...recognitionRates(expected, found), bleu2: bleu(2), bleu3: bleu(3), bleu4: bleu(4) }, elements: [] },
    scoreOrder(
      "line",
      lines.map((line) => line.text),
      prediction,
    ),
    scoreOrder("paragraph", texts, prediction),
  ];
}

function scoreRegions({ regions }: Truth, answers: Answers): PageResult[] {
  if (!regions) return [];
  const { iou, byKind } = layoutIou(regions, answers.regions);
  const samples = Object.entries(byKind).map(([kind, score]) => ({
    attributes: { category: [kind] },
    figures: { layoutIou: score },
  }));
  return [{ figures: { layoutIou: iou }, samples, elements: [] }];
}

/** Each task counts once, as far as the truth covers it. */
function combine({ anlsl, crr, ocrr, lineF1, paragraphF1, localisation, layoutIou }: Figures): Figures {
  const tasks = [[anlsl], [crr, ocrr], [lineF1, paragraphF1], [localisation, layoutIou]];
  return { overall: meanOfPresent(tasks.map(meanOfPresent)) };
}

const LABELS = {
  overall: "Overall",
  anlsl: "ANLSL",
  anls: "ANLS",
  crr: "CRR",
  ocrr: "OCRR",
  linePrecision: "Line P",
  lineRecall: "Line R",
  lineF1: "Line F1",
  paragraphPrecision: "Paragraph P",
  paragraphRecall: "Paragraph R",
  paragraphF1: "Paragraph F1",
  localisation: "Answer IoU",
  layoutIou: "Layout IoU",
};

/** MosaicDoc's four tasks, on files of our own format: the set's own format and scorer are not published. */
export const protocol: Protocol<Truth> = {
  figures: Object.entries(LABELS).map(([key, label]) => ({ key, label, better: "higher" })),
  extension: ".json",
  combine,
  async loadTruth(path: string, settings?: ProtocolSettings): Promise<TruthPage<Truth>[]> {
    const pages: TruthPage<Truth>[] = [];
    for (const file of await truthFiles(".jsonl", path, "a JSON-lines file with one page a line")) {
      for (const page of await readJsonLines(file.path, truePageSchema)) {
        const { id, image, attributes } = page;
        const images = image ? [resolve(dirname(file.path), image)] : [];
        pages.push({
          id,
          truth: { ...page, anlsThreshold: settings?.anlsThreshold },
          otherNames: [`${id}.md`],
          images,
          attributes,
        });
      }
    }
    return pages;
  },
  scorePage(truth: Truth, prediction: string): PageResult {
    const isJson = /^\s*\{\s*["}]/.test(prediction);
    const answers = isJson
      ? parseJson(prediction, answersSchema, "The answer file")
      : answersSchema.parse({ text: prediction });
    const parts = [scoreQuestions(truth, answers), ...scoreText(truth, answers), ...scoreRegions(truth, answers)];
    const figures: Figures = Object.assign({}, ...parts.map((part) => part.figures));
    return {
      figures: { ...combine(figures), ...figures },
      weights: Object.assign({}, ...parts.map((part) => part.weights)),
      elements: parts.flatMap(({ elements }) => elements),
      samples: parts.flatMap(({ samples = [] }) => samples),
    };
  },
};
