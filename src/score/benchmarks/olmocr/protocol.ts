import { dirname, join, posix } from "node:path";
import { mean } from "../../../document/numbers.ts";
import { type Figures, meanOfPresent, type PageResult, type Protocol, type TruthPage } from "../../protocol.ts";
import { readJsonLines, truthFiles } from "../../truth-files.ts";
import { runOlmocrTests } from "./run.ts";
import { type Failure, type OlmocrTest, testSchema } from "./tests.ts";

export interface FiledTest {
  test: OlmocrTest;
  /** The tests file that it came from; absent for the baseline test that the benchmark adds to each PDF. */
  file?: string;
}

/** Starts the name of a figure that is the pass rate of one tests file. */
const FILE_FIGURE = "passRate:";

async function loadTruth(path: string): Promise<TruthPage<FiledTest[]>[]> {
  const tests = [];
  for (const file of await truthFiles(".jsonl", path, "an olmOCR-bench tests file, or a folder of them")) {
    for (const test of await readJsonLines(file.path, testSchema)) {
      const pdf = join(dirname(file.path), "pdfs", test.pdf);
      const stem = test.pdf.replace(/\.[^./]*$/, "");
      tests.push({ test, file: file.id.replace(/\/tests$/, ""), pdf, stem, folder: posix.dirname(file.id) });
    }
  }
  const documents = [...Map.groupBy(tests, ({ pdf }) => pdf).values()];
  const namesakes = Map.groupBy(documents, ([{ stem }]) => stem);
  return documents.flatMap((own) => {
    const [{ pdf, stem, folder, test: first }] = own;
    const name = namesakes.get(stem)?.length === 1 ? stem : posix.join(folder, "pdfs", stem);
    const filed: FiledTest[] = own.map(({ test, file }) => ({ test, file }));
    if (!own.some(({ test }) => test.type === "baseline")) {
      filed.push({ test: { type: "baseline", pdf: first.pdf, page: 1, id: `${first.pdf}_baseline` } });
    }
    return Array.from(
      Map.groupBy(filed, ({ test }) => test.page),
      ([page, truth]) => ({
        id: page === 1 ? name : `${name}_p${page}`,
        truth,
        otherNames: [`${name}_pg${page}.md`, `${name}_p${page}.md`],
        images: [pdf],
        pageNumber: page,
      }),
    );
  });
}

function combine(means: Figures): Figures {
  const rates = Object.keys(means).flatMap((key) => (key.startsWith(FILE_FIGURE) ? [means[key]] : []));
  return { overall: meanOfPresent(rates) };
}

function describe({ type, pdf: _pdf, page: _page, id: _id, ...fields }: OlmocrTest): string {
  const given = Object.entries(fields).filter(([, value]) => value !== null && value !== "");
  return [type, ...given.map(([name, value]) => `${name}: ${value}`)].join("\n");
}

function resultOf(tests: FiledTest[], failures: Failure[]): PageResult {
  const verdicts = tests.map((filed, index) => ({
    ...filed,
    failure: failures[index],
    score: failures[index] ? 0 : 1,
  }));
  const groups = Map.groupBy(verdicts, ({ file = "baseline" }) => FILE_FIGURE + file);
  const given = verdicts.filter(({ file }) => file !== undefined);
  const figures: Figures = {};
  const weights: Record<string, number> = {};
  for (const [key, members] of [["passRate", given] as const, ...groups]) {
    figures[key] = meanOfPresent(members.map(({ score }) => score));
    weights[key] = members.length;
  }
  return {
    figures: { ...combine(figures), ...figures },
    weights,
    elements: verdicts.map(({ test, failure = "", score }) => ({
      kind: "check",
      truth: describe(test),
      prediction: failure,
      score,
    })),
    samples: verdicts.map(({ test, file = "baseline", score }) => ({
      attributes: { "tests file": [file], "test type": [test.type] },
      figures: { passRate: score },
    })),
  };
}

export const protocol: Protocol<FiledTest[]> = {
  figures: [
    { key: "overall", label: "Overall", better: "higher" },
    { key: "passRate", label: "Pass rate", better: "higher" },
  ],
  loadTruth,
  combine,
  scorePage: (tests, markdown) =>
    resultOf(
      tests,
      runOlmocrTests(
        tests.map(({ test }) => test),
        markdown,
      ),
    ),
  scoreMissing: (tests) => resultOf(tests, Array<Failure>(tests.length).fill("There is no output.")),
  mergeRuns(tests: FiledTest[], runs: PageResult[]): PageResult {
    const failures = tests.map((_, index) => {
      const checks = runs.map(({ elements }) => elements[index]);
      return mean(checks.map(({ score }) => score)) > 0.5
        ? undefined
        : checks.find(({ score }) => score === 0)?.prediction;
    });
    return resultOf(tests, failures);
  },
};
