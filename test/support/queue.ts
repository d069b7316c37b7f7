import { afterAll, beforeAll, describe } from "vitest";
import { lackOf, type RedisServer, redisServer, type S3Server, type Service, s3Server } from "./services.ts";

/** A suite that needs real servers. Without one it is skipped, with word of what is missing; in CI that is a failure. */
export function describeWith(services: Service[], name: string, suite: () => void): void {
  const lacks = services.flatMap((service) => lackOf(service) ?? []).join(" ");
  if (!lacks || process.env.CI) {
    describe(name, suite);
    return;
  }
  process.stderr.write(`Skipping "${name}": ${lacks}\n`);
  describe.skip(`${name} (skipped: ${lacks})`, suite);
}

function forSuite<Server extends { stop(): Promise<void> }>(start: () => Promise<Server>): () => Server {
  let server: Server | undefined;
  beforeAll(async () => {
    server = await start();
  });
  afterAll(() => server?.stop());
  return () => server as Server;
}

/** A server that runs for as long as the enclosing suite does. */
export const useRedis = (): (() => RedisServer) => forSuite(redisServer);
export const useS3 = (): (() => S3Server) => forSuite(s3Server);
