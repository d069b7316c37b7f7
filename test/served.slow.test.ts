import { expect, it, onTestFinished } from "vitest";
import { z } from "zod";
import { parse } from "../src/api/index.ts";
import { textOfAll } from "../src/document/blocks.ts";
import { holdsPoint, WHOLE_PAGE } from "../src/document/geometry.ts";
import { ChatClient } from "../src/io/chat/client.ts";
import { endpointSchema } from "../src/io/chat/endpoint.ts";
import { jsonIn } from "../src/io/chat/messages.ts";
import { pdfOf, show } from "../src/io/pdf/pdf.fixture.ts";
import { type LlamaModel, llamaServer } from "./support/llama.ts";

/** The first run installs llama.cpp and converts the models. */
const TIMEOUT = 3_600_000;

async function urlOf(model: LlamaModel): Promise<string> {
  const { url, stop } = await llamaServer(model);
  onTestFinished(stop);
  return url;
}

it("has granite-docling read a strip of a page", { timeout: TIMEOUT }, async () => {
  const SENTENCE = "Revenue reached 12,480 dollars in May.";
  const pdf = await pdfOf(show(SENTENCE, 20, 35, { size: 11 }), { page: { MediaBox: [0, 740, 250, 800] } });
  const parsers = {
    granite: { url: await urlOf("granite-docling"), dialect: "doctags", timeout: 1800, maxTokens: 200 },
  } as const;
  const [page] = (await parse(pdf, { parser: "granite", parsers, raw: true })).pages;
  expect([page.status, page.engines, textOfAll(page.blocks)]).toEqual(["ok", ["doctags"], SENTENCE]);
  const { region = WHOLE_PAGE } = page.blocks[0];
  expect([holdsPoint(region, 0.5, 0.52), holdsPoint(region, 0.5, 0.05)]).toEqual([true, false]);
});

it("has SmolLM2 answer to a schema, be cut short, and be stopped", { timeout: TIMEOUT }, async () => {
  const client = new ChatClient(endpointSchema.parse({ url: await urlOf("smollm2") }));
  const schema = z.object({ capital: z.enum(["Paris", "Rome"]) });
  const { text, usage } = await client.complete({ parts: ["What is the capital of France?"], schema, maxTokens: 40 });
  expect([jsonIn(text, schema).capital, usage.inputTokens > 10]).toEqual(["Paris", true]);
  const story = { parts: ["Tell a long story."] };
  expect(await client.complete({ ...story, maxTokens: 5 })).toMatchObject({
    finish: "length",
    usage: { outputTokens: 5 },
  });
  expect((await client.complete(story, { stopWhen: () => () => true })).finish).toBe("stopped");
});
