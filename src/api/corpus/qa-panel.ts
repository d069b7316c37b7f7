import type { z } from "zod";
import { runNumber } from "../../corpus/runs.ts";
import type { Material } from "../../curate/qa/materials.ts";
import type { Panel, Voice } from "../../curate/qa/propose.ts";
import { PageloomError } from "../../document/errors.ts";
import type { ChatImage } from "../../io/chat/messages.ts";
import { Model } from "../../parse/served/model.ts";
import { askForJson } from "../served/ask.ts";
import { answerSourceOf, areOneModel, chatModels, servedAs, servedModel } from "../served/named.ts";
import type { qaOptions } from "./qa.ts";
import type { Session } from "./session.ts";
import { bareRefOf } from "./woven-pictures.ts";

type Options = z.output<typeof qaOptions>;

export const QA_RUNS = "qa run";

/** A chart's small print stays legible at this resolution. */
const CHART_PICTURE = { dpi: 200, longestSide: 6000, encoding: "png" } as const;

/** The names of the served models, by role. */
export interface Roles {
  generator: string;
  discriminator: string;
  guard: string;
  vision?: string;
}

/** The roles that the options leave open go to the configured chat models in their order. Undefined if there is none. */
export function rolesOf(options: Options): Roles | undefined {
  const { parsers, vision } = options;
  const named = [options.generator, options.guard, options.discriminator, vision].filter((name) => name !== undefined);
  for (const name of named) servedModel(name, parsers);
  if (options.rulesOnly) return undefined;
  const chat = chatModels(parsers);
  const differ = (a: string, b: string | undefined): boolean =>
    b === undefined || !areOneModel(servedModel(a, parsers), servedAs(b, parsers));
  const generator = options.generator ?? chat.find((name) => differ(name, options.guard)) ?? chat[0] ?? named[0];
  if (generator === undefined) return undefined;
  const others = chat.filter((name) => differ(name, generator));
  const guard = options.guard ?? others.find((name) => differ(name, vision)) ?? others[0] ?? generator;
  if (differ(guard, generator) || others.length === 0)
    return { generator, guard, discriminator: options.discriminator ?? guard, vision };
  throw new PageloomError("usage", `${guard} is the model that writes the questions, and would approve its mistakes.`, {
    hint: `Use --guard ${others[0]}.`,
  });
}

export interface OpenPanel extends Panel {
  /** How many pages keep the models busy. */
  width: number;
  /** Requests to which no attempt gave a reply that could be read, by model. */
  unreadable: Record<string, number>;
}

/** The models in their roles. Every raw reply is stored with the document that it is about. */
export function openPanel(session: Session, roles: Roles, { parsers, seed }: Options): OpenPanel {
  const { store, light, job, signal, onNotice } = session;
  const unreadable: Record<string, number> = {};

  async function pictureOf(material: Material): Promise<ChatImage[]> {
    if (material.kind !== "chart") return [];
    const request = { ...bareRefOf(store, material.pages[0]), regions: [material.region], ...CHART_PICTURE };
    return [{ type: "image/png", bytes: (await light.run("draw", request, job))[0] }];
  }

  function voiceOf(name: string, { seesCharts = false } = {}): Voice {
    const settings = servedModel(name, parsers);
    const model = new Model(name, settings, { signal });
    const source = answerSourceOf({ name, kind: "served", settings }, runNumber(store, QA_RUNS));
    if (settings.revision === undefined)
      onNotice?.(`${name} has no revision in the settings, so each new run will ask it about every page again.`);
    return {
      name,
      async ask(material, request) {
        const [document, ...others] = new Set(material.pages.map((page) => page.document));
        // Removing any of the documents that the step's name lists removes the reply.
        const step = ["qa answer", ...others].join(" ");
        const parts = [...(seesCharts ? await pictureOf(material) : []), ...request.parts];
        const reply = await askForJson(
          model,
          { answer: (question, ask) => store.result(document, step, [source, question], ask) },
          { ...request, parts, seed },
          settings.attempts,
        );
        if (reply === undefined) unreadable[name] = (unreadable[name] ?? 0) + 1;
        return reply;
      },
    };
  }

  const generator = voiceOf(roles.generator);
  return {
    generator,
    chartReader: roles.vision === undefined ? generator : voiceOf(roles.vision, { seesCharts: true }),
    discriminator: voiceOf(roles.discriminator),
    guard: voiceOf(roles.guard),
    width: servedModel(roles.generator, parsers).concurrency + 1,
    unreadable,
  };
}
