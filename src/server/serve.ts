import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { createAdaptorServer } from "@hono/node-server";
import { z } from "zod";
import { inSession, localOptions, type Session } from "../api/corpus/session.ts";
import { checked, type OptionsOf } from "../api/options.ts";
import { parserOptions } from "../api/parsers.ts";
import { workersFor } from "../api/workers.ts";
import { PageloomError } from "../document/errors.ts";
import { appOf } from "./app.ts";
import { corpusRoutes } from "./corpus.ts";
import { isLoopback } from "./guards.ts";
import { parseRoute } from "./parsing.ts";
import { reviewRoutes } from "./review.ts";
import type { Route } from "./route.ts";
import { scoringRoutes } from "./scoring.ts";
import { wovenRoutes } from "./woven.ts";

const TOKEN_VARIABLE = "PAGELOOM_TOKEN";
const SHORTEST_TOKEN = 16;

export const serveOptions = z.object({
  port: z.int().min(0).max(65_535).default(4400).describe("0 takes any free port"),
  host: z.string().min(1).default("127.0.0.1").describe(`any address but loopback needs a token in ${TOKEN_VARIABLE}`),
  maxUpload: z.number().positive().max(2000).default(200).describe("the largest file, in megabytes"),
  maxQueue: z.int().min(1).default(64).describe("requests that may wait before others get 429"),
  ...localOptions.shape,
  ...parserOptions.shape,
});

export type ServeOptions = OptionsOf<typeof serveOptions> & { signal: AbortSignal; onListening(url: string): void };

function tokenFor(host: string): string | undefined {
  const token = process.env[TOKEN_VARIABLE] || undefined;
  if (token === undefined ? isLoopback(host) : token.length >= SHORTEST_TOKEN) return token;
  throw new PageloomError("usage", `Serving on ${host} needs a token of at least ${SHORTEST_TOKEN} characters.`, {
    hint: `Put one in ${TOKEN_VARIABLE}: export ${TOKEN_VARIABLE}=$(openssl rand -hex 24)`,
  });
}

function routesOf(session: Session): Route[] {
  return [...corpusRoutes(session), ...reviewRoutes(session), ...wovenRoutes(session)];
}

/** Serves the HTTP API, and with a corpus its review app, until `signal` is aborted. */
export async function serve(corpus: string | undefined, given: ServeOptions): Promise<void> {
  const { host, port, maxUpload, maxQueue, ...settings } = checked(serveOptions, given);
  const [token, workers] = [tokenFor(host), workersFor(given)];

  async function listen(more: readonly Route[]): Promise<void> {
    const routes = [
      parseRoute({ ...settings, workers, onNotice: given.onNotice }),
      ...scoringRoutes(workers, settings.deadline),
      ...more,
    ];
    const server = createAdaptorServer({
      fetch: appOf(routes, { token, maxUpload, maxQueue }).fetch,
      overrideGlobalObjects: false,
    }) as Server;
    await once(server.listen(port, host), "listening").catch((cause) => {
      throw new PageloomError("usage", `Cannot listen on ${host}, port ${port} (${cause.code}).`, {
        hint: "Choose another with --port or --host.",
        cause,
      });
    });
    given.onListening(`http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`);
    if (!given.signal.aborted) await once(given.signal, "abort");
    server.close();
    server.closeAllConnections();
  }

  if (corpus === undefined) return listen([]);
  return inSession(corpus, { lease: false }, { ...given, ...settings, workers }, (session) =>
    listen(routesOf(session)),
  );
}
