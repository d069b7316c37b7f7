import { dirname, resolve } from "node:path";
import { type Box, iou } from "../../../document/geometry.ts";
import { unfenced } from "../../../io/chat/messages.ts";
import { pairedSimilarity } from "../../match/assignment.ts";
import { anlsl } from "../../metrics/anls.ts";
import { layoutIou } from "../../metrics/layout.ts";
import {
  type Figures,
  meanOfPresent,
  type PageResult,
  type Protocol,
  type ProtocolSettings,
  type TruthPage,
} from "../../protocol.ts";
import { parseJson, readJsonLines, truthFiles } from "../../truth-files.ts";
import { type Answers, answersSchema, type TruePage, truePageSchema } from "./format.ts";
import { scoreText } from "./text.ts";

type Truth = TruePage & ProtocolSettings;

function overlapOf(truth: readonly Box[], given: readonly Box[] = []): number | null {
  return truth.length > 0 ? pairedSimilarity(truth, given, iou) : null;
}

function scoreQuestions({ questions, anlsThreshold: threshold }: Truth, { answers }: Answers): PageResult {
  const given = new Map(Object.entries(answers));
  const marked = questions.map(({ id, question, answer, alternatives, boxes, contextBoxes, type }) => {
    const reply = given.get(id);
    const score = reply
      ? Math.max(...[answer, ...alternatives].map((one) => anlsl(one, reply.answer, { threshold })))
      : 0;
    const localisation = overlapOf(boxes, reply?.boxes);
    const contextLocalisation = overlapOf(contextBoxes, reply?.contextBoxes);
    const isSingle = answer.length === 1;
    return {
      attributes: { answer: [isSingle ? "single span" : "list"], "question type": type ? [type] : [] },
      figures: { anlsl: score, anls: isSingle ? score : null, localisation, contextLocalisation },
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
  for (const key of ["anlsl", "anls", "localisation", "contextLocalisation"] as const) {
    const scores = marked.flatMap((one) => one.figures[key] ?? []);
    [figures[key], weights[key]] = [meanOfPresent(scores), scores.length];
  }
  const samples = marked.map(({ attributes, figures }) => ({ attributes, figures }));
  return { figures, weights, samples, elements: marked.map(({ element }) => element) };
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
function combine(figures: Figures): Figures {
  const { anlsl, crr, ocrr, lineF1, paragraphF1, localisation, contextLocalisation, layoutIou } = figures;
  const tasks = [[anlsl], [crr, ocrr], [lineF1, paragraphF1], [localisation, contextLocalisation, layoutIou]];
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
  contextLocalisation: "Context IoU",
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
    const json = unfenced(prediction, ["", "json"]);
    const isJson = /^\s*\{\s*["}]|"answers"\s*:\s*\{/.test(json);
    const answers = isJson
      ? parseJson(json, answersSchema, "The answer file")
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
