import { serve, serveOptions } from "../../server/serve.ts";
import { defineCommand } from "../command.ts";

export const command = defineCommand({
  arguments: { "[corpus]": "a corpus to review and browse" },
  options: serveOptions,
  examples: ["pageloom serve ./corpus", "pageloom serve --port 8080"],
  async run([corpus], options, console) {
    const stopped = new AbortController();
    for (const name of ["SIGINT", "SIGTERM"]) process.once(name, () => stopped.abort());
    const onListening = (url: string): void =>
      console.notice(`Serving on ${url} (Ctrl-C stops it). The API is described at /openapi.json.`);
    await serve(corpus, { ...options, signal: stopped.signal, onListening, onNotice: console.notice });
    return { json: { stopped: true }, text: "" };
  },
});
