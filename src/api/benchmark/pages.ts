import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { dirname, extname, isAbsolute, join, relative, resolve } from "node:path";
import { PageloomError } from "../../document/errors.ts";
import { TRUTH_FILE, type TruePage } from "../../score/benchmarks/mosaicdoc/format.ts";
import { protocol } from "../../score/benchmarks/mosaicdoc/protocol.ts";
import type { TruthPage } from "../../score/protocol.ts";
import { evaluateOptions } from "../evaluate/options.ts";
import { loadLabels } from "../evaluate/truth.ts";
import { PICTURE_TYPES } from "./sitter.ts";

/** A page of the benchmark, with only what is to be asked. Its pictures' paths are absolute, and exist. */
export type ExamPage = TruthPage<TruePage & { image: string }>;

export interface Selection {
  tasks: readonly ("questions" | "text")[];
  gold: boolean;
  anlsThreshold: number;
}

const leavesFolder = (name: string): boolean => isAbsolute(name) || name.split(/[\\/]/).includes("..");

/** A benchmark may be someone else's, so it can have no file sent to a model but its own pictures. */
function pictureIn(folder: string, page: string, name = ""): string {
  const path = resolve(folder, name);
  if (PICTURE_TYPES[extname(name).toLowerCase()] && !leavesFolder(relative(folder, path)) && existsSync(path))
    return path;
  throw new PageloomError("invalid-data", `The page ${page} has no picture${name && ` at ${name}`}.`, {
    hint: "Each page's image must be a JPEG, PNG or WebP file inside the benchmark's folder.",
  });
}

function examPageOf(page: TruthPage<TruePage>, folder: string, { tasks, gold }: Selection): ExamPage {
  const { id, truth } = page;
  if (leavesFolder(id))
    throw new PageloomError("invalid-data", `The page ${id} has an id that cannot name a file.`, {
      hint: "Rename it.",
    });
  const asked = truth.questions.filter((question) => tasks.includes("questions") && (question.gold || !gold));
  const questions = asked.map(({ images, ...question }) => ({
    ...question,
    images: images?.map((name) => pictureIn(folder, id, name)),
  }));
  const paragraphs = tasks.includes("text") && (truth.gold || !gold) ? truth.paragraphs : undefined;
  const image = pictureIn(folder, id, truth.image);
  return { ...page, truth: { ...truth, image, paragraphs, questions, regions: undefined } };
}

/** The pages of a benchmark that have something to be asked. `path` is its folder or its truth file. */
export async function examPagesOf(path: string, selection: Selection): Promise<ExamPage[]> {
  const file = (await stat(path)).isDirectory() ? join(path, TRUTH_FILE) : path;
  if (!existsSync(file))
    throw new PageloomError("not-found", `${path} is not a benchmark: it has no ${TRUTH_FILE}.`, {
      hint: "Make one with: pageloom export <corpus> --format benchmark -o <folder>",
    });
  const settings = evaluateOptions.parse({
    truth: file,
    protocol: "mosaicdoc",
    anlsThreshold: selection.anlsThreshold,
  });
  const all = (await loadLabels(protocol, settings)) as TruthPage<TruePage>[];
  const pages = all.map((page) => examPageOf(page, dirname(file), selection));
  const wanted = pages.filter(({ truth }) => truth.paragraphs || truth.questions.length > 0);
  if (wanted.length > 0) return wanted;
  throw new PageloomError(
    "invalid-data",
    `${path} has nothing${selection.gold ? " marked gold" : ""} for these tasks.`,
    {
      hint: selection.gold ? "Review some pages in `pageloom serve`, and export again." : "Leave out --tasks.",
    },
  );
}
