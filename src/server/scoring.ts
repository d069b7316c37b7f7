import { z } from "zod";
import type { Workers } from "../api/workers.ts";
import { answerPair, inParallel, rewardRequest } from "../train/reward-server.ts";
import { defineRoute, type Route } from "./route.ts";

export function scoringRoutes({ threads }: Workers, deadline: number): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/score",
      summary: "Score one page of Markdown against its truth, by the strict protocol",
      body: answerPair,
      reply: z.record(z.string(), z.number().nullable()),
      queued: true,
      handle: ({ body, signal }) => threads.run("scoreMarkdown", body, { deadline, signal }),
    }),
    defineRoute({
      method: "post",
      path: "/rewards",
      summary: "Rewards from 0 to 1 for a batch of answers to exported records, in the order given",
      body: rewardRequest,
      reply: z.object({ rewards: z.array(z.number()) }),
      queued: true,
      async handle({ body: { items }, signal }) {
        const reward = inParallel(threads.size, (some) => threads.run("rewardsOf", some, { deadline, signal }));
        return { rewards: await reward(items) };
      },
    }),
  ];
}
