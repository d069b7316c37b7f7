import { readFile } from "node:fs/promises";
import { visualOrder } from "../../src/curate/weave/elements.ts";
import { Vocabulary } from "../../src/curate/weave/likeness.ts";
import { languageOf } from "../../src/curate/weave/traits.ts";
import { textOf } from "../../src/document/blocks.ts";
import { joinedBlocks } from "../../src/document/continuation.ts";
import { readOmniDocBench } from "../../src/document/omnidocbench.ts";
import { CORPUS, decomposed } from "./pages.ts";

/** Real texts as paragraphs, in sets whose members stand for the articles of one issue. */
async function realTexts(): Promise<Record<string, string[][]>> {
  const [{ page }] = await decomposed(`${CORPUS}/newspapers/en-nyt-2020-11-12.pdf`);
  const front = visualOrder(page).threads.map((thread) =>
    thread
      .filter(({ kind }) => kind === "body")
      .map(({ text, continues }) => (continues ? " " : "\n") + text)
      .join("")
      .trim()
      .split("\n"),
  );
  const labelled: string[][] = [];
  for (const set of ["omnidocbench-demo", "mdpbench-demo"])
    for (const { page } of readOmniDocBench(await readFile(`${CORPUS}/${set}/truth.json`, "utf8"), set))
      labelled.push(
        joinedBlocks(page)
          .filter(({ kind }) => kind === "paragraph")
          .map(textOf),
      );
  const english = labelled.filter((text) => languageOf(text.join("")) === "en" && / the /.test(text.join("")));
  const chinese = labelled.filter(
    (text) => languageOf(text.join("")) === "zh" && !/\p{sc=Hiragana}/u.test(text.join("")),
  );
  return { "one front page": front, "English pages": english, "Chinese pages": chinese };
}

const CUTS: Record<string, (paragraphs: string[]) => [string, string]> = {
  "between paragraphs": (paragraphs) => [
    paragraphs.slice(0, paragraphs.length / 2).join("\n"),
    paragraphs.slice(paragraphs.length / 2).join("\n"),
  ],
  "in a sentence"(paragraphs) {
    const text = paragraphs.join("\n");
    const half = Math.floor(text.length / 2);
    const at = half + text.slice(half).search(/(?<=[^\n]{30}\p{L}) |(?<=[^\n]{14}\p{sc=Han})\p{sc=Han}/u);
    return [text.slice(0, at), text.slice(at).trim()];
  },
};

/** How many halves of real texts are above the threshold with their own other half, and with another text's. */
export async function likenessTable(): Promise<object[]> {
  return Object.entries(await realTexts()).flatMap(([set, all]) => {
    const texts = all.filter((paragraphs) => paragraphs.length >= 4 && paragraphs.join("").length > 500);
    const vocabulary = new Vocabulary(texts.flat());
    return Object.entries(CUTS).map(([cut, halve]) => {
      const halves = texts.map(halve);
      const scores = halves.map(([earlier]) => halves.map(([, later]) => vocabulary.likeness(earlier, later)));
      const joined = (values: number[]): string =>
        `${values.filter((score) => score > 0.8).length} of ${values.length}`;
      return {
        set,
        cut,
        "own half": joined(scores.map((row, n) => row[n])),
        "own half is the best": joined(scores.map((row, n) => (row[n] === Math.max(...row) ? row[n] : 0))),
        "another's": joined(scores.flatMap((row, n) => row.toSpliced(n, 1))),
      };
    });
  });
}
