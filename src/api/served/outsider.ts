import { pageOf } from "../../document/blocks.ts";
import type { Page } from "../../document/model.ts";
import { Gate } from "../../io/chat/gate.ts";
import type { PageRef } from "../../io/open-sources.ts";
import { type PageFile, runCommand, seesOnlyPixels } from "../../parse/command-parser.ts";
import type { Desk } from "../../parse/served/desk.ts";
import { Model, type ModelOptions } from "../../parse/served/model.ts";
import { readPage } from "../../parse/served/read-page.ts";
import { readMarkdownAnswer } from "../../parse/served/syntax/markdown.ts";
import type { Executor, JobOptions } from "../../run/pool.ts";
import { Support } from "../../verify/support.ts";
import type { OutsideSpec } from "../load-parser.ts";
import type { steps } from "../steps.ts";

/** The resolution at which a command is given a PDF's page as an image. */
const COMMAND_DPI = 200;

export type WorkerDesk = Desk & { pdf(): Promise<Uint8Array | undefined> };

interface DeskParts extends Pick<Desk, "builtIn"> {
  light: Executor<typeof steps>;
  job: JobOptions;
  answer?: Desk["answer"];
}

function once<T>(make: () => Promise<T>): () => Promise<T> {
  let made: Promise<T> | undefined;
  return () => (made ??= make());
}

export function deskOf(
  { source, number }: PageRef,
  { light, job, builtIn, answer = (_, ask) => ask() }: DeskParts,
): WorkerDesk {
  return {
    number,
    facts: once(() => light.run("pageFacts", { source, number }, job)),
    draw: (shots) => light.run("shoot", { source, number, shots }, job),
    pdf: () => light.run("pdfOfPage", { source, number }, job),
    builtIn: once(builtIn),
    answer,
  };
}

/** A served model or a command: a parser that works outside our workers, and is driven from the main process. */
export interface Outsider {
  /** Defined for a served model. */
  model?: Model;
  /** How many pages keep it busy. */
  width: number;
  seesOnlyPixels: boolean;
  read(desk: WorkerDesk): Promise<Page>;
}

export function outsiderOf(spec: OutsideSpec, options: ModelOptions): Outsider {
  if (spec.kind === "served") {
    const model = new Model(spec.name, spec.settings, options);
    // While some pages are with the model, as many again have their pictures drawn. No more are held in memory.
    const width = 2 * spec.settings.concurrency;
    const pages = new Gate(width);
    return {
      model,
      width,
      seesOnlyPixels: true,
      read: (desk) => pages.pass(() => readPage(model, desk), options.signal),
    };
  }
  const { name, settings } = spec;
  const copies = new Gate(settings.concurrency);
  async function read(desk: WorkerDesk): Promise<Page> {
    const image = async (): Promise<PageFile> => ({
      extension: "png",
      bytes: (await desk.draw([{ view: { dpi: COMMAND_DPI } }]))[0].bytes,
    });
    const input = async (): Promise<PageFile> => {
      const bytes = await desk.pdf();
      return bytes ? { extension: "pdf", bytes } : image();
    };
    const markdown = await desk.answer("markdown", () =>
      copies.pass(() => runCommand(name, settings, { input, image }, options.signal), options.signal),
    );
    const [{ width, height, evidence }, { contents }] = [await desk.facts(), readMarkdownAnswer(markdown)];
    const page = { ...pageOf(desk.number, contents, settings.witness ?? name), width, height };
    const message = new Support(evidence).omission(contents);
    return message ? { ...page, status: "degraded", problems: [{ code: "missing-text", message }] } : page;
  }
  return { width: settings.concurrency, seesOnlyPixels: seesOnlyPixels(settings), read };
}
