import type { z } from "zod";

export interface Call<Query, Body> {
  /** The parts of the path that stand for `:name`. */
  params: Record<string, string>;
  query: Query;
  body: Body;
  request: Request;
  /** Ends when the client goes away. */
  signal: AbortSignal;
}

/** One operation of the HTTP API. Its schemas both check requests and make the OpenAPI document. */
export interface Route<Query extends z.ZodObject = z.ZodObject, Body extends z.ZodType = z.ZodType> {
  method: "get" | "post" | "put" | "delete";
  /** Such as `/corpus/pages/:id`. */
  path: string;
  summary: string;
  /** Numbers and booleans in the query string are converted before they are checked. */
  query?: Query;
  /** Of a JSON body. */
  body?: Body;
  /** The body is a file, which the handler reads from `request`. */
  upload?: true;
  /** The schema of a JSON reply, or the media types of another. */
  reply?: z.ZodType | string[];
  /** It takes a place in the bounded queue, and is refused with 429 when that is full. */
  queued?: true;
  /** Gives a `Response`, or a value to send as JSON. A `PageloomError` becomes its status. */
  handle(call: Call<z.output<Query>, z.output<Body>>): unknown;
}

export function defineRoute<Query extends z.ZodObject, Body extends z.ZodType>(route: Route<Query, Body>): Route {
  return route as unknown as Route;
}
