import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { ELEMENT_KINDS, threadsOf } from "../../src/corpus/woven-page.ts";
import type { WovenAnswer, WovenView } from "../../src/curate/review/woven.ts";
import { invalidLinks } from "../../src/curate/weave/filter.ts";
import { Action, Choice } from "../controls.tsx";
import { dispatch, type Keymap, useKeys } from "../keys.ts";
import { leaveField } from "../review/block-editor.tsx";
import { Help, type KeyList, showHelp } from "../review/help.tsx";
import {
  cutBefore,
  detached,
  linked,
  markedElements,
  moved,
  stepping,
  togglingContinues,
  useWovenDraft,
  type WovenEditing,
  withKind,
  withPair,
} from "./draft.ts";
import { Graph } from "./graph.tsx";
import { Pairs, Threads } from "./lists.tsx";

const KEYS: KeyList = {
  Page: [
    ["Enter", "Freeze as gold and go on (Ctrl+Enter while typing)"],
    ["S", "Skip"],
    ["U", "Undo a change"],
    ["F 0", "Zoom to each selection, to the page"],
  ],
  Order: [
    ["J K", "Next element, previous"],
    ["N", "Next with an invalid link"],
    ["L … L", "Link: the second is read after the first"],
    ["⇧ click", "Link the selected element to that one"],
    ["B", "Break the link to it"],
    ["Del", "Take it out of its thread"],
    ["⇧J ⇧K", "Read it later, earlier"],
    ["C", "It continues the paragraph before, or not"],
    ["T", "Change its kind"],
  ],
  Questions: [
    ["Q ⇧Q", "Next question, previous"],
    ["E", "Edit its answer; Esc leaves the field"],
    ["X", "Reject it, or restore it"],
  ],
};

const BUTTONS = [
  ["l", "L", "Link"],
  ["b", "B", "Break"],
  ["Delete", "Del", "Take out"],
  ["Shift+k", "⇧K", "Earlier"],
  ["Shift+j", "⇧J", "Later"],
  ["c", "C", "Continues"],
];

function elementKeys({ draft, change }: WovenEditing): Keymap {
  const { selected, linking } = draft;
  if (!draft.marks[selected]) return {};
  return {
    l: () => change(linking ? linked(draft, linking, selected) : { ...draft, linking: selected }),
    b: () => change(cutBefore(draft, selected)),
    Delete: () => change(detached(draft)),
    Backspace: () => change(detached(draft)),
    "Shift+j": () => change(moved(draft, 1)),
    "Shift+k": () => change(moved(draft, -1)),
    c: () => change(togglingContinues(draft)),
    t: () => document.querySelector<HTMLElement>(".kind select")?.focus(),
  };
}

function pairKeys({ draft, change }: WovenEditing): Keymap {
  const at = draft.pairs.findIndex(({ id }) => id === draft.selected);
  const pair = at < 0 ? undefined : draft.pairs[at];
  const select = (index: number): void =>
    change({ ...draft, selected: draft.pairs.at(index % draft.pairs.length)?.id ?? draft.selected });
  return {
    q: () => select(at + 1),
    "Shift+q": () => select(Math.max(at, 0) - 1),
    e: pair && (() => document.querySelector<HTMLElement>(`[data-pair="${pair.id}"] [aria-label=Answer]`)?.focus()),
    x: pair && (() => change(withPair(draft, pair.id, { reject: !pair.reject }))),
  };
}

interface WovenDeskProps {
  view: WovenView;
  /** Resolves to whether it was saved. */
  answer(answer: Pick<WovenAnswer, "threads" | "elements" | "pairs">): Promise<boolean>;
  skip(): void;
}

/** A woven page on the left, and on the right its threads and its questions. */
export function WovenDesk({ view, answer, skip }: WovenDeskProps): VNode {
  const editing = useWovenDraft(view);
  const { draft, change } = editing;
  const { threads, marks, pairs, selected } = draft;
  const elements = useMemo(() => markedElements(view, draft), [marks]);
  const invalid = useMemo(() => invalidLinks(threadsOf({ elements, threads }), view.page), [elements, threads]);
  const ends = new Set(invalid.map(({ to }) => to));
  const doubted = new Set(
    elements.filter(({ lines }) => lines.some(({ region }) => ends.has(region))).map(({ id }) => id),
  );
  function nextDoubted(): void {
    const order = threads.flat();
    const later = [...order.slice(order.indexOf(selected) + 1), ...order];
    change({ ...draft, selected: later.find((id) => doubted.has(id)) ?? selected });
  }
  async function save(): Promise<void> {
    if (await answer({ threads, pairs, elements: Object.entries(marks).map(([id, own]) => ({ id, ...own })) }))
      editing.discard();
  }
  const keys: Keymap = {
    ...elementKeys(editing),
    ...pairKeys(editing),
    j: () => change(stepping(draft, 1)),
    k: () => change(stepping(draft, -1)),
    n: nextDoubted,
    Enter: save,
    "Ctrl+Enter": save,
    Escape: draft.linking ? () => change({ ...draft, linking: undefined }) : leaveField,
    s: skip,
    u: editing.undo,
    "Ctrl+z": editing.undo,
    "?": showHelp,
  };
  useKeys(keys);
  const button = ([key, shown, name]: string[]): VNode => (
    <Action key={key} keys={shown} primary={key === "Enter"} disabled={!keys[key]} run={() => keys[key]?.()}>
      {name}
    </Action>
  );
  return (
    <main class="desk" data-page={view.page.name}>
      <Graph view={view} editing={editing} elements={elements} invalid={invalid} />
      <section class="panel" aria-label="Order and questions">
        <Threads editing={editing} elements={elements} doubted={doubted} />
        <div class="tools">
          {/* biome-ignore lint/a11y/noStaticElementInteractions: it only hears its select's events. */}
          <span class="kind" onKeyDown={(event) => dispatch(event, { Enter: leaveField })}>
            {marks[selected] && (
              <Choice
                name="Kind"
                value={marks[selected].kind}
                options={ELEMENT_KINDS.map((kind) => [kind, kind] as const)}
                choose={(kind) => change(withKind(draft, selected, kind), `kind ${selected}`)}
              />
            )}
          </span>
          {BUTTONS.map(button)}
        </div>
        {draft.linking && (
          <p class="doubt">Click the element that is read next, or select it and press L. Esc cancels.</p>
        )}
        {invalid.length > 0 && (
          <p class="doubt">Links that look wrong, in red: {invalid.length}. N goes to the next.</p>
        )}
        <Pairs editing={editing} />
        <footer class="tools">
          {[
            ["Enter", "Enter", "Freeze as gold"],
            ["s", "S", "Skip"],
            ["u", "U", "Undo"],
            ["?", "?", "Keys"],
          ].map(button)}
        </footer>
      </section>
      <Help list={KEYS} note="An answer has a line for each span, in the page's own words." />
    </main>
  );
}
