import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { WovenStatus } from "../../src/corpus/woven-status.ts";
import type { WovenRow, WovenView } from "../../src/curate/review/woven.ts";
import { post, useReply, useRequests } from "../api.ts";
import { Action, Choice, counted } from "../controls.tsx";
import { leaveField } from "../review/block-editor.tsx";
import { WovenDesk } from "./woven-desk.tsx";

interface Overview {
  status: WovenStatus | null;
  gold: WovenRow[];
  dropped: WovenRow[];
}

const uncheckedIn = ({ pages, gold, dropped }: WovenStatus): number => pages - gold - dropped;

/** Sends a reviewer on to the woven pages, if any wait. */
export function WovenPointer(): VNode | null {
  const status = useReply<Overview>("/review/woven").reply?.status;
  if (!status || uncheckedIn(status) === 0) return null;
  return (
    <p>
      Woven pages wait under <a href="#benchmark">Benchmark</a>.
    </p>
  );
}

function PageChoice({ name, count, rows }: { name: string; count: number; rows: WovenRow[] }): VNode {
  const options = rows.map(
    ({ page, reviewer }) => [String(page.id), reviewer ? `${page.name} (${reviewer})` : page.name] as const,
  );
  function open(id: string): void {
    leaveField();
    location.assign(`#benchmark/${id}`);
  }
  return <Choice name={name} value="" options={[["", `${name} · ${counted(count)}`], ...options]} choose={open} />;
}

/** Works through the woven pages or, given a `page`, opens that one and then goes on. */
export function BenchmarkView({ reviewer, page }: { reviewer: string; page?: number }): VNode {
  const [{ view, turn }, setTurn] = useState<{ view?: WovenView | null; turn: number }>({ turn: 0 });
  const { note, act, fail } = useRequests();
  const { reply: overview } = useReply<Overview>("/review/woven", turn);
  const skipped = useRef<number[]>([]);
  const status = overview?.status;
  async function load(): Promise<void> {
    const next = await post<WovenView | null>(`/review/woven/${page ?? "next"}`, {
      reviewer,
      skipped: skipped.current,
    });
    setTurn((last) => ({ view: next, turn: last.turn + 1 }));
  }
  async function goOn(): Promise<void> {
    if (page) location.assign("#benchmark");
    else await load();
  }
  useEffect(() => void load().catch(fail), [reviewer, page]);
  function deskOf(shown: WovenView): VNode {
    const { id, name } = shown.page;
    const answer = (body: object): Promise<boolean> =>
      act(`Froze ${name}`, () =>
        post(`/review/woven/${id}/answer`, { reviewer, version: shown.version, ...body }).then(goOn),
      );
    const skip = (): unknown => act("Skipped", () => Promise.resolve(skipped.current.push(id)).then(goOn));
    return <WovenDesk key={turn} view={shown} answer={answer} skip={skip} />;
  }
  return (
    <>
      <div class="bar">
        {overview &&
          status && [
            <PageChoice key="gold" name="Gold" count={status.gold} rows={overview.gold} />,
            <PageChoice key="dropped" name="Dropped" count={status.dropped} rows={overview.dropped} />,
            <span key="left" class="soft">
              {counted(uncheckedIn(status))} to check
            </span>,
          ]}
        {view && (
          <span class="about">
            <b>{view.page.name}</b>
            {[view.publication, view.language, `${view.strategy} order`, view.page.split].map((text) => (
              <span key={text} class="chip">
                {text}
              </span>
            ))}
            {view.reviewer && <span class="chip person">gold, by {view.reviewer}</span>}
            {!view.kept && <span class="chip hard">dropped</span>}
          </span>
        )}
        <output class={note.error ? "failure" : "soft"}>{note.text}</output>
        {note.error?.code === "stale-decision" && <Action run={() => act("", load)}>Load again</Action>}
      </div>
      {view && deskOf(view)}
      {view === null && overview && (
        <main class="notice">
          <h1>{status ? "No page is waiting for you" : "No page is woven"}</h1>
          <p>
            {status
              ? "Any that are left are with other reviewers, or were skipped by you; reload to see those again."
              : "Add newspapers and magazines with pageloom weave, and their questions with pageloom qa."}
          </p>
        </main>
      )}
    </>
  );
}
