import { once } from "node:events";
import { z } from "zod";
import { parseOptions } from "../../api/parse.ts";
import { defineCommand } from "../command.ts";

const { pages: _pages, password: _password, lines: _lines, ...settings } = parseOptions.shape;

export const command = defineCommand({
  arguments: { "[folders...]": "the only folders that may be read (default: the working folder)" },
  options: z.object(settings),
  examples: ["pageloom mcp ~/Documents/papers"],
  async run(folders, options, console) {
    const [{ mcpServerOf }, { StdioServerTransport }] = await Promise.all([
      import("../../server/mcp.ts"),
      import("@modelcontextprotocol/sdk/server/stdio.js"),
    ]);
    const server = await mcpServerOf(folders.length > 0 ? folders : ["."], { ...options, onNotice: console.notice });
    await server.connect(new StdioServerTransport());
    // Calls that were sent before the input ended are still answered.
    await once(process.stdin, "end");
    return { json: { stopped: true }, text: "" };
  },
});
