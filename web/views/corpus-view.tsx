import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Status } from "../../src/corpus/status.ts";
import type { PageList } from "../../src/curate/review/browse.ts";
import { messageOf, pictureUrl, useReply } from "../api.ts";
import { Action, Choice, counted } from "../controls.tsx";

const LIMIT = 48;

/** Kept while a page is open for correction, so that the list is as it was left. */
let lastFilter = { standing: "", split: "", name: "", offset: 0 };

export function CorpusView(): VNode {
  const [filter, setFilter] = useState(lastFilter);
  const given = Object.entries({ ...filter, limit: LIMIT }).flatMap(([key, value]) =>
    value ? [[key, String(value)]] : [],
  );
  const { reply: status } = useReply<Status>("/corpus");
  const { reply: list, error } = useReply<PageList>(`/corpus/pages?${new URLSearchParams(given)}`);
  function narrow(change: Partial<typeof filter>): void {
    lastFilter = { ...filter, offset: 0, ...change };
    setFilter(lastFilter);
  }
  const standings = Object.entries(status?.standings ?? {}).map(
    ([name, count]) => [name, `${name} · ${counted(count)}`] as const,
  );
  const splits = Object.keys(status?.splits ?? {}).map((name) => [name, name] as const);
  const [total, end] = [list?.total ?? 0, filter.offset + (list?.pages.length ?? 0)];
  return (
    <>
      <div class="bar">
        <Choice
          name="Standing"
          value={filter.standing}
          options={[["", "Any standing"], ...standings]}
          choose={(standing) => narrow({ standing })}
        />
        <Choice
          name="Split"
          value={filter.split}
          options={[["", "Any split"], ...splits]}
          choose={(split) => narrow({ split })}
        />
        <input
          type="search"
          aria-label="Document name"
          placeholder="Document name"
          value={filter.name}
          onInput={({ currentTarget }) => narrow({ name: currentTarget.value })}
        />
        <output class={error ? "failure" : "soft"}>
          {error
            ? messageOf(error)
            : list &&
              (total ? `${counted(filter.offset + 1)}–${counted(end)} of ${counted(total)} pages` : "No page matches")}
        </output>
        <Action disabled={filter.offset === 0} run={() => narrow({ offset: filter.offset - LIMIT })}>
          Previous
        </Action>
        <Action disabled={end >= total} run={() => narrow({ offset: end })}>
          Next
        </Action>
      </div>
      <main class="gallery">
        {list?.pages.map((page) => (
          <a key={page.id} href={`#review/${page.id}`} title={page.name}>
            <img src={pictureUrl(page, "thumbnail")} alt="" loading="lazy" />
            <span>{page.name}</span>
            <span>
              <span class={`chip ${page.standing}`}>{page.standing}</span> <span class="chip">{page.split}</span>
            </span>
          </a>
        ))}
      </main>
    </>
  );
}
