import { z } from "zod";
import type { Workers } from "../api/workers.ts";
import { RECORD_TASKS } from "../curate/export/records.ts";
import { defineRoute, type Route } from "./route.ts";

/** Characters in one answer. A model that loops to its token limit stays below it. */
const MOST_CHARACTERS = 200_000;
const MOST_ROLLOUTS = 4096;

const pair = z.object({ truth: z.string().max(MOST_CHARACTERS), prediction: z.string().max(MOST_CHARACTERS) });

export function scoringRoutes({ threads }: Workers, deadline: number): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/score",
      summary: "Score one page of Markdown against its truth, by the strict protocol",
      body: pair,
      reply: z.record(z.string(), z.number().nullable()),
      queued: true,
      handle: ({ body, signal }) => threads.run("scoreMarkdown", body, { deadline, signal }),
    }),
    defineRoute({
      method: "post",
      path: "/rewards",
      summary: "Rewards from 0 to 1 for a batch of answers to exported records, in the order given",
      body: z.object({ items: z.array(pair.extend({ task: z.enum(RECORD_TASKS) })).max(MOST_ROLLOUTS) }),
      reply: z.object({ rewards: z.array(z.number()) }),
      queued: true,
      async handle({ body: { items }, signal }) {
        const share = Math.ceil(items.length / threads.size);
        const shares = Array.from({ length: threads.size }, (_, n) => items.slice(n * share, (n + 1) * share)).filter(
          ({ length }) => length > 0,
        );
        return {
          rewards: (
            await Promise.all(shares.map((some) => threads.run("rewardsOf", some, { deadline, signal })))
          ).flat(),
        };
      },
    }),
  ];
}
