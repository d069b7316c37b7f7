import { once } from "node:events";
import type { Redis } from "ioredis";
import { PageloomError } from "../../document/errors.ts";
import { sha256 } from "../../io/files.ts";
import { importOptional } from "../../io/optional.ts";

const PASSWORD_VARIABLE = "PAGELOOM_QUEUE_PASSWORD";
const INSTALL = "npm install bullmq ioredis";

/** Starts every key, so that Redis can serve others too. */
export const KEY_PREFIX = "pageloom";

const CONNECT_TIMEOUT_MS = 10_000;
const RECONNECT_MS = 250;

/** The way to one Redis server, for a program of one edition. */
export class Link {
  /** Without its password. */
  readonly address: string;
  /** Names the code that runs the steps. Programs of different editions never share a job. */
  readonly edition: string;
  readonly bull: typeof import("bullmq");
  readonly redis: Redis;

  private constructor(address: string, edition: string, bull: Link["bull"], redis: Redis) {
    this.address = address;
    this.edition = edition;
    this.bull = bull;
    this.redis = redis;
  }

  /** The first connection must succeed. Later ones are tried for ever, and commands wait meanwhile. */
  static async open(url: string, edition: string): Promise<Link> {
    const bull = await importOptional<Link["bull"]>("bullmq", "A queue", INSTALL);
    const { Redis } = await importOptional<typeof import("ioredis")>("ioredis", "A queue", INSTALL);
    const { protocol, host, pathname } = new URL(url);
    const address = `${protocol}//${host}${pathname}`;
    const redis = new Redis(url, {
      password: process.env[PASSWORD_VARIABLE] || undefined,
      maxRetriesPerRequest: null,
      retryStrategy: (tries) => Math.min(tries, 8) * RECONNECT_MS,
      disconnectTimeout: 0,
    }).on("error", () => {});
    try {
      await once(redis, "ready", { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) });
    } catch (error) {
      redis.disconnect();
      const { name, code, message } = error as NodeJS.ErrnoException;
      // The client's error is not kept as the cause, since it may hold the command that gave the password.
      throw new PageloomError(
        "queue-failed",
        `Cannot use the queue at ${address}: ${name === "AbortError" ? "it does not answer" : (code ?? message)}`,
        { hint: `Check that Redis or Valkey runs there. Its password goes in ${PASSWORD_VARIABLE}.` },
      );
    }
    return new Link(address, edition, bull, redis);
  }

  get isUp(): boolean {
    return this.redis.status === "ready";
  }

  /** Waits for some last work, which cannot end while Redis is away. Its failure no longer matters. */
  async unlessDown(work: Promise<unknown>): Promise<void> {
    const settled = work.catch(() => {});
    if (this.isUp) await Promise.race([settled, new Promise((resolve) => this.redis.once("close", resolve))]);
  }

  /** The BullMQ queue that holds a lane's jobs. */
  queueName(lane: string): string {
    return sha256(`${this.edition} ${lane}`).slice(0, 16);
  }
}
