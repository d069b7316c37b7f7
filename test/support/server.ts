import { onTestFinished } from "vitest";
import { type ServeOptions, serve } from "../../src/server/serve.ts";

/** The address of a server on a free loopback port, which stops when the current test ends. */
export function startServer(corpus?: string, options: Partial<ServeOptions> = {}): Promise<string> {
  const stopped = new AbortController();
  return new Promise((onListening, reject) => {
    const running = serve(corpus, { port: 0, ...options, signal: stopped.signal, onListening }).catch(reject);
    onTestFinished(() => {
      stopped.abort();
      return running;
    });
  });
}
