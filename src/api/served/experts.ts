import { refOf, type StoredPage } from "../../corpus/pages.ts";
import { runNumber } from "../../corpus/runs.ts";
import type { Expert } from "../../curate/crosscheck/hear.ts";
import type { Page } from "../../document/model.ts";
import { Outage } from "../../io/chat/client.ts";
import { sha256 } from "../../io/files.ts";
import type { Model } from "../../parse/served/model.ts";
import type { Session } from "../corpus/session.ts";
import type { OutsideSpec } from "../load-parser.ts";
import { answerSourceOf } from "./named.ts";
import { deskOf, outsiderOf, type WorkerDesk } from "./outsider.ts";

/** Raise it when the same raw answers could be decoded or checked differently. */
const VERSION = 1;

export interface OutsideExpert extends Expert {
  model?: Model;
  concurrency: number;
  /** As `read`, but an outage is thrown. */
  readOrFail(page: StoredPage): Promise<Page>;
  /** The page, with this parser's raw answers stored. */
  deskFor(page: StoredPage): WorkerDesk;
}

/**
 * A served model or a command as cross-checking sees it. Its raw answers are stored apart from the pages decoded from
 * them, so a change to our code asks nothing again. During an outage it has no answer, and nothing is stored.
 */
export function outsideExpert(session: Session, spec: OutsideSpec, auto: Expert, raw: boolean): OutsideExpert {
  const { store, light, job, signal, onNotice } = session;
  const { name, kind, settings } = spec;
  const outsider = outsiderOf(spec, { raw, signal, onNotice });
  const source = answerSourceOf(spec, runNumber(store));
  const reading = kind === "served" && [
    settings.dialect,
    settings.prompt,
    settings.system,
    settings.attempts,
    raw,
    auto.fingerprint,
    ...(settings.crops ? ["crops"] : []),
  ];
  const fingerprint = sha256(JSON.stringify([VERSION, source, settings.witness, reading]));
  if (settings.revision === undefined)
    onNotice?.(`${name} has no revision in the settings, so each new run will ask it about every page again.`);
  const deskFor = (page: StoredPage): WorkerDesk =>
    deskOf(refOf(store, page), {
      light,
      job,
      builtIn: async () => (await auto.read(page)) as Page,
      answer: (question, ask) => store.result(page.document, `answer ${name}`, [page.number, source, question], ask),
    });
  const readOrFail = (page: StoredPage): Promise<Page> =>
    store.result(page.document, `read ${name}`, [page.number, fingerprint], () => outsider.read(deskFor(page)));
  async function read(page: StoredPage): Promise<Page | undefined> {
    try {
      return await readOrFail(page);
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
      onNotice?.(`${error.message} ${error.hint}`);
      return undefined;
    }
  }
  const { model, width, seesOnlyPixels } = outsider;
  return {
    name,
    fingerprint,
    read,
    readsRegions: false,
    mayCopyTextLayer: !seesOnlyPixels,
    width,
    model,
    concurrency: settings.concurrency,
    readOrFail,
    deskFor,
  };
}
