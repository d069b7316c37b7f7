import { z } from "zod";
import { formatOptions, formatted } from "../api/formats.ts";
import { BUILT_IN } from "../api/load-parser.ts";
import { type ParseOptions, parse, parseOptions, parsePages } from "../api/parse.ts";
import { PageloomError, toProblem } from "../document/errors.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Page } from "../document/model.ts";
import { defineRoute, type Route } from "./route.ts";

const MEDIA_TYPES = {
  pages: "application/x-ndjson",
  md: "text/markdown; charset=utf-8",
  json: "application/json",
  html: "text/html; charset=utf-8",
  chunks: "application/x-ndjson",
  "content-list": "application/json",
};

async function fileIn(request: Request): Promise<Blob | Uint8Array> {
  if (!request.headers.get("content-type")?.startsWith("multipart/form-data"))
    return new Uint8Array(await request.arrayBuffer());
  const form = await request.formData().catch(() => undefined);
  const file = [...(form?.values() ?? [])].find((value) => typeof value !== "string");
  if (file) return file;
  throw new PageloomError("usage", "The form holds no file.", {
    hint: "Send the document as the field `file`, or as the whole body.",
  });
}

/** The first page is awaited before the reply starts, so that a document which cannot be opened gets its status. */
async function streamed(
  pages: AsyncGenerator<Page>,
  lineOf: (page: Page) => object,
): Promise<ReadableStream<Uint8Array>> {
  let first: IteratorResult<Page> | undefined = await pages.next();
  const encoded = (value: object): Uint8Array => new TextEncoder().encode(`${JSON.stringify(value)}\n`);
  return new ReadableStream({
    async pull(controller): Promise<void> {
      try {
        const { done, value } = first ?? (await pages.next());
        first = undefined;
        if (done) controller.close();
        else controller.enqueue(encoded(lineOf(value)));
      } catch (error) {
        controller.enqueue(encoded({ error: toProblem(error) }));
        controller.close();
      }
    },
    cancel: async () => void (await pages.return(undefined)),
  });
}

/** `settings` are the server's own. A request chooses among its parsers by name, and never names a path or an address. */
export function parseRoute(settings: ParseOptions): Route {
  const configured = Object.entries(settings.parsers ?? {}).flatMap(([name, parser]) =>
    "folder" in parser ? [] : name,
  );
  const query = z.object({
    ...formatOptions.shape,
    format: z
      .enum(["pages", ...formatOptions.shape.format.unwrap().options])
      .default("pages")
      .describe("`pages` streams a line of JSON for each page, with its Markdown"),
    parser: z.enum([...BUILT_IN, ...configured]).default("auto"),
    pages: parseOptions.shape.pages,
    lines: parseOptions.shape.lines,
  });
  return defineRoute({
    method: "post",
    path: "/parse",
    summary:
      "Parse a PDF, scan or photo. A locked PDF's password goes, percent-encoded, in the header X-Document-Password",
    query,
    upload: true,
    queued: true,
    reply: [...new Set(Object.values(MEDIA_TYPES))],
    async handle({ query: { format, parser, pages, lines, ...view }, request, signal }): Promise<Response> {
      const password =
        new URLSearchParams(
          `p=${request.headers.get("x-document-password")?.replace(/[+&]/g, encodeURIComponent) ?? ""}`,
        ).get("p") || undefined;
      const [file, options] = [await fileIn(request), { ...settings, parser, pages, lines, password, signal }];
      const headers = { "content-type": MEDIA_TYPES[format] };
      if (format === "pages")
        return new Response(
          await streamed(parsePages(file, options), (page) => ({ ...page, markdown: toMarkdown(page, view) })),
          { headers },
        );
      const document = await parse(file, options);
      const troubled = (status: Page["status"]): string =>
        String(document.pages.filter((page) => page.status === status).length);
      return new Response(await formatted(document, { ...view, format }), {
        headers: { ...headers, "x-failed-pages": troubled("failed"), "x-degraded-pages": troubled("degraded") },
      });
    },
  });
}
