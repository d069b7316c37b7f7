import { beginRun, endRun } from "../../corpus/runs.ts";
import type { Expert } from "../../curate/crosscheck/hear.ts";
import type { Errors } from "../../curate/diagnose/errors.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Content } from "../../document/model.ts";
import { prepareOcr } from "../../parse/ocr/parsers.ts";
import { namedExpert } from "../corpus/court.ts";
import type { Session } from "../corpus/session.ts";
import type { ParserOptions } from "../parsers.ts";

/** A parser to be scored: its first answers, with nothing mended. */
export async function examinee(session: Session, name: string, options: ParserOptions): Promise<Expert> {
  const missing = name === "ocr" && (await prepareOcr(session));
  if (missing) throw new PageloomError("missing-model", missing);
  return namedExpert(session, name, options, true);
}

/** A model with no stated revision may have been replaced since the last command, and so is asked again. */
export async function inOwnRun<T>({ store }: Session, work: () => Promise<T>): Promise<T> {
  beginRun(store);
  const result = await work();
  endRun(store);
  return result;
}

/** The session with enough pages under way for some parsers, of which a served one takes many at once. */
export function keepingBusy(session: Session, parsers: readonly Expert[]): Session {
  return { ...session, width: Math.max(session.width, ...parsers.map(({ width = 0 }) => width)) };
}

export function errorsBetween({ light, job }: Session, truth: Content[], reading: Content[]): Promise<Errors> {
  return light.run("errorsOf", { truth, reading }, job);
}
