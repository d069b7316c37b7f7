import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { ItemTask, Queue } from "../../src/curate/review/items.ts";
import type { Next } from "../../src/curate/review/queue.ts";
import type { Tally } from "../../src/curate/review/summary.ts";
import type { Content } from "../../src/document/model.ts";
import { sum } from "../../src/document/numbers.ts";
import { pictureUrl, post, useReply, useRequests } from "../api.ts";
import { Action, Choice, counted } from "../controls.tsx";
import { useKeys } from "../keys.ts";
import { WovenPointer } from "../woven/benchmark-view.tsx";
import { leaveField } from "./block-editor.tsx";
import { Desk } from "./desk.tsx";
import { Help, showHelp } from "./help.tsx";

export const QUEUE_NAMES: Record<Queue, string> = { gold: "Gold set", audit: "Audit", dispute: "Disputes" };
const TASK_NAMES: Record<ItemTask, string> = { table: "Tables", formula: "Formulas", text: "Text", page: "Pages" };

/** Fetching the page after, and the counts, waits this long so as not to compete with showing the item. */
const SETTLING_MILLISECONDS = 300;

interface Shown extends Next {
  /** The answer that was undone, if that is how the item came. */
  contents?: Content[] | null;
}

type Filter = { queue?: Queue; task?: ItemTask };

function Filters({
  filter,
  onChange,
  occasion,
}: {
  filter: Filter;
  onChange(filter: Filter): void;
  occasion: unknown;
}): VNode {
  const { reply: tallies = [] } = useReply<Tally[]>("/review/queue", occasion);
  function choice(key: keyof Filter, all: string, names: Record<string, string>): VNode {
    const options = Object.entries({ "": all, ...names }).map(([value, name]): [string, string] => {
      const { queue, task }: Filter = { ...filter, [key]: value };
      const rows = tallies.filter((row) => (!queue || row.purpose === queue) && (!task || row.task === task));
      return [value, `${name} · ${counted(sum(rows.map(({ open }) => open)))}`];
    });
    function choose(value: string): void {
      leaveField();
      onChange({ ...filter, [key]: value || undefined });
    }
    return <Choice name={key} value={filter[key] ?? ""} options={options} choose={choose} />;
  }
  return (
    <>
      {choice("queue", "All queues", QUEUE_NAMES)}
      {choice("task", "All tasks", TASK_NAMES)}
    </>
  );
}

/** Works through the queue or, given a `page`, corrects that one and goes back. */
export function ReviewView({ reviewer, page }: { reviewer: string; page?: number }): VNode {
  const [filter, setFilter] = useState<Filter>(() => JSON.parse(sessionStorage.getItem("filter") ?? "{}"));
  const [{ shown, turn }, setTurn] = useState<{ shown?: Shown; turn: number }>({ turn: 0 });
  const { note, act, fail } = useRequests();
  const [settled, setSettled] = useState(0);
  const item = shown?.item;

  const show = (next: Shown): void => setTurn((last) => ({ shown: next, turn: last.turn + 1 }));
  useEffect(() => {
    const timer = setTimeout(() => {
      if (shown?.upcoming) new Image().src = pictureUrl(shown.upcoming);
      setSettled(turn);
    }, SETTLING_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [turn]);
  const load = async (): Promise<void> =>
    show(
      await (page
        ? post<Shown>(`/review/pages/${page}`, { reviewer })
        : post<Shown>("/review/next", { reviewer, ...filter })),
    );
  const finish = (done: string, verb: string, body: object = {}): Promise<boolean> =>
    act(done, async () => {
      await post(`/review/items/${item?.id}/${verb}`, { reviewer, ...body });
      if (!page) await load();
      else if (history.length > 1) history.back();
      else location.replace("#corpus");
    });
  const answer = (contents: Content[] | null): Promise<boolean> =>
    finish(`${contents ? "Saved" : "Rejected"} ${item?.page.name}`, "answer", { version: item?.version, contents });
  const undoAnswer = (): unknown =>
    act("Took back your last answer", () => post<Shown>("/review/undo", { reviewer }).then(show));

  useEffect(() => {
    sessionStorage.setItem("filter", JSON.stringify(filter));
    load().catch(fail);
  }, [reviewer, page, filter]);
  useKeys({ "?": showHelp, u: item ? undefined : undoAnswer });

  return (
    <>
      <div class="bar">
        {!page && <Filters filter={filter} onChange={setFilter} occasion={settled} />}
        {item && (
          <span class="about">
            <b>{item.page.name}</b>
            <span class="chip">{item.task}</span>
            <span class="chip">{item.purpose}</span>
            <span class="chip">{item.page.split}</span>
          </span>
        )}
        <output class={note.error ? "failure" : "soft"}>{note.text}</output>
        {note.error?.code === "stale-decision" && <Action run={() => act("", load)}>Load again</Action>}
      </div>
      {item && (
        <Desk
          key={turn}
          item={item}
          resumed={shown.contents}
          answer={answer}
          skip={() => finish("Skipped", "skip")}
          undoAnswer={undoAnswer}
        />
      )}
      {!shown && !note.error && <p class="notice soft">Bringing the queue up to date…</p>}
      {item === null && (
        <main class="notice">
          <h1>Nothing is waiting for you</h1>
          <p>
            Any items still counted above are with other reviewers, need someone else's second label, or were skipped by
            you.
          </p>
          <Action run={() => act("", () => post("/review/unskip", { reviewer }).then(load))}>
            Bring back skipped items
          </Action>
          <Action keys="U" run={undoAnswer}>
            Undo
          </Action>
          <WovenPointer />
        </main>
      )}
      <Help />
    </>
  );
}
