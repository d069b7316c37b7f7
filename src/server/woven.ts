import { readFile } from "node:fs/promises";
import { z } from "zod";
import type { Session } from "../api/corpus/session.ts";
import { wovenPicture } from "../api/corpus/woven-pictures.ts";
import { writeWovenFiles } from "../api/weave/files.ts";
import { ELEMENT_KINDS } from "../corpus/woven-page.ts";
import { wovenStatusOf } from "../corpus/woven-status.ts";
import { listWoven, nextWoven, submitWoven, takeWoven, wovenById } from "../curate/review/woven.ts";
import { idIn, jpegReply, pictureQuery, signed } from "./review.ts";
import { defineRoute, type Route } from "./route.ts";

const answerSchema = signed.extend({
  version: z.string().describe("of the page as it was taken"),
  threads: z.array(z.array(z.string())).describe("the ids of the elements that are read one after another"),
  elements: z.array(z.object({ id: z.string(), kind: z.enum(ELEMENT_KINDS), continues: z.boolean() })).default([]),
  pairs: z
    .array(z.object({ id: z.string(), question: z.string(), answer: z.array(z.string()), reject: z.boolean() }))
    .default([])
    .describe("the page's other pairs are confirmed as they are"),
});

/** The routes by which reviewers check woven pages and their questions. */
export function wovenRoutes(session: Session): Route[] {
  const { store } = session;
  return [
    defineRoute({
      method: "get",
      path: "/review/woven",
      summary: "Counts of the woven pages, with the latest gold ones and those that the geometric filter dropped",
      query: z.object({ limit: z.int().min(0).max(1000).default(200) }),
      handle: ({ query: { limit } }) => ({
        status: wovenStatusOf(store) ?? null,
        gold: listWoven(store, "gold", limit),
        dropped: listWoven(store, "dropped", limit),
      }),
    }),
    defineRoute({
      method: "post",
      path: "/review/woven/next",
      summary: "Take the next woven page to check; null if there is none",
      body: signed.extend({ skipped: z.array(z.int()).default([]).describe("the ids of pages to pass over") }),
      handle: ({ body }) => nextWoven(store, body.reviewer, body.skipped),
    }),
    defineRoute({
      method: "post",
      path: "/review/woven/:id",
      summary: "Take any woven page, with its reading order and its questions",
      body: signed,
      handle: ({ params, body }) => takeWoven(store, idIn(params), body.reviewer),
    }),
    defineRoute({
      method: "post",
      path: "/review/woven/:id/answer",
      summary: "Freeze a woven page as gold; 409 if it has changed since it was taken, 422 if the answer is not valid",
      body: answerSchema,
      handle: ({ params, body }) => writeWovenFiles(session, submitWoven(store, idIn(params), body), {}),
    }),
    defineRoute({
      method: "get",
      path: "/review/woven/:id/picture",
      summary: "A woven page at its high resolution, without annotations",
      query: pictureQuery,
      reply: ["image/jpeg"],
      queued: true,
      async handle({ params, query }) {
        const { path } = await wovenPicture(session, wovenById(store, idIn(params)), "high");
        return jpegReply(await readFile(path), query);
      },
    }),
  ];
}
