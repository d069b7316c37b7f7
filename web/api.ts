import { useEffect, useRef, useState } from "preact/hooks";
import type { PageView } from "../src/curate/review/view.ts";
import { PageloomError } from "../src/document/errors.ts";

/** The reply, or the server's own error. */
export async function request(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch((cause) => {
    throw new PageloomError("endpoint-failed", "The server does not answer.", { hint: "Is it still running?", cause });
  });
  if (response.ok) return response;
  const { error } = await response.json();
  throw new PageloomError(error.code, error.message, error);
}

export async function get<Reply>(path: string): Promise<Reply> {
  return (await request(path)).json();
}

export async function post<Reply>(path: string, body: object): Promise<Reply> {
  const headers = { "content-type": "application/json" };
  return (await request(path, { method: "POST", headers, body: JSON.stringify(body) })).json();
}

export function messageOf(error: unknown): string {
  const { message, hint = "" } = error as PageloomError;
  return `${message} ${hint}`.trim();
}

/** The latest reply from a path. It is asked again whenever `occasion` changes. */
export function useReply<Reply>(path: string, occasion?: unknown): { reply?: Reply; error?: PageloomError } {
  const [state, setState] = useState({});
  useEffect(() => {
    let wanted = true;
    get(path).then(
      (reply) => wanted && setState({ reply }),
      (error) => wanted && setState({ error }),
    );
    return () => {
      wanted = false;
    };
  }, [path, occasion]);
  return state;
}

export interface Requests {
  /** What was last done, or why it failed. */
  note: { text: string; error?: PageloomError };
  /** Resolves to whether the work was done. */
  act(done: string, work: () => Promise<unknown>): Promise<boolean>;
  fail(error: unknown): void;
}

/** One request at a time, so that a key pressed twice does not act on an item that has not been seen. */
export function useRequests(): Requests {
  const [note, setNote] = useState<Requests["note"]>({ text: "" });
  const busy = useRef(false);
  const fail = (error: unknown): void => setNote({ text: messageOf(error), error: error as PageloomError });
  async function act(done: string, work: () => Promise<unknown>): Promise<boolean> {
    if (busy.current) return false;
    busy.current = true;
    try {
      await work();
      setNote({ text: done });
      return true;
    } catch (error) {
      fail(error);
      return false;
    } finally {
      busy.current = false;
    }
  }
  return { note, act, fail };
}

export function pictureUrl({ id, document }: PageView, size: "full" | "thumbnail" = "full"): string {
  return `/corpus/pages/${id}/picture?size=${size}&of=${document.slice(0, 16)}`;
}
