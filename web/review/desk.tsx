import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Candidate, ItemView } from "../../src/curate/review/view.ts";
import { textOf } from "../../src/document/blocks.ts";
import type { Content } from "../../src/document/model.ts";
import { Action, classes } from "../controls.tsx";
import { type Keymap, useKeys } from "../keys.ts";
import { BlockEditor, KindChoice, kindName, leaveField } from "./block-editor.tsx";
import { beneath, EDGES, shifted } from "./boxes.ts";
import { Candidates } from "./candidates.tsx";
import {
  adding,
  type Editing,
  joiningNext,
  moving,
  nextDoubt,
  picking,
  plain,
  replacing,
  selecting,
  useDraft,
  withRegion,
} from "./draft.ts";
import { showHelp } from "./help.tsx";
import { PageViewer } from "./page-viewer.tsx";

export interface DeskProps {
  item: ItemView;
  /** An answer that was just undone, to start from. */
  resumed?: Content[] | null;
  /** Resolves to whether it was saved. */
  answer(contents: Content[] | null): Promise<boolean>;
  skip(): void;
  undoAnswer(): void;
}

/** How far an arrow key moves a box, as a share of the page: about a point. */
const NUDGE = 0.002;
const ARROWS = {
  Left: { x: -NUDGE, y: 0 },
  Right: { x: NUDGE, y: 0 },
  Up: { x: 0, y: -NUDGE },
  Down: { x: 0, y: NUDGE },
};

function focus(selector: string): void {
  document.querySelector<HTMLElement>(selector)?.focus();
}

function blockKeys({ draft, change }: Editing): Keymap {
  const { selected } = draft;
  const region = draft.blocks[selected]?.content.region;
  const add = (): void => change(adding(draft, beneath(region)));
  if (draft.blocks.length === 0) return { a: add };
  const remove = (): void => change(replacing(draft, 1, []));
  const keymap: Keymap = {
    e: () => focus(".field"),
    t: () => focus(".kind select"),
    j: () => change(selecting(draft, selected + 1)),
    k: () => change(selecting(draft, selected - 1)),
    n: () => change(nextDoubt(draft)),
    "Shift+j": () => change(moving(draft, 1)),
    "Shift+k": () => change(moving(draft, -1)),
    a: add,
    m: () => change(joiningNext(draft)),
    Delete: remove,
    Backspace: remove,
  };
  for (const [name, by] of Object.entries(ARROWS)) {
    keymap[`Arrow${name}`] = () => change(withRegion(draft, shifted(region ?? beneath(), EDGES, by)), "box");
    keymap[`Shift+Arrow${name}`] = () =>
      change(withRegion(draft, shifted(region ?? beneath(), ["right", "bottom"], by)), "box");
  }
  return keymap;
}

function Outline({ editing: { draft, change } }: { editing: Editing }): VNode {
  useLayoutEffect(
    () => document.querySelector(".outline .selected")?.scrollIntoView({ block: "nearest" }),
    [draft.selected],
  );
  const rows = draft.blocks.map(({ content, doubts, edited }, n) => (
    <li key={n} class={classes({ selected: n === draft.selected, doubted: doubts.length > 0, edited })}>
      <Action run={() => change(selecting(draft, n))}>
        <b>{n + 1}</b>
        <span class="soft">{kindName(content)}</span>
        <span>{textOf(content).slice(0, 200)}</span>
      </Action>
    </li>
  ));
  return (
    <ol class="outline" aria-label="Blocks in reading order">
      {rows}
    </ol>
  );
}

/** One item: its page on the left, and on the right its label, the editor and the candidates. */
export function Desk({ item, resumed, answer, skip, undoAnswer }: DeskProps): VNode {
  const editing = useDraft(item, resumed);
  const { draft, change, discard } = editing;
  const block = draft.blocks.at(draft.selected);
  const contents = draft.blocks.map(({ content }) => content);
  const isConflict = item.conflict.length > 0;
  const candidates = isConflict ? item.conflict : (block?.candidates ?? []);
  const send = (label: Content[] | null): Promise<unknown> => answer(label).then((saved) => saved && discard());
  function pick(candidate: Candidate): void {
    if (!isConflict) change(picking(draft, candidate));
    else if (candidate.contents) change({ blocks: candidate.contents.map(plain), selected: 0 });
    else send(null);
  }
  const keys: Keymap = {
    ...blockKeys(editing),
    ...Object.fromEntries(candidates.map((candidate, n) => [n + 1, () => pick(candidate)])),
    Enter: () => send(contents),
    "Ctrl+Enter": () => send(contents),
    Escape: leaveField,
    x: () => send(null),
    s: skip,
    u: editing.undo ?? undoAnswer,
    "Ctrl+z": editing.undo,
    w: () => location.assign(`#review/${item.page.id}`),
  };
  useKeys(keys);
  const button = (key: string, shown: string, name: string): VNode => (
    <Action keys={shown} primary={key === "Enter"} disabled={!keys[key]} run={() => keys[key]?.()}>
      {name}
    </Action>
  );
  const remarks = [...(isConflict ? ["Two reviewers disagree; yours is the deciding answer"] : []), ...item.reasons];
  return (
    <main class="desk" data-item={item.id} data-task={item.task}>
      <PageViewer item={item} editing={editing} />
      <section class="panel" aria-label="Label">
        {remarks.map((remark) => (
          <p key={remark} class="doubt">
            {remark}
          </p>
        ))}
        {(!item.region || draft.blocks.length > 1) && <Outline editing={editing} />}
        <div class="tools">
          {block && <KindChoice key={draft.selected} editing={editing} />}
          {button("e", "E", "Edit")}
          {draft.blocks.length > 1 && [
            button("Shift+k", "⇧K", "Earlier"),
            button("Shift+j", "⇧J", "Later"),
            button("m", "M", "Join"),
          ]}
          {button("a", "A", "Add")}
          {button("Delete", "Del", "Remove")}
          {item.region && button("w", "W", "Whole page")}
        </div>
        <div class="work" key={draft.selected}>
          {block?.doubts.map(({ message }, n) => (
            <p key={n} class="doubt">
              {message}
            </p>
          ))}
          {block ? (
            <BlockEditor editing={editing} />
          ) : (
            <p class="soft">Saved like this, the label says that nothing is printed here.</p>
          )}
          <Candidates candidates={candidates} label={isConflict || !block ? contents : [block.content]} pick={pick} />
        </div>
        <footer class="tools">
          {button("Enter", "Enter", editing.undo || resumed ? "Save" : "Accept")}
          {button("x", "X", "Unreadable")}
          {button("s", "S", "Skip")}
          {button("u", "U", "Undo")}
          <Action keys="?" run={showHelp}>
            Keys
          </Action>
        </footer>
      </section>
    </main>
  );
}
