import { serve, serveOptions } from "../../server/serve.ts";
import { defineCommand } from "../command.ts";
import { untilStopped } from "../stopping.ts";

export const command = defineCommand({
  arguments: { "[corpus]": "a corpus to review and browse" },
  options: serveOptions,
  examples: ["pageloom serve ./corpus", "pageloom serve --port 8080"],
  async run([corpus], options, console) {
    const onListening = (url: string): void =>
      console.notice(`Serving on ${url} (Ctrl-C stops it). The API is described at /openapi.json.`);
    await serve(corpus, { ...options, signal: untilStopped(), onListening, onNotice: console.notice });
    return { json: { stopped: true }, text: "" };
  },
});
