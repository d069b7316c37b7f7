import type { VNode } from "preact";

export type KeyList = Record<string, [keys: string, what: string][]>;

const KEYS: KeyList = {
  Item: [
    ["Enter", "Save and go on (Ctrl+Enter while editing)"],
    ["1 … 9", "Pick a candidate"],
    ["E", "Edit; Esc leaves the editor"],
    ["X", "Reject as unreadable"],
    ["S", "Skip"],
    ["U", "Undo a change, or else the last answer"],
    ["W", "Open the whole page"],
    ["F 0", "Zoom to each block, to the page"],
  ],
  Blocks: [
    ["J K", "Next, previous"],
    ["N", "Next in doubt"],
    ["⇧J ⇧K", "Read it later, earlier"],
    ["T", "Change its kind"],
    ["A Del", "Add one, remove it"],
    ["M", "Join it with the next"],
    ["Arrows", "Move its box; with ⇧, resize it"],
    ["⇧ drag", "Draw a box"],
  ],
  Table: [
    ["Arrows", "Move; with ⇧, select"],
    ["Enter", "Edit a cell; Tab goes on, ⇧Enter breaks a line"],
    ["N", "Next disputed cell"],
    ["M ⇧M", "Merge, split"],
    ["R C", "Add a row, a column; with ⇧, before"],
    ["D ⇧D", "Delete rows, columns"],
    ["H Del", "Header, clear"],
  ],
};

const MARKUP = "Text takes **bold**, *italic*, $LaTeX$, <sup> and <sub>.";

export function showHelp(): void {
  document.querySelector("dialog")?.showModal();
}

export function Help({ list = KEYS, note = MARKUP }: { list?: KeyList; note?: string }): VNode {
  return (
    <dialog aria-label="Keys">
      <div class="columns">
        {Object.entries(list).map(([title, rows]) => (
          <section key={title}>
            <h2>{title}</h2>
            <dl>
              {rows.map(([keys, what]) => [
                <dt key={keys}>
                  <kbd>{keys}</kbd>
                </dt>,
                <dd key={what}>{what}</dd>,
              ])}
            </dl>
          </section>
        ))}
      </div>
      <form method="dialog">
        <span class="soft">{note}</span>
        <button type="submit">
          Close<kbd>Esc</kbd>
        </button>
      </form>
    </dialog>
  );
}
