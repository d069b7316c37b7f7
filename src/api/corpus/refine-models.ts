import type { z } from "zod";
import { refOf, type StoredPage } from "../../corpus/pages.ts";
import type { Lineup } from "../../corpus/status.ts";
import { judgeRequest, opinionIn, prelabelIn, prelabelRequest } from "../../curate/refine/prompts.ts";
import type { Judges } from "../../curate/refine/refine.ts";
import { Renderer } from "../../curate/refine/render.ts";
import { PageloomError } from "../../document/errors.ts";
import type { Box } from "../../document/geometry.ts";
import { ChatClient } from "../../io/chat/client.ts";
import type { ChatImage } from "../../io/chat/messages.ts";
import { sha256 } from "../../io/files.ts";
import type { ServedSettings } from "../../parse/served/settings.ts";
import { areOneModel, servedAs, servedModel } from "../served/named.ts";
import type { refineOptions } from "./refine.ts";
import type { Session } from "./session.ts";

type Options = z.output<typeof refineOptions>;

/** Scripts stay legible at this resolution. */
const CROP = { dpi: 200, longestSide: 3500, encoding: "png" } as const;

/** A model tends to approve its own mistakes, so none of the corpus's parsers may serve. */
function independentModel(name: string, { store }: Session, options: Options): ServedSettings {
  const settings = servedModel(name, options.parsers);
  const lineup = store.setting<Lineup>("lineup");
  const twin = (lineup ? [lineup.target, ...lineup.experts] : []).find((parser) =>
    areOneModel(settings, servedAs(parser, options.parsers)),
  );
  if (twin === undefined) return settings;
  throw new PageloomError(
    "usage",
    `${name} is the model behind the corpus's parser ${twin}, and would approve its mistakes.`,
    {
      hint: "Name a model that is neither the target nor an expert.",
    },
  );
}

function fingerprintOf(role: unknown, { url, model, revision, maxTokens, body }: ServedSettings): string {
  return sha256(JSON.stringify([role, revision ?? url, model, maxTokens, body]));
}

/** The judge and the pre-labeller that the options name. The caller closes them. */
export async function openModels(
  session: Session,
  options: Options,
): Promise<Pick<Judges, "judge" | "prelabeller"> & { width: number; close(): Promise<void> }> {
  const { store, light, job, signal } = session;
  const [judge, prelabeller] = [options.judge, options.prelabel].map((name) => {
    if (name === undefined) return undefined;
    const settings = independentModel(name, session, options);
    return { name, settings, client: new ChatClient(settings) };
  });
  const renderer = judge && (await Renderer.open(options.chromium));
  async function cropOf(page: StoredPage, region: Box): Promise<ChatImage> {
    const [bytes] = await light.run("draw", { ...refOf(store, page), regions: [region], ...CROP }, job);
    return { type: "image/png", bytes };
  }
  return {
    width: Math.max(judge?.settings.concurrency ?? 0, prelabeller?.settings.concurrency ?? 0),
    close: async () => renderer?.close(),
    judge: judge &&
      renderer && {
        name: judge.name,
        fingerprint: fingerprintOf(["judge", options.rounds], judge.settings),
        mostRounds: options.rounds,
        at(page, region) {
          let crop: ChatImage | undefined;
          return async (contents, found) => {
            crop ??= await cropOf(page, region);
            const request = judgeRequest(crop, await renderer.render(contents), contents, found);
            return opinionIn(await judge.client.complete(request, { signal }), contents);
          };
        },
      },
    prelabeller: prelabeller && {
      name: prelabeller.name,
      fingerprint: fingerprintOf("prelabel", prelabeller.settings),
      read: async (page, region) =>
        prelabelIn(await prelabeller.client.complete(prelabelRequest(await cropOf(page, region)), { signal })),
    },
  };
}
