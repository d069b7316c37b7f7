import type { VNode } from "preact";
import type { ItemView } from "../../src/curate/review/view.ts";
import type { Box } from "../../src/document/geometry.ts";
import { pictureUrl } from "../api.ts";
import { classes } from "../controls.tsx";
import { EDGES, type Edge, SMALLEST, shifted } from "./boxes.ts";
import { adding, type Editing, selecting, withRegion } from "./draft.ts";
import { placed, useViewer } from "./viewer.tsx";

const HANDLES: Edge[][] = [
  ["left"],
  ["top"],
  ["right"],
  ["bottom"],
  ["left", "top"],
  ["right", "top"],
  ["left", "bottom"],
  ["right", "bottom"],
];

/** The page under its blocks' boxes. Drag to pan, drag the selected box or its edges to correct it, and Shift-drag for a new one. */
export function PageViewer({ item, editing }: { item: ItemView; editing: Editing }): VNode {
  const { draft, change } = editing;
  const { page } = item;
  const region = draft.blocks[draft.selected]?.content.region;
  const subject = { page, picture: pictureUrl(page), scope: item.region, selection: draft.selected, region };
  const { pointAt, drag, pan, show } = useViewer(subject);

  function reshape(start: PointerEvent, box: Box, edges: readonly Edge[]): void {
    drag(start, (by) => change(withRegion(draft, shifted(box, edges, by)), `drag ${start.timeStamp}`));
  }
  function draw(start: PointerEvent): void {
    const { x, y } = pointAt(start.clientX, start.clientY);
    const corner = { left: x, top: y, right: x + SMALLEST, bottom: y + SMALLEST };
    drag(start, (by) => {
      const box = shifted(corner, [by.x < 0 ? "left" : "right", by.y < 0 ? "top" : "bottom"], by);
      change(
        region || draft.blocks.length === 0 ? adding(draft, box) : withRegion(draft, box),
        `drag ${start.timeStamp}`,
      );
    });
  }

  const boxes = draft.blocks.map(({ content, doubts, edited }, n) => {
    const box = content.region;
    const selected = n === draft.selected;
    return (
      box && (
        <div
          key={n}
          class={classes({ box: true, selected, doubted: doubts.length > 0 && !edited })}
          style={placed(box)}
          onPointerDown={(event) =>
            event.shiftKey || (selected ? reshape(event, box, EDGES) : change(selecting(draft, n)))
          }
        >
          {draft.blocks.length > 1 && <b>{n + 1}</b>}
          {selected &&
            HANDLES.map((edges) => (
              <i key={edges.join()} class={edges.join(" ")} onPointerDown={(event) => reshape(event, box, edges)} />
            ))}
        </div>
      )
    );
  });
  const errors = draft.blocks.flatMap(({ doubts }) => doubts.flatMap((doubt) => doubt.region ?? []));
  const others = item.others.map((box, n) => <div key={`other ${n}`} class="box other" style={placed(box)} />);
  const marks = errors.map((box, n) => <div key={`error ${n}`} class="box error" style={placed(box)} />);
  return show([others, marks, boxes], (event) => (event.shiftKey ? draw(event) : pan(event)));
}
