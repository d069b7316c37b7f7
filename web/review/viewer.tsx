import type { ComponentChildren, CSSProperties, VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PageView } from "../../src/curate/review/view.ts";
import { type Box, centreX, centreY, heightOf, type Point, WHOLE_PAGE, widthOf } from "../../src/document/geometry.ts";
import { clamp } from "../../src/document/numbers.ts";
import { Action } from "../controls.tsx";
import { useKeys } from "../keys.ts";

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

export interface Subject {
  page: PageView;
  picture: string;
  /** The part of the page that is under review, if that is not all of it. */
  scope?: Box | null;
  /** Changes whenever something else is selected. */
  selection: unknown;
  /** Of what is selected. */
  region?: Box;
}

export interface Viewer {
  /** A point of the window as one of the page. */
  pointAt(clientX: number, clientY: number): Point;
  /** Calls `move` with the distance dragged, in page fractions, until the pointer is let go. */
  drag(start: PointerEvent, move: (by: Point, event: PointerEvent) => void): void;
  pan(start: PointerEvent): void;
  /** The page with its zoom buttons, under whatever is `placed` on it. */
  show(children: ComponentChildren, onPointerDown: (event: PointerEvent) => void): VNode;
}

export function placed(box: Box): CSSProperties {
  const percent = (share: number): string => `${100 * share}%`;
  return {
    left: percent(box.left),
    top: percent(box.top),
    width: percent(widthOf(box)),
    height: percent(heightOf(box)),
  };
}

/** A page that can be zoomed and panned, and that keeps what is selected in view. */
export function useViewer({ page, picture, scope, selection, region }: Subject): Viewer {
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
  useLayoutEffect(() => fit(scope ?? WHOLE_PAGE), []);
  useLayoutEffect(() => {
    const [outer, sheet] = parts();
    outer.scrollTo(
      sheet.offsetLeft + view.centre.x * sheet.clientWidth - outer.clientWidth / 2,
      sheet.offsetTop + view.centre.y * sheet.clientHeight - outer.clientHeight / 2,
    );
  }, [view]);
  useLayoutEffect(() => {
    if (view.follows && region && !scope && !dragging.current) fit(region);
    else frame.current?.querySelector(".selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [selection]);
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
  function wheel(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(ZOOM_STEP ** -clamp(event.deltaY / 40, -1, 1));
  }

  return {
    pointAt,
    drag,
    pan: (start) => drag(start, (_, { movementX, movementY }) => parts()[0].scrollBy(-movementX, -movementY)),
    show: (children, onPointerDown) => (
      <section class="viewer" aria-label="Page">
        <div class="frame" ref={frame} onWheel={wheel}>
          <div
            class="sheet"
            style={{ width: `${100 * view.zoom}%`, aspectRatio: `${page.width} / ${page.height}` }}
            onPointerDown={onPointerDown}
          >
            <img src={picture} alt={page.name} draggable={false} onError={() => setFailed(true)} />
            {children}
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
    ),
  };
}
