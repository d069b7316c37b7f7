import type { VNode } from "preact";
import { type InvalidLink, linksOf, threadsOf, type WovenElement } from "../../src/corpus/woven-page.ts";
import type { WovenView } from "../../src/curate/review/woven.ts";
import { colourOf, INVALID_COLOUR, LOOSE_COLOUR } from "../../src/curate/weave/colours.ts";
import { type Box, boxAround, centreX, centreY, scaled } from "../../src/document/geometry.ts";
import { classes } from "../controls.tsx";
import { placed, useViewer } from "../review/viewer.tsx";
import { linked, type WovenEditing } from "./draft.ts";

export interface GraphProps {
  view: WovenView;
  editing: WovenEditing;
  /** As the draft has them. */
  elements: WovenElement[];
  invalid: InvalidLink[];
}

/** The page under its elements, each thread in a colour with arrows along it. Shift-click links the selected element to another. */
export function Graph({ view: { page }, editing: { draft, change }, elements, invalid }: GraphProps): VNode {
  const pair = draft.pairs.find(({ id }) => id === draft.selected);
  const answered = pair?.regions.length ? boxAround(pair.regions) : undefined;
  const { pan, show } = useViewer({
    page,
    picture: `/review/woven/${page.id}/picture?of=${page.document.slice(0, 16)}`,
    selection: draft.selected,
    region: answered ?? elements.find(({ id }) => id === draft.selected)?.region,
  });
  const threads = threadsOf({ elements, threads: draft.threads });
  const colours = new Map(draft.threads.flatMap((ids, n) => ids.map((id) => [id, colourOf(n)])));
  function arrow(from: Box, to: Box, colour: string, key: string): VNode {
    const [start, end] = [from, to].map((box) => scaled(box, page.width, page.height));
    const path = `M${centreX(start)} ${centreY(start)}L${centreX(end)} ${centreY(end)}`;
    return <path key={key} d={path} stroke={colour} class={classes({ refused: colour === INVALID_COLOUR })} />;
  }
  function choose(event: PointerEvent, id: string): void {
    const from = draft.linking ?? (event.shiftKey ? draft.selected : undefined);
    change(from ? linked(draft, from, id) : { ...draft, selected: id });
  }
  const boxes = elements.map(({ id, region, kind }) => (
    <div
      key={id}
      title={kind}
      data-element={id}
      class={classes({ box: true, element: true, selected: id === draft.selected, linking: id === draft.linking })}
      style={{ ...placed(region), color: colours.get(id) ?? LOOSE_COLOUR }}
      onPointerDown={(event) => choose(event, id)}
    />
  ));
  const links = (
    <svg class="links" viewBox={`0 0 ${page.width} ${page.height}`} aria-hidden="true">
      <marker
        id="head"
        viewBox="0 -4 9 8"
        refX="8"
        markerWidth={page.width / 90}
        markerHeight={page.width / 90}
        markerUnits="userSpaceOnUse"
        orient="auto"
      >
        <polygon points="0,-4 9,0 0,4" fill="context-stroke" />
      </marker>
      {threads.flatMap((thread, n) =>
        linksOf(thread).map(([from, to]) => arrow(from.region, to.region, colourOf(n), from.id)),
      )}
      {invalid.map(({ from, to }, n) => arrow(from, to, INVALID_COLOUR, String(n)))}
    </svg>
  );
  const words = pair?.regions.map((region, n) => <div key={n} class="box answer" style={placed(region)} />);
  return show(
    [boxes, links, words, answered && <div key="answer" class="box selected" style={placed(answered)} />],
    pan,
  );
}
