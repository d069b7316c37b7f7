import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { RECORD_TASKS } from "../curate/export/records.ts";
import { DIALECT_NAMES } from "../parse/served/settings.ts";
import type { Rollout } from "./rewards.ts";

/** Characters in one answer. A model that loops to its token limit stays below it. */
const MOST_CHARACTERS = 200_000;
const MOST_ROLLOUTS = 4096;

export const answerPair = z.object({
  truth: z.string().max(MOST_CHARACTERS),
  prediction: z.string().max(MOST_CHARACTERS),
});

export const rewardRequest = z.object({
  items: z
    .array(answerPair.extend({ task: z.enum(RECORD_TASKS), dialect: z.enum(DIALECT_NAMES).optional() }))
    .max(MOST_ROLLOUTS),
});

export type Rewarder = (rollouts: Rollout[]) => Promise<number[]>;

/** Divides each batch among `workers` calls of `reward`. */
export function inParallel(workers: number, reward: Rewarder): Rewarder {
  return async (rollouts) => {
    const share = Math.ceil(rollouts.length / workers);
    const shares = Array.from({ length: workers }, (_, n) => rollouts.slice(n * share, (n + 1) * share));
    return (await Promise.all(shares.filter(({ length }) => length > 0).map((some) => reward(some)))).flat();
  };
}

/** Serves `/rewards` to our own trainer while it works: on loopback, under a token, both given as the plug-in's variables. */
export async function withRewardServer<T>(
  reward: Rewarder,
  work: (variables: Record<string, string>) => Promise<T>,
): Promise<T> {
  const token = randomUUID();
  const server = createServer(async (request, response) => {
    if (request.headers.authorization !== `Bearer ${token}`) return void response.writeHead(401).end();
    try {
      response.end(JSON.stringify({ rewards: await reward(rewardRequest.parse(await json(request)).items) }));
    } catch {
      response.writeHead(500).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  try {
    const { port } = server.address() as AddressInfo;
    return await work({ PAGELOOM_URL: `http://127.0.0.1:${port}`, PAGELOOM_TOKEN: token });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}
