import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { inlineContents, inlineSource } from "../../src/curate/review/source.ts";
import type { Cell, Table } from "../../src/document/model.ts";
import { clamp } from "../../src/document/numbers.ts";
import { rowsOf } from "../../src/document/tables.ts";
import { Action, classes } from "../controls.tsx";
import { dispatch, type Keymap } from "../keys.ts";
import { Rendered } from "../rendered.tsx";
import {
  cellAt,
  changed,
  extentOf,
  inserted,
  isSelected,
  merged,
  type Place,
  removed,
  selectionOf,
  split,
} from "./grid-edits.ts";

interface GridProps {
  table: Table;
  /** Whether another reading has something else in a cell's place. */
  isDisputed(cell: Cell): boolean;
  onChange(table: Table, gesture?: string): void;
  undo?: () => void;
}

const STEPS = { Up: [-1, 0], Down: [1, 0], Left: [0, -1], Right: [0, 1] };

/** The place just beyond a cell, in line with the cursor. */
function beyond(table: Table, cursor: Place, [down, right]: number[]): Place {
  const cell = cellAt(table, cursor);
  const along = (step: number, at: number, start: number, span: number, count: number): number =>
    clamp(step === 0 ? at : step < 0 ? start - 1 : start + span, 0, count - 1);
  return {
    row: along(down, cursor.row, cell.row, cell.rowSpan, table.rows),
    column: along(right, cursor.column, cell.column, cell.columnSpan, table.columns),
  };
}

/** Every keystroke is passed on, so that saving from inside a cell saves what it shows. */
function CellField({ cell, onType, keymap }: { cell: Cell; onType(text: string): void; keymap: Keymap }): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [initial] = useState(() => inlineSource(cell.blocks));
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.select();
  }, []);
  return (
    <textarea
      ref={field}
      aria-label="Cell"
      rows={1}
      defaultValue={initial}
      spellcheck={false}
      onInput={({ currentTarget }) => onType(currentTarget.value)}
      onMouseDown={(event) => event.stopPropagation()}
      onKeyDown={(event) => dispatch(event, keymap)}
    />
  );
}

/** A table to be edited as in a spreadsheet. */
export function Grid({ table, isDisputed, onChange, undo }: GridProps): VNode {
  const start = table.cells.find(isDisputed) ?? table.cells[0];
  const [{ anchor, cursor, typing }, setFocus] = useState<{ anchor: Place; cursor: Place; typing?: boolean }>({
    anchor: start,
    cursor: start,
  });
  const frame = useRef<HTMLDivElement>(null);
  const [current, selection] = [cellAt(table, cursor), selectionOf(table, anchor, cursor)];
  const { left, top, right, bottom } = selection;
  useLayoutEffect(() => {
    if (frame.current?.matches(":focus-within"))
      frame.current.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [cursor]);

  function goTo(place: Place, keepTyping = false): void {
    frame.current?.focus({ preventScroll: true });
    setFocus({ anchor: place, cursor: place, typing: keepTyping });
  }
  const neighbour = (step: number): Cell => table.cells[table.cells.indexOf(current) + step] ?? current;
  const commands: [key: string, name: string, result: () => Table][] = [
    ["m", "Merge", () => merged(table, selection)],
    ["Shift+m", "Split", () => split(table, selection)],
    ["h", "Header", () => changed(table, selection, () => ({ header: !current.header }))],
    ["r", "Row below", () => inserted(table, "row", bottom)],
    ["Shift+r", "above", () => inserted(table, "row", top)],
    ["c", "Column right", () => inserted(table, "column", right)],
    ["Shift+c", "left", () => inserted(table, "column", left)],
    ["d", "Delete rows", () => removed(table, "row", top, bottom)],
    ["Shift+d", "columns", () => removed(table, "column", left, right)],
  ];
  const clear = (): void => onChange(changed(table, selection, () => ({ blocks: [] })));
  const keymap: Keymap = {
    Enter: () => goTo(cursor, true),
    F2: () => goTo(cursor, true),
    Delete: clear,
    Backspace: clear,
    n: () => goTo([...table.cells.slice(table.cells.indexOf(current) + 1), ...table.cells].find(isDisputed) ?? cursor),
    u: undo,
    "Ctrl+z": undo,
  };
  for (const [key, , result] of commands) keymap[key] = () => onChange(result());
  for (const [name, step] of Object.entries(STEPS)) {
    keymap[`Arrow${name}`] = () => goTo(beyond(table, cursor, step));
    keymap[`Shift+Arrow${name}`] = () => setFocus({ anchor, cursor: beyond(table, cursor, step) });
  }
  const inCell: Keymap = {
    Enter: () => goTo(cursor),
    Escape: () => goTo(cursor),
    Tab: () => goTo(neighbour(1), neighbour(1) !== current),
    "Shift+Tab": () => goTo(neighbour(-1), neighbour(-1) !== current),
  };

  function cellView(cell: Cell): VNode {
    const key = `${cell.row} ${cell.column}`;
    const type = (text: string): void =>
      onChange(
        changed(table, extentOf(cell), () => ({ blocks: inlineContents(text) })),
        key,
      );
    return (
      <td
        key={key}
        rowSpan={cell.rowSpan}
        colSpan={cell.columnSpan}
        class={classes({
          header: cell.header,
          disputed: isDisputed(cell),
          selected: isSelected(cell, selection),
          cursor: cell === current,
        })}
        onMouseDown={({ shiftKey }) => (shiftKey ? setFocus({ anchor, cursor: cell }) : goTo(cell))}
        onMouseEnter={({ buttons }) => buttons === 1 && !typing && setFocus({ anchor, cursor: cell })}
        onDblClick={() => typing || goTo(cell, true)}
      >
        {typing && cell === current ? (
          <CellField cell={cell} onType={type} keymap={inCell} />
        ) : (
          <Rendered contents={cell.blocks} />
        )}
      </td>
    );
  }

  return (
    <>
      <div class="tools">
        {commands.map(([key, name]) => (
          <Action key={key} keys={key.replace("Shift+", "⇧").toUpperCase()} run={() => keymap[key]?.()}>
            {name}
          </Action>
        ))}
      </div>

      <div
        class="grid field"
        role="application"
        aria-label="Table"
        tabIndex={-1}
        ref={frame}
        onKeyDown={(event) => typing || dispatch(event, keymap)}
      >
        <table>
          {rowsOf(table).map((row, n) => (
            <tr key={n}>{row.map(cellView)}</tr>
          ))}
        </table>
      </div>
    </>
  );
}
