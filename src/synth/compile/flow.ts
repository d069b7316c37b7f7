/**
 * Pagination, run in the browser: each story is poured into its frames, and a paragraph, list or long table that
 * crosses a frame's end is split there. These functions are sent as source, so they use no imports or constants.
 */

interface Frame {
  element: HTMLElement;
  /** Where a box ends in the direction that lines advance: downwards, or leftwards in vertical setting. */
  endOf(box: DOMRect): number;
  limit: number;
  /** Unique in its document. It names the cut at the frame's end. */
  name: string;
}

function pourStories(): void {
  for (const story of document.querySelectorAll<HTMLTemplateElement>("template[data-story]")) {
    const frames = story.closest(".document")?.querySelectorAll<HTMLElement>(`[data-frame="${story.dataset.story}"]`);
    let waiting = Array.from(story.content.children) as HTMLElement[];
    for (const [index, frame] of frames?.entries() ?? [])
      waiting = fill(frameOf(frame, `${story.dataset.story}-${index}`), waiting);
    const last = frames?.[frames.length - 1]?.lastElementChild;
    if (story.dataset.ending === "closed" && last?.matches("p[data-cut]")) endAtSentence(last as HTMLElement);
    story.remove();
  }
  settleHyphens();
}

/** Soft hyphens would be printed into the text layer. Those at a break become marked hyphens, and the rest go. */
function settleHyphens(): void {
  const range = document.createRange();
  const texts = Array.from(document.querySelectorAll("p"))
    .flatMap((paragraph) => (paragraph.textContent.includes("\u00ad") ? leavesOf(paragraph) : []))
    .filter((leaf) => leaf instanceof Text);
  // Every break is found before anything changes, so that the page is laid out only once more.
  const breaks = texts.map((text) =>
    Array.from(text.data.matchAll(/\u00ad/g), ({ index }) => index).filter((index) => {
      range.setStart(text, index);
      range.setEnd(text, index + 1);
      return range.getBoundingClientRect().width > 1;
    }),
  );
  for (const [n, text] of texts.entries()) {
    const parts = [0, ...breaks[n]].flatMap((start, part) => {
      const letters = text.data.slice(start, breaks[n][part]).replaceAll("\u00ad", "");
      const hyphen = Object.assign(document.createElement("span"), { className: "hyphen", textContent: "-" });
      return part === 0 ? [letters] : [hyphen, letters];
    });
    text.replaceWith(...parts);
  }
}

function frameOf(element: HTMLElement, name: string): Frame {
  const vertical = getComputedStyle(element).writingMode !== "horizontal-tb";
  const endOf = (box: DOMRect): number => (vertical ? -box.left : box.bottom);
  return { element, name, endOf, limit: endOf(element.getBoundingClientRect()) + 0.5 };
}

function overflows(element: Element, frame: Frame): boolean {
  return frame.endOf(element.getBoundingClientRect()) > frame.limit;
}

/** Returns the blocks that are left. An exhibit that does not fit waits for the next frame, and the text runs on. */
function fill(frame: Frame, blocks: HTMLElement[]): HTMLElement[] {
  const shaped = frame.element.childElementCount > 0;
  const held: HTMLElement[] = [];
  for (const [index, block] of blocks.entries()) {
    const floats = block.matches("figure:not([data-breaks]), aside, blockquote, pre");
    frame.element.append(block);
    if (!narrowedToFit(block)) block.remove();
    else if (floats && (shaped || overflows(block, frame))) held.push(frame.element.removeChild(block));
    else if (overflows(block, frame) && (!block.matches("p") || firstOverflow(block, frame))) {
      const rest = split(block, frame);
      const carried = rest ? [rest] : takeBackWithHeadings(block);
      return [...carried, ...held, ...blocks.slice(index + 1)];
    }
  }
  return held;
}

function takeBackWithHeadings(block: HTMLElement): HTMLElement[] {
  const before = block.previousElementSibling as HTMLElement | null;
  block.remove();
  return before?.matches("h1, h2, h3, h4") ? [...takeBackWithHeadings(before), block] : [block];
}

/** Sets a block that is too wide in smaller type, and says whether it then fits at a size that can be read. */
function narrowedToFit(block: HTMLElement): boolean {
  const smallestShare = 0.72;
  if (!block.matches(".formula, :has(table, .tex)") || block.scrollWidth <= block.clientWidth + 1) return true;
  const share = (0.97 * block.clientWidth) / block.scrollWidth;
  if (share < smallestShare || block.matches("p")) return false;
  block.style.fontSize = `${share * Number.parseFloat(getComputedStyle(block).fontSize)}px`;
  return block.scrollWidth <= block.clientWidth + 1;
}

