import { expect, it } from "vitest";
import { chatServer, type Reply } from "../../../test/support/chat-server.ts";
import { pageOf, paragraph, textOf } from "../../document/blocks.ts";
import type { Content } from "../../document/model.ts";
import type { Desk } from "./desk.ts";
import { withDoubtsReread } from "./doubts.ts";
import { Model } from "./model.ts";
import { servedSchema } from "./settings.ts";
import type { Shot } from "./view.ts";

const [ABOVE, BELOW] = [0.1, 0.5].map((top) => ({ left: 0.1, top, right: 0.9, bottom: top + 0.1 }));

async function reread(reply: Reply) {
  const contents: Content[] = [
    { ...paragraph("Sure."), region: ABOVE },
    { kind: "formula", latex: "x ? 1", number: "(2)", region: BELOW },
  ];
  const page = pageOf(1, contents, "ours");
  page.blocks[1].confidence = 0.4;
  const drawn: Shot[] = [];
  const desk: Desk = {
    number: 1,
    facts: async () => ({ width: 600, height: 800, unit: "pt", evidence: { layer: contents } }),
    draw: async (shots) =>
      shots.map((shot) => ({ type: "image/png", bytes: Uint8Array.of(drawn.push(shot)), width: 9, height: 9 })),
    builtIn: async () => page,
    answer: (_, ask) => ask(),
  };
  const model = new Model(
    "model",
    servedSchema.parse({ url: (await chatServer([reply])).url, dialect: "paddleocr-vl" }),
  );
  return { drawn, ...(await withDoubtsReread(page, model, desk)) };
}

it("sends only the doubtful block, and records who read it", async () => {
  const { drawn, blocks, status } = await reread("\\[x \\ne 1\\]");
  expect(drawn.map(({ region }) => region)).toEqual([BELOW]);
  expect([status, blocks.map(textOf)]).toEqual(["ok", ["Sure.", "x \\ne 1 (2)"]]);
  expect(blocks[1].lineage).toMatchObject({ formula: ["paddleocr-vl"], order: ["ours"] });
});

it("keeps our reading where the model's has a defect", async () => {
  const { blocks, status, problems } = await reread("\\[\\frac{x\\]");
  expect([status, problems[0].code, textOf(blocks[1])]).toEqual(["degraded", "broken-latex", "x ? 1 (2)"]);
});
