import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { HttpBindings } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import { Gauge, Histogram, Registry } from "prom-client";
import type { z } from "zod";
import { checked } from "../api/options.ts";
import { VERSION } from "../api/version.ts";
import { type ErrorCode, PageloomError, toPageloomError, toProblem } from "../document/errors.ts";
import { checkNesting } from "../document/json-input.ts";
import { access, contentPolicy } from "./guards.ts";
import { openApiOf } from "./openapi.ts";
import { defineRoute, type Route } from "./route.ts";

export interface Limits {
  token: string | undefined;
  /** Megabytes. */
  maxUpload: number;
  /** Requests that may be running or waiting for a worker. */
  maxQueue: number;
}

type Env = { Bindings: HttpBindings };

const WEB = fileURLToPath(new URL("../../dist/web", import.meta.url));

/** A JSON body is read whole on the main thread, so it has a lower limit than a file. In megabytes. */
const MAX_JSON = 32;

const STATUS: Partial<Record<ErrorCode, number>> = {
  usage: 400,
  "empty-file": 400,
  unauthorised: 401,
  forbidden: 403,
  "not-found": 404,
  "stale-decision": 409,
  "corpus-busy": 409,
  "limit-exceeded": 413,
  "unsupported-format": 415,
  "corrupt-file": 422,
  "password-needed": 422,
  "invalid-data": 422,
  overloaded: 429,
  "endpoint-failed": 502,
  "missing-model": 503,
  "missing-dependency": 503,
  aborted: 503,
  deadline: 504,
  unwritable: 507,
};

function refusal(thrown: unknown): Response {
  const status = STATUS[toPageloomError(thrown).code] ?? 500;
  return Response.json({ error: toProblem(thrown) }, { status, headers: status === 429 ? { "retry-after": "1" } : {} });
}

/** A query string's values are text. Each is tried as that, and then as the number or boolean that it spells. */
function queryOf(schema: z.ZodObject, given: Record<string, string | undefined>): Record<string, unknown> {
  const converted = Object.entries(given).map(([name, text = ""]) => {
    if (!Object.hasOwn(schema.shape, name))
      throw new PageloomError("usage", `There is no parameter "${name}".`, { hint: "See /openapi.json." });
    const spelt =
      /^(?:true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?)$/.test(text) && !schema.shape[name].safeParse(text).success;
    return [name, spelt ? JSON.parse(text) : text];
  });
  return checked(schema, Object.fromEntries(converted));
}

async function answer(route: Route, { req }: Context): Promise<Response> {
  const query = route.query ? queryOf(route.query, req.query()) : {};
  const json = (): Promise<unknown> =>
    req
      .json()
      .catch((cause) =>
        Promise.reject(
          cause instanceof SyntaxError ? new PageloomError("usage", "The body is not JSON.", { cause }) : cause,
        ),
      );
  const given = route.body && (await json());
  checkNesting(given, "The body");
  const body = route.body && checked(route.body, given);
  const result = await route.handle({ params: req.param(), query, body, request: req.raw, signal: req.raw.signal });
  return result instanceof Response ? result : Response.json(result ?? null);
}

/** A place is held from before the body is read until the reply has been sent, streamed or not. */
function boundedQueue(depth: number, gauge: Gauge): MiddlewareHandler<Env> {
  let taken = 0;
  return ({ env }, next) => {
    if (taken >= depth)
      throw new PageloomError("overloaded", `${depth} requests are already waiting.`, { hint: "Try again shortly." });
    gauge.set(++taken);
    env.outgoing.once("close", () => gauge.set(--taken));
    return next();
  };
}

function sizeLimit(megabytes: number): MiddlewareHandler {
  const hint = "Send less at once. For files, --max-upload raises the limit.";
  return bodyLimit({
    maxSize: megabytes * 1e6,
    onError: () => refusal(new PageloomError("limit-exceeded", `The body is larger than ${megabytes} MB.`, { hint })),
  });
}

/** The given routes behind the guards, with health, metrics, the OpenAPI document and the review app's files. */
export function appOf(given: readonly Route[], { token, maxUpload, maxQueue }: Limits): Hono<Env> {
  const registry = new Registry();
  const seconds = new Histogram({
    name: "pageloom_request_seconds",
    help: "Time until a reply starts",
    labelNames: ["route", "status"],
    registers: [registry],
  });
  const queue = boundedQueue(
    maxQueue,
    new Gauge({ name: "pageloom_queue_depth", help: "Requests running or waiting", registers: [registry] }),
  );
  new Gauge({
    name: "process_resident_memory_bytes",
    help: "Resident memory",
    registers: [registry],
    collect(): void {
      this.set(process.memoryUsage.rss());
    },
  });
  const routes: Route[] = [
    ...given,
    defineRoute({
      method: "get",
      path: "/health",
      summary: "Whether the server is up",
      handle: () => ({ status: "ok", version: VERSION }),
    }),
    defineRoute({
      method: "get",
      path: "/metrics",
      summary: "Prometheus metrics",
      reply: ["text/plain"],
      handle: async () => new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } }),
    }),
    defineRoute({
      method: "get",
      path: "/openapi.json",
      summary: "This document",
      handle: () => openApiOf(routes, VERSION),
    }),
  ];
  const app = new Hono<Env>().onError(refusal).use(contentPolicy, access(token));
  for (const route of routes) {
    const timed: MiddlewareHandler = async (context, next) => {
      const stop = seconds.startTimer({ route: route.path });
      await next();
      stop({ status: context.res.status });
    };
    app.on(route.method, route.path, timed);
    if (route.queued) app.on(route.method, route.path, queue);
    app.on(route.method, route.path, sizeLimit(route.upload ? maxUpload : Math.min(maxUpload, MAX_JSON)), (context) =>
      answer(route, context),
    );
  }
  if (existsSync(WEB)) app.get("*", serveStatic({ root: WEB }));
  return app.notFound(({ req }) =>
    refusal(new PageloomError("not-found", `There is no ${req.method} ${req.path}.`, { hint: "See /openapi.json." })),
  );
}
