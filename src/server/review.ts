import { readFile } from "node:fs/promises";
import { z } from "zod";
import { reportStage } from "../api/corpus/report.ts";
import { pagePicture } from "../api/corpus/review.ts";
import type { Session } from "../api/corpus/session.ts";
import { checked } from "../api/options.ts";
import { ACCEPTED } from "../corpus/pages.ts";
import { SPLITS } from "../corpus/splits.ts";
import type { Store } from "../corpus/store.ts";
import { submit, undo } from "../curate/review/answers.ts";
import { listPages, usablePage } from "../curate/review/browse.ts";
import { queueDisputes } from "../curate/review/disputes.ts";
import { ITEM_TASKS, QUEUES } from "../curate/review/items.ts";
import { forgetSkips, nextItem, skip, take, takePage } from "../curate/review/queue.ts";
import { summaryOf, tallies } from "../curate/review/summary.ts";
import { contentSchema } from "../document/json-schema.ts";
import { defineRoute, type Route } from "./route.ts";

/** How often, at most, the whole corpus is searched for pages that a pipeline has changed. */
const REFRESH_MILLISECONDS = 30_000;

const REPORT_POLICY = "sandbox; default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

export const signed = z.object({ reviewer: z.string().trim().min(1).max(80).describe("the reviewer's name") });

export const pictureQuery = z.object({
  of: z.string().optional().describe("the page's document, with which a browser may keep the reply"),
});

export function jpegReply(picture: Uint8Array, { of }: z.output<typeof pictureQuery>): Response {
  const headers = { "content-type": "image/jpeg", "cache-control": of ? "private, max-age=3600" : "no-store" };
  return new Response(picture as Uint8Array<ArrayBuffer>, { headers });
}

export function idIn({ id }: Record<string, string>): number {
  return checked(z.coerce.number().int().positive(), id);
}

/** Brings the queue up to date if it has not been lately, or now if `atOnce`. */
function refresher(store: Store): (atOnce?: boolean) => Promise<void> {
  let latest = { at: -Infinity, done: Promise.resolve() };
  return (atOnce) => {
    const now = performance.now();
    if (atOnce || now - latest.at > REFRESH_MILLISECONDS) latest = { at: now, done: queueDisputes(store) };
    return latest.done;
  };
}

function queueRoutes({ store }: Session): Route[] {
  const refresh = refresher(store);
  let started = false;
  return [
    defineRoute({
      method: "get",
      path: "/review/queue",
      summary: "How many items are open and done, by queue and task",
      handle: () => refresh().then(() => tallies(store)),
    }),
    defineRoute({
      method: "get",
      path: "/review/summary",
      summary: "The queue, the audited accuracy of the labels, and agreement between reviewers",
      handle: () => refresh().then(() => summaryOf(store)),
    }),
    defineRoute({
      method: "post",
      path: "/review/next",
      summary: "Take the next item, which is then kept from other reviewers",
      body: signed.extend({ queue: z.enum(QUEUES).optional(), task: z.enum(ITEM_TASKS).optional() }),
      async handle({ body }) {
        const next = started ? nextItem(store, body) : undefined;
        if (next?.item) return next;
        await refresh(true);
        started = true;
        return nextItem(store, body);
      },
    }),
    defineRoute({
      method: "post",
      path: "/review/items/:id/answer",
      summary: "Save a label; 409 if the item has changed since it was taken, 422 if the label is not valid",
      body: signed.extend({
        version: z.string().describe("of the item as it was taken"),
        contents: z.array(contentSchema).max(5000).nullable().describe("null rejects it as unreadable"),
      }),
      handle: ({ params, body }) => submit(store, idIn(params), body),
    }),
    defineRoute({
      method: "post",
      path: "/review/items/:id/skip",
      summary: "Leave an item to the other reviewers",
      body: signed,
      handle: ({ params, body }) => skip(store, idIn(params), body.reviewer),
    }),
    defineRoute({
      method: "post",
      path: "/review/unskip",
      summary: "Bring back the items that a reviewer skipped",
      body: signed,
      handle: ({ body }) => forgetSkips(store, body.reviewer),
    }),
    defineRoute({
      method: "post",
      path: "/review/undo",
      summary: "Take back a reviewer's latest answer; gives its item and what they had answered",
      body: signed,
      handle({ body: { reviewer } }) {
        const { item, contents } = undo(store, reviewer);
        return { item: take(store, item, reviewer), contents };
      },
    }),
    defineRoute({
      method: "post",
      path: "/review/pages/:id",
      summary: "Take any page as an item, to correct it",
      body: signed,
      handle: ({ params, body }) => ({ item: takePage(store, idIn(params), body.reviewer) }),
    }),
  ];
}

export function reviewRoutes(session: Session): Route[] {
  const { store } = session;
  return [
    ...queueRoutes(session),
    defineRoute({
      method: "get",
      path: "/corpus/pages",
      summary: "Its usable pages",
      query: z.object({
        standing: z.enum([...ACCEPTED, "hard", "pending", "rejected"]).optional(),
        split: z.enum(SPLITS).optional(),
        name: z.string().optional().describe("part of a document's name"),
        offset: z.int().min(0).default(0),
        limit: z.int().min(1).max(500).default(50),
      }),
      handle: ({ query }) => listPages(store, query),
    }),
    defineRoute({
      method: "get",
      path: "/corpus/pages/:id/picture",
      summary: "A page as a JPEG",
      query: pictureQuery.extend({ size: z.enum(["full", "thumbnail"]).default("full") }),
      reply: ["image/jpeg"],
      queued: true,
      handle: async ({ params, query }) =>
        jpegReply(await pagePicture(session, usablePage(store, idIn(params)), query.size), query),
    }),
    defineRoute({
      method: "get",
      path: "/corpus/report",
      summary: "Its report, brought up to date",
      reply: ["text/html"],
      queued: true,
      async handle() {
        const headers = { "content-type": "text/html; charset=utf-8", "content-security-policy": REPORT_POLICY };
        return new Response(await readFile((await reportStage(session)).report, "utf8"), { headers });
      },
    }),
  ];
}
