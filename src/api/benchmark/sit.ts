import { endsTheRun, toProblem } from "../../document/errors.ts";
import type { Problem } from "../../document/model.ts";
import { Outage } from "../../io/chat/client.ts";
import type { ExamPage } from "./pages.ts";
import type { Reply } from "./requests.ts";
import type { Sitter } from "./sitter.ts";

export interface Sitting {
  /** The page's answer file, in the `mosaicdoc` protocol's format. */
  sheet: { text?: string; answers: Record<string, Reply> };
  /** Questions to which no reply could be read. */
  unreadable: number;
  /** Requests that were refused. They score as empty answers. */
  problems: Problem[];
}

/** Puts a page's tasks to a model, one after another. An outage is thrown, and says nothing of the model. */
export async function sit(sitter: Sitter, { truth, attributes }: ExamPage): Promise<Sitting> {
  const sitting: Sitting = { sheet: { answers: {} }, unreadable: 0, problems: [] };
  const language = attributes?.language?.[0];
  function refused(error: unknown): undefined {
    if (error instanceof Outage || endsTheRun(error)) throw error;
    sitting.problems.push(toProblem(error));
  }
  if (truth.paragraphs) sitting.sheet.text = await sitter.transcribe(truth.image, language).catch(refused);
  for (const { id, question, images = [truth.image] } of truth.questions) {
    await sitter.answer?.(images, question, language).then((reply) => {
      if (reply) sitting.sheet.answers[id] = reply;
      else sitting.unreadable++;
    }, refused);
  }
  return sitting;
}
