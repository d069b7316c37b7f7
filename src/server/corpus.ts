import type { Session } from "../api/corpus/session.ts";
import { documentsOf, statusOf } from "../corpus/status.ts";
import { defineRoute, type Route } from "./route.ts";

export function corpusRoutes({ store }: Session): Route[] {
  return [
    defineRoute({ method: "get", path: "/corpus", summary: "Where the corpus stands", handle: () => statusOf(store) }),
    defineRoute({
      method: "get",
      path: "/corpus/documents",
      summary: "Its documents, with their splits",
      handle: () => documentsOf(store),
    }),
  ];
}
