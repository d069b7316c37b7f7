import { z } from "zod";
import type { ChatImage, ChatRequest } from "../../io/chat/messages.ts";

/** A Chinese broadsheet holds over 10,000 characters. */
const TRANSCRIPT_TOKENS = 16_384;

/** Room for a reasoning model's thoughts. */
const ANSWER_TOKENS = 4096;

const PROMPTS = {
  en: {
    transcribe:
      "Transcribe all the text on this page as plain text, with a blank line between paragraphs. " +
      "Give each article whole and in its reading order before you start another. Add nothing.",
    answer:
      "Answer the question from the pictured pages. Give the shortest phrase that answers it, copied from the page, " +
      "or one number or word if it must be worked out. Where it has several parts, give each as an entry of its own. " +
      "In boxes, give one box around each part, and in contextBoxes one around each sentence, cell or chart value " +
      "that you used. A box is [left, top, right, bottom], from 0 to 1000 across and down the page. Reply with JSON alone:",
  },
  zh: {
    transcribe:
      "把这一页上的全部文字转写为纯文本，段落之间空一行。按阅读顺序写完一篇文章，再写下一篇。不要添加任何内容。",
    answer:
      "根据图中的页面回答问题。照抄页面上足以作答的最短片段；需要计算或判断的，只写一个数或一个词。答案有几个部分的，每部分单列一项。" +
      "在 boxes 中给每个部分一个框，在 contextBoxes 中给用到的每个句子、单元格或图表数值一个框。" +
      "框写作 [左, 上, 右, 下]，页面的宽和高都记为 0 到 1000。只回复 JSON：",
  },
};

const SHAPE = '{"answer":["…"],"boxes":[[left,top,right,bottom]],"contextBoxes":[[left,top,right,bottom]]}';

/** Malformed boxes cost a model its localisation, and not its answer. The limits only constrain the server. */
const boxes = z.array(z.array(z.number()).length(4)).meta({ maxItems: 12 }).catch([]);
const spans = z.array(z.string().meta({ maxLength: 400 })).meta({ maxItems: 8 });
const replySchema = z.object({ answer: spans, boxes, contextBoxes: boxes });

export type Reply = z.output<typeof replySchema>;

const promptsFor = (language: string | undefined): (typeof PROMPTS)["en"] => PROMPTS[language === "zh" ? "zh" : "en"];

export function transcriptionRequest(page: ChatImage, language: string | undefined): ChatRequest {
  return { parts: [page, promptsFor(language).transcribe], maxTokens: TRANSCRIPT_TOKENS };
}

/** The pictures come first, so that a server encodes a page once for all its questions. */
export function questionRequest(
  pages: readonly ChatImage[],
  question: string,
  language: string | undefined,
): ChatRequest & { schema: typeof replySchema } {
  const prompt = `${promptsFor(language).answer} ${SHAPE}\n\n${question}`;
  return { parts: [...pages, prompt], schema: replySchema, maxTokens: ANSWER_TOKENS };
}

/** A reply as an answer file holds it. A box may name its corners in either order. */
export function answerIn({ answer, boxes, contextBoxes }: Reply): Reply {
  const upright = ([a, b, c, d]: number[]): number[] => [
    Math.min(a, c),
    Math.min(b, d),
    Math.max(a, c),
    Math.max(b, d),
  ];
  return { answer, boxes: boxes.map(upright), contextBoxes: contextBoxes.map(upright) };
}
