import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { isFurniture } from "../../src/document/blocks.ts";
import type { Page, Problem } from "../../src/document/model.ts";
import { messageOf, request } from "../api.ts";
import { Action, Choice } from "../controls.tsx";
import { Rendered } from "../rendered.tsx";

type ParsedPage = Page & { markdown: string };

async function* pagesOf(file: File, signal: AbortSignal): AsyncGenerator<ParsedPage> {
  const { body } = await request("/parse", { method: "POST", body: file, signal });
  const reader = (body as ReadableStream<BufferSource>).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const record: ParsedPage | { error: Problem } = JSON.parse(line);
      if ("error" in record) throw record.error;
      yield record;
    }
  }
}

function download(name: string, markdown: string): void {
  const href = URL.createObjectURL(new Blob([markdown], { type: "text/markdown" }));
  Object.assign(document.createElement("a"), { href, download: name.replace(/(?:\.\w+)?$/, ".md") }).click();
  URL.revokeObjectURL(href);
}

interface Job {
  name: string;
  pages: ParsedPage[];
  done?: boolean;
  failure?: string;
}

/** Parses a dropped file, and shows each page as it arrives. */
export function ParseView(): VNode {
  const [job, setJob] = useState<Job>();
  const [form, setForm] = useState("rendered");
  const running = useRef<AbortController>(null);

  async function parse(file: File | undefined): Promise<void> {
    if (!file) return;
    running.current?.abort();
    running.current = new AbortController();
    const { signal } = running.current;
    const own: Job = { name: file.name, pages: [] };
    const update = (change: Partial<Job>): unknown => signal.aborted || setJob({ ...Object.assign(own, change) });
    update({});
    try {
      for await (const page of pagesOf(file, signal)) update({ pages: [...own.pages, page] });
      update({ done: true });
    } catch (error) {
      update({ failure: messageOf(error) });
    }
  }
  function drop(event: DragEvent): void {
    event.preventDefault();
    parse(event.dataTransfer?.files[0]);
  }

  return (
    <main class="cards" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
      <label class={job ? "drop" : "drop empty"}>
        <b>Drop a PDF, scan or photo here</b>
        <input type="file" onChange={({ currentTarget }) => parse(currentTarget.files?.[0])} />
      </label>
      {job && (
        <div class="tools">
          <b>{job.name}</b>
          <output class={job.failure ? "failure" : "soft"}>
            {job.failure ?? (job.done ? `Pages: ${job.pages.length}` : `Reading page ${job.pages.length + 1}…`)}
          </output>
          <Choice
            name="Form"
            value={form}
            options={[
              ["rendered", "Rendered"],
              ["markdown", "Markdown"],
            ]}
            choose={setForm}
          />
          <Action
            primary
            disabled={!job.done}
            run={() => download(job.name, job.pages.map(({ markdown }) => markdown).join("\n"))}
          >
            Download Markdown
          </Action>
        </div>
      )}
      {job?.pages.map(({ number, engines, problems, blocks, markdown }) => (
        <article key={number} class="card">
          <p class="soft">
            Page {number} · {engines.join(", ")}
          </p>
          {problems.map((problem, n) => (
            <p key={n} class="doubt">
              {messageOf(problem)}
            </p>
          ))}
          {form === "markdown" ? (
            <pre>{markdown}</pre>
          ) : (
            <Rendered contents={blocks.filter((block) => !isFurniture(block))} />
          )}
        </article>
      ))}
    </main>
  );
}
