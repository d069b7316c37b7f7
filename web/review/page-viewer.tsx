import type { CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ItemView } from "../../src/curate/review/view.ts";
import { type Box, centreX, centreY, heightOf, type Point, WHOLE_PAGE, widthOf } from "../../src/document/geometry.ts";
import { clamp } from "../../src/document/numbers.ts";
import { pictureUrl } from "../api.ts";
import { Action, classes } from "../controls.tsx";
import { useKeys } from "../keys.ts";
import { EDGES, type Edge, SMALLEST, shifted } from "./boxes.ts";
import { adding, type Editing, selecting, withRegion } from "./draft.ts";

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

/** Zoom is the page's width over the viewer's. Past this, a small block fills the view with blur and no context. */
const MOST_AUTOMATIC_ZOOM = 2.6;
const ZOOM_STEP = 1.3;

interface View {
  zoom: number;
  /** The point of the page to bring to the middle. */
  centre: Point;
  /** It was fitted to a block, and goes on to fit each that is selected. */
  follows?: boolean;
}

function placed(box: Box): CSSProperties {
  const percent = (share: number): string => `${100 * share}%`;
  return {
    left: percent(box.left),
    top: percent(box.top),
    width: percent(widthOf(box)),
    height: percent(heightOf(box)),
  };
}

/** The page under its blocks' boxes. Drag to pan, drag the selected box or its edges to correct it, and Shift-drag for a new one. */
export function PageViewer({ item, editing }: { item: ItemView; editing: Editing }): VNode {
  const { draft, change } = editing;
  const { page } = item;
  const region = draft.blocks[draft.selected]?.content.region;
  const frame = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<View>({ zoom: 1, centre: { x: 0.5, y: 0 } });
  const dragging = useRef(false);
  const [failed, setFailed] = useState(false);
  const parts = (): [HTMLElement, HTMLElement] => [
    frame.current as HTMLElement,
    frame.current?.firstElementChild as HTMLElement,
  ];

  function pointAt(clientX: number, clientY: number): Point {
    const { left, top, width, height } = parts()[1].getBoundingClientRect();
    return { x: (clientX - left) / width, y: (clientY - top) / height };
  }
  function fit(box: Box): void {
    const { clientWidth, clientHeight } = parts()[0];
    const tall = (heightOf(box) * page.height * clientWidth) / (page.width * clientHeight);
    setView({
      zoom: Math.min(MOST_AUTOMATIC_ZOOM, 0.92 / Math.max(widthOf(box), tall)),
      centre: { x: centreX(box), y: centreY(box) },
      follows: box !== WHOLE_PAGE,
    });
  }
  function zoomBy(factor: number): void {
    const { left, top, width, height } = parts()[0].getBoundingClientRect();
    setView({ zoom: clamp(view.zoom * factor, 0.25, 10), centre: pointAt(left + width / 2, top + height / 2) });
  }
  useLayoutEffect(() => fit(item.region ?? WHOLE_PAGE), []);
  useLayoutEffect(() => {
    const [outer, sheet] = parts();
    outer.scrollTo(
      sheet.offsetLeft + view.centre.x * sheet.clientWidth - outer.clientWidth / 2,
      sheet.offsetTop + view.centre.y * sheet.clientHeight - outer.clientHeight / 2,
    );
  }, [view]);
  useLayoutEffect(() => {
    if (view.follows && region && !item.region && !dragging.current) fit(region);
    else frame.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [draft.selected]);
  const zooms: [key: string, name: string, run: () => void][] = [
    ["-", "Out", () => zoomBy(1 / ZOOM_STEP)],
    ["+", "In", () => zoomBy(ZOOM_STEP)],
    ["f", "Block", () => fit(region ?? WHOLE_PAGE)],
    ["0", "Page", () => fit(WHOLE_PAGE)],
  ];
  useKeys({ ...Object.fromEntries(zooms.map(([key, , run]) => [key, run])), "=": zooms[1][2] });

  function drag(start: PointerEvent, move: (by: Point, event: PointerEvent) => void): void {
    start.preventDefault();
    start.stopPropagation();
    const [from, ended] = [pointAt(start.clientX, start.clientY), new AbortController()];
    dragging.current = true;
    addEventListener(
      "pointerup",
      () => {
        dragging.current = false;
        ended.abort();
      },
      ended,
    );
    addEventListener(
      "pointermove",
      (event) => {
        const to = pointAt(event.clientX, event.clientY);
        move({ x: to.x - from.x, y: to.y - from.y }, event);
      },
      ended,
    );
  }
  function reshape(start: PointerEvent, box: Box, edges: readonly Edge[]): void {
    drag(start, (by) => change(withRegion(draft, shifted(box, edges, by)), `drag ${start.timeStamp}`));
  }
  function panOrDraw(start: PointerEvent): void {
    const { x, y } = pointAt(start.clientX, start.clientY);
    const corner = { left: x, top: y, right: x + SMALLEST, bottom: y + SMALLEST };
    drag(start, (by, { movementX, movementY }) => {
      if (!start.shiftKey) return parts()[0].scrollBy(-movementX, -movementY);
      const box = shifted(corner, [by.x < 0 ? "left" : "right", by.y < 0 ? "top" : "bottom"], by);
      change(
        region || draft.blocks.length === 0 ? adding(draft, box) : withRegion(draft, box),
        `drag ${start.timeStamp}`,
      );
    });
  }
  function wheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(ZOOM_STEP ** -clamp(event.deltaY / 40, -1, 1));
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
  return (
    <section class="viewer" aria-label="Page">
      <div class="frame" ref={frame} onWheel={wheel}>
        <div
          class="sheet"
          style={{ width: `${100 * view.zoom}%`, aspectRatio: `${page.width} / ${page.height}` }}
          onPointerDown={panOrDraw}
        >
          <img src={pictureUrl(page)} alt={page.name} draggable={false} onError={() => setFailed(true)} />
          {item.others.map((box, n) => (
            <div key={`other ${n}`} class="box other" style={placed(box)} />
          ))}
          {errors.map((box, n) => (
            <div key={`error ${n}`} class="box error" style={placed(box)} />
          ))}
          {boxes}
        </div>
      </div>
      {failed && <p class="notice">The page could not be drawn. Reload to try again.</p>}
      <div class="tools">
        {zooms.map(([key, name, run]) => (
          <Action key={key} keys={key.toUpperCase()} run={run}>
            {name}
          </Action>
        ))}
      </div>
    </section>
  );
}