/** Leaves what fits of a block in place and returns the rest; nothing if the block must move whole. */
function split(block: HTMLElement, frame: Frame): HTMLElement | undefined {
  if (block.matches("p")) return splitParagraph(block, frame);
  if (block.matches("ul")) {
    const first = Array.from(block.children).findIndex((item) => overflows(item, frame));
    return first > 0 ? continuation(block, Array.from(block.children).slice(first), frame) : undefined;
  }
  const table = block.matches("[data-breaks]") && block.querySelector("table");
  const rest = table && splitTable(table, frame);
  if (!rest) return undefined;
  const figure = block.cloneNode() as HTMLElement;
  figure.append(rest, ...block.querySelectorAll(":scope > table ~ *"));
  return figure;
}

function continuation(block: HTMLElement, contents: Node[], frame: Frame): HTMLElement {
  const rest = block.cloneNode() as HTMLElement;
  rest.append(...contents);
  block.dataset.cut = frame.name;
  rest.dataset.continues = block.dataset.cut;
  return rest;
}

/** Breaks between rows that no cell spans, and repeats the head. */
function splitTable(table: HTMLTableElement, frame: Frame): HTMLElement | undefined {
  const rows = Array.from(table.tBodies[0].rows);
  let [breakAt, spannedUntil] = [0, 0];
  for (const [index, row] of rows.entries()) {
    if (index >= spannedUntil) breakAt = index;
    if (overflows(row, { ...frame, limit: frame.limit - 2 })) break;
    spannedUntil = Math.max(spannedUntil, ...Array.from(row.cells, (cell) => index + cell.rowSpan));
  }
  if (breakAt < 2) return undefined;
  const body = document.createElement("tbody");
  body.append(...rows.slice(breakAt));
  return continuation(table, table.tHead ? [table.tHead.cloneNode(true), body] : [body], frame);
}

function splitParagraph(paragraph: HTMLElement, frame: Frame): HTMLElement | undefined {
  const rest = firstOverflow(paragraph, frame);
  if (!rest) return undefined;
  const kept = rest.cloneRange();
  kept.setStart(paragraph, 0);
  rest.setEnd(paragraph, paragraph.childNodes.length);
  if (!kept.toString().trim() || !rest.toString().trim()) return undefined;
  return continuation(paragraph, [rest.extractContents()], frame);
}

/** The place where the first line that does not fit begins, or where its first word does if that is hyphenated. */
function firstOverflow(paragraph: HTMLElement, frame: Frame): Range | undefined {
  const range = document.createRange();
  const isBeyond = (node: Node, offset: number): boolean => {
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return Array.from(range.getClientRects()).some((box) => frame.endOf(box) > frame.limit);
  };
  for (const leaf of leavesOf(paragraph)) {
    range.selectNode(leaf);
    if (frame.endOf(range.getBoundingClientRect()) <= frame.limit) continue;
    if (leaf instanceof Text) {
      let [low, high] = [0, leaf.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (isBeyond(leaf, middle)) high = middle;
        else low = middle + 1;
      }
      range.setStart(leaf, leaf.data.slice(0, low).search(/[A-Za-z\u00ad-]*$/));
    }
    range.collapse(true);
    return range;
  }
  return undefined;
}

function leavesOf(node: Node): Node[] {
  return node instanceof Element && !node.matches(".tex") ? Array.from(node.childNodes).flatMap(leavesOf) : [node];
}

/** Drops the unfinished sentence at the end of a paragraph, or the paragraph if that is all it has. */
function endAtSentence(paragraph: HTMLElement): void {
  delete paragraph.dataset.cut;
  for (const leaf of leavesOf(paragraph).reverse()) {
    const finished = leaf instanceof Text && /^.*(?:[。？！][”」]?|[a-z)%]{2}[.?!]”?(?=\s|$))/s.exec(leaf.data);
    if (finished) {
      leaf.data = finished[0];
      return;
    }
    (leaf as ChildNode).remove();
  }
  takeBackWithHeadings(paragraph);
}

export const POUR_STORIES = [
  pourStories,
  settleHyphens,
  frameOf,
  overflows,
  fill,
  takeBackWithHeadings,
  narrowedToFit,
  split,
  continuation,
  splitTable,
  splitParagraph,
  firstOverflow,
  leavesOf,
  endAtSentence,
] as const;
