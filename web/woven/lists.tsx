import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isLoose, threadsOf, type WovenElement } from "../../src/corpus/woven-page.ts";
import { colourOf, LOOSE_COLOUR } from "../../src/curate/weave/colours.ts";
import { Action, classes } from "../controls.tsx";
import { type WovenEditing, withPair } from "./draft.ts";

interface ThreadsProps {
  editing: WovenEditing;
  elements: WovenElement[];
  /** The ids of the elements that an invalid link leads to. */
  doubted: Set<string>;
}

/** The elements thread by thread, and then those that are in none. */
export function Threads({ editing: { draft, change }, elements, doubted }: ThreadsProps): VNode {
  useLayoutEffect(() => {
    document.querySelector(".panel .selected")?.scrollIntoView({ block: "nearest" });
  }, [draft.selected]);
  const row = ({ id, kind, text, continues }: WovenElement, at: number, colour: string): VNode => (
    <li
      key={id}
      style={{ borderLeftColor: colour }}
      class={classes({ first: at === 0, selected: id === draft.selected, doubted: doubted.has(id) })}
    >
      <Action run={() => change({ ...draft, selected: id })}>
        <b>{colour === LOOSE_COLOUR ? "" : at + 1}</b>
        <span class="soft">{continues && at > 0 ? "↳ continues" : kind}</span>
        <span>{text.slice(0, 200)}</span>
      </Action>
    </li>
  );
  return (
    <ol class="outline threads" aria-label="Elements in reading order">
      {threadsOf({ elements, threads: draft.threads }).flatMap((thread, n) =>
        thread.map((element, at) => row(element, at, colourOf(n))),
      )}
      {elements.filter(isLoose).map((element, at) => row(element, at, LOOSE_COLOUR))}
    </ol>
  );
}

/** The page's questions, each with its answer as a line for each span. */
export function Pairs({ editing: { draft, change } }: { editing: WovenEditing }): VNode {
  if (draft.pairs.length === 0)
    return (
      <p class="soft">
        This page has no questions. <code>pageloom qa</code> writes them.
      </p>
    );
  const cards = draft.pairs.map(({ id, type, question, answer, reject, context, reasoning }) => (
    <li
      key={id}
      data-pair={id}
      class={classes({ selected: id === draft.selected, rejected: reject })}
      onFocusIn={() => id === draft.selected || change({ ...draft, selected: id })}
    >
      <textarea
        aria-label="Question"
        rows={1}
        value={question}
        onInput={({ currentTarget }) =>
          change(withPair(draft, id, { question: currentTarget.value }), `question ${id}`)
        }
      />
      <span class="chip">{type}</span>
      <textarea
        aria-label="Answer"
        rows={1}
        value={answer.join("\n")}
        onInput={({ currentTarget }) =>
          change(withPair(draft, id, { answer: currentTarget.value.split("\n") }), `answer ${id}`)
        }
      />
      <Action run={() => change(withPair(draft, id, { reject: !reject }))}>{reject ? "Restore" : "Reject"}</Action>
      {id === draft.selected && <p class="soft">{[...context, reasoning].filter(Boolean).join(" · ")}</p>}
    </li>
  ));
  return (
    <ol class="work pairs" aria-label="Questions">
      {cards}
    </ol>
  );
}
