import { realpath } from "node:fs/promises";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { type ParseOptions, parseOptions, parsePages } from "../api/parse.ts";
import { VERSION } from "../api/version.ts";
import { PageloomError, toProblem } from "../document/errors.ts";
import { toMarkdown } from "../document/markdown/write.ts";
import type { Page } from "../document/model.ts";
import { listInputs } from "../io/inputs.ts";

/** A reply stops at the first page past this many characters, so that it fits an assistant's context. */
const MOST_CHARACTERS = 60_000;
const MOST_LISTED = 500;

function isWithin(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** Links are followed first, so none leads out. A file outside is refused alike whether or not it exists. */
async function confined(path: string, folders: readonly string[]): Promise<string> {
  for (const folder of folders) {
    const real = await realpath(resolve(folder, path)).catch(() => undefined);
    if (real && folders.some((allowed) => isWithin(allowed, real))) return real;
  }
  throw new PageloomError("forbidden", `There is no ${path} in the folders that may be read: ${folders.join(", ")}.`, {
    hint: "list_documents shows what is there.",
  });
}

function pageText(page: Page): string {
  const problems = new Set(page.problems.map(({ message }) => ` ${message}`));
  return `<!-- page ${page.number}${page.status === "ok" ? "" : `, ${page.status}:${[...problems].join("")}`} -->\n\n${toMarkdown(page)}`;
}

async function read(path: string, options: ParseOptions): Promise<string> {
  let text = "";
  for await (const page of parsePages(path, options)) {
    if (text.length > MOST_CHARACTERS)
      return `${text}<!-- There is more: call read_pages with pages "${page.number}-". -->`;
    text += `${pageText(page)}\n`;
  }
  return text;
}

async function replyWith(work: () => Promise<string>): Promise<CallToolResult> {
  try {
    return { content: [{ type: "text", text: await work() }] };
  } catch (error) {
    const { message, hint = "" } = toProblem(error);
    return { isError: true, content: [{ type: "text", text: `${message} ${hint}`.trim() }] };
  }
}

/** Tools that read the documents in some folders, and nothing outside them. */
export async function mcpServerOf(given: readonly string[], settings: ParseOptions): Promise<McpServer> {
  const folders = await Promise.all(given.map((folder) => realpath(folder)));
  const server = new McpServer({ name: "pageloom", version: VERSION });
  const annotations = { readOnlyHint: true, openWorldHint: false };
  const file = {
    path: z.string().describe(`a PDF or image in ${folders.join(" or ")}`),
    password: parseOptions.shape.password,
  };
  const reading = (
    { path, ...options }: { path: string; pages?: string; password?: string },
    { signal }: { signal: AbortSignal },
  ): Promise<CallToolResult> =>
    replyWith(async () => read(await confined(path, folders), { ...settings, ...options, signal }));

  server.registerTool(
    "list_documents",
    { description: "List the PDFs and images that can be read.", annotations },
    () =>
      replyWith(async () => {
        const paths = (await listInputs(folders)).inputs.map(({ path }) => path);
        return [
          ...paths.slice(0, MOST_LISTED),
          ...(paths.length > MOST_LISTED ? [`and ${paths.length - MOST_LISTED} more`] : []),
        ].join("\n");
      }),
  );
  server.registerTool(
    "parse",
    {
      description:
        "Read a PDF, scan or photo as Markdown, with its tables and formulas. A long one is cut off with a note.",
      inputSchema: file,
      annotations,
    },
    reading,
  );
  server.registerTool(
    "read_pages",
    {
      description: "Read some pages of a document as Markdown.",
      inputSchema: { ...file, pages: parseOptions.shape.pages.unwrap().describe("such as 1-3,7,10-") },
      annotations,
    },
    reading,
  );
  return server;
}
