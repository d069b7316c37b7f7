import { resolve } from "node:path";
import { z } from "zod";
import { refOf, type StoredPage } from "../../corpus/pages.ts";
import type { Lineup } from "../../corpus/status.ts";
import { CROSSCHECK_VERSION } from "../../curate/crosscheck/crosscheck.ts";
import type { Court, Expert } from "../../curate/crosscheck/hear.ts";
import { inBrief } from "../../curate/crosscheck/in-brief.ts";
import { withoutLines } from "../../document/blocks.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Box } from "../../document/geometry.ts";
import type { Page } from "../../document/model.ts";
import { sha256 } from "../../io/files.ts";
import { answerIn } from "../../parse/folder-parser.ts";
import { prepareOcr } from "../../parse/ocr/parsers.ts";
import { isOutside, loadParser, type ParserSpec } from "../load-parser.ts";
import { analyseFiguresOption, type ParserOptions, parserOptions, runsModels, specOf } from "../parsers.ts";
import { outsideExpert } from "../served/experts.ts";
import type { Session } from "./session.ts";

export const lineupOptions = z.object({
  target: z.string().optional().describe("the parser being improved (default: the corpus's last, or ocr)"),
  experts: z
    .array(z.string().min(1))
    .min(1)
    .optional()
    .describe("the parsers that check it, in the order asked (default: the corpus's last, or the built-in ones)"),
  policy: z
    .enum(["majority", "unanimous"])
    .optional()
    .describe("who must agree (default: the corpus's last, or majority)"),
  analyseFigures: analyseFiguresOption,
  ...parserOptions.shape,
});

type LineupOptions = z.output<typeof lineupOptions>;

/** A parser whose readings the corpus stores, so that it reads no page twice. */
export async function expertOf({ store, light, heavy, job }: Session, spec: ParserSpec): Promise<Expert> {
  const fingerprint = await (await loadParser(spec)).fingerprint();
  const answer =
    spec.kind === "folder"
      ? (page: StoredPage): Promise<string | undefined> => answerIn(spec.folder, page, page.number)
      : undefined;
  const stampOf =
    answer &&
    (async (page: StoredPage): Promise<string> =>
      answer(page).then((text) => (text === undefined ? "" : sha256(text))));
  async function read(page: StoredPage, regions?: Box[]): Promise<Page | undefined> {
    const text = await answer?.(page);
    if (answer && text === undefined) return undefined;
    // The text goes with the job, as a worker may not see the folder.
    const [stamp, parser] =
      text === undefined ? [undefined, spec] : [sha256(text), { ...spec, answer: text } as ParserSpec];
    const request = { stem: page.stem, pageCount: page.pageCount, lines: true };
    return store.resultFromJson(page.document, `read ${spec.name}`, [page.number, fingerprint, stamp, regions], () =>
      (runsModels(spec) ? heavy : light).run("readPage", { ...refOf(store, page), parser, request, regions }, job),
    );
  }
  const mayCopyTextLayer = spec.kind === "folder" && !spec.pixelsOnly;
  return {
    name: spec.name,
    fingerprint,
    stampOf,
    read,
    mayCopyTextLayer,
    readsRegions: spec.kind === "ocr" || spec.kind === "tesseract",
  };
}

/**
 * With `raw`, a served model's answers are neither asked for again nor replaced: so it is with the target, whose
 * mistakes are what we look for, and under the unanimous policy, where a fallback would hide a dissent.
 */
export async function namedExpert(
  session: Session,
  name: string,
  options: ParserOptions,
  raw: boolean,
): Promise<Expert> {
  const spec = await specOf(name, options);
  if (!isOutside(spec)) return expertOf(session, spec);
  return outsideExpert(session, spec, await namedExpert(session, "auto", options, false), raw);
}

/** A parser's name as the corpus's lineup has it. */
export async function fullName(name: string, options: ParserOptions): Promise<string> {
  const spec = await specOf(name, options);
  if (name.startsWith("model:")) return `model:${resolve(name.slice("model:".length))}`;
  return spec.kind === "folder" && name.startsWith("folder:") ? `folder:${spec.folder}` : name;
}

/** What the user has chosen, now or earlier. Defaults are not remembered, so they improve when the models arrive. */
async function chosenLineup({ store }: Session, options: LineupOptions): Promise<Partial<Lineup>> {
  const nameOf = (name: string): Promise<string> => fullName(name, options);
  const earlier = store.setting<Partial<Lineup>>("chosen") ?? {};
  const [target, experts] = [options.target ?? earlier.target, options.experts ?? earlier.experts];
  return {
    target: target && (await nameOf(target)),
    experts: experts && [...new Set(await Promise.all(experts.map(nameOf)))],
    policy: options.policy ?? earlier.policy,
  };
}

/** The parsers to cross-check with. Without the OCR models, Tesseract stands in for `ocr` unless that was named. */
export async function courtOf(session: Session, options: LineupOptions): Promise<Court> {
  const { store, light, heavy, job } = session;
  const chosen = await chosenLineup(session, options);
  const missing = await prepareOcr(session);
  if (missing && [chosen.target, ...(chosen.experts ?? [])].includes("ocr"))
    throw new PageloomError("missing-model", missing);
  if (missing)
    session.onNotice?.(`${missing} Until then, Tesseract reads the pixels, and scans have one witness fewer.`);
  const pixels = missing ? "tesseract" : "ocr";
  const { target = pixels, policy = "majority" } = chosen;
  const experts = [...new Set(chosen.experts ?? ["text", pixels, "tesseract"])].filter((name) => name !== target);
  if (experts.length === 0)
    throw new PageloomError("usage", `The target ${target} cannot be its own only expert.`, {
      hint: "Name others with --experts.",
    });
  const named = new Map<string, Expert>();
  for (const name of new Set([target, ...experts, "text", pixels]))
    named.set(name, await namedExpert(session, name, options, name === target || policy === "unanimous"));
  const expert = (name: string): Expert => named.get(name) as Expert;
  const ocr = { device: options.device, languages: options.languages, recogniser: options.recogniser };
  const lookers = [CROSSCHECK_VERSION, expert(pixels).fingerprint, named.get("tesseract")?.fingerprint];
  store.remember("chosen", chosen);
  store.remember("lineup", { target, experts, policy } satisfies Lineup);
  return {
    target: expert(target),
    experts: experts.map(expert),
    policy,
    textLayer: expert("text"),
    pixels: expert(pixels),
    sourceOrder: (page) => light.run("sourceOrder", refOf(store, page), job),
    confirmsGrid: [target, ...experts].includes("ocr")
      ? (page, question) =>
          store.result(page.document, "grid", [page.number, lookers, question], () =>
            heavy.run("confirmGrid", { ...refOf(store, page), ...question, ocr }, job),
          )
      : undefined,
    reread:
      experts.includes("tesseract") && policy === "majority"
        ? (page, question) =>
            store.result(page.document, "reread", [page.number, lookers, question], () =>
              heavy.run("reread", { ...refOf(store, page), ...question, ocr }, job),
            )
        : undefined,
    compare: (hearing) => light.run("comparePage", inBrief(hearing), job),
    unexplainedInk: (page, blocks) =>
      light.run("checkInk", { ...refOf(store, page), blocks: blocks.map(withoutLines) }, job),
  };
}
