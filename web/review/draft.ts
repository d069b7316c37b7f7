import { asKind } from "../../src/curate/review/source.ts";
import type { BlockView, Candidate, ItemView } from "../../src/curate/review/view.ts";
import { type Box, boxAround } from "../../src/document/geometry.ts";
import type { Content, Prose } from "../../src/document/model.ts";
import { clamp } from "../../src/document/numbers.ts";
import { type History, useHistory } from "../history.ts";

export interface DraftBlock extends BlockView {
  /** What the reviewer typed, which `content` was read from. */
  typed?: string;
  edited?: boolean;
}

/** A label as the reviewer has it so far. */
export interface Draft {
  blocks: DraftBlock[];
  selected: number;
}

export function plain(content: Content): DraftBlock {
  return { content, doubts: [], candidates: [], edited: true };
}

export function selecting(draft: Draft, index: number): Draft {
  return { ...draft, selected: clamp(index, 0, Math.max(0, draft.blocks.length - 1)) };
}

/** With `count` blocks from the selected one on replaced by others. */
export function replacing({ blocks, selected }: Draft, count: number, others: DraftBlock[]): Draft {
  return selecting({ blocks: blocks.toSpliced(selected, count, ...others), selected }, selected);
}

export function withContent(draft: Draft, content: Content, typed?: string): Draft {
  return replacing(draft, 1, [{ ...draft.blocks[draft.selected], content, typed, edited: true }]);
}

export function withRegion(draft: Draft, region: Box): Draft {
  const { content, typed } = draft.blocks[draft.selected];
  return withContent(draft, { ...content, region }, typed);
}

/** With a candidate in place of the selected block, in its box. Text in several pieces becomes one block of its kind. */
export function picking(draft: Draft, { contents }: Candidate): Draft {
  const { content } = draft.blocks[draft.selected];
  if (!contents?.length) return replacing(draft, 1, []);
  const isProse = (block: Content): boolean => "spans" in block;
  if (isProse(content) && contents.every(isProse)) {
    const { spans } = asKind("paragraph", contents) as Prose;
    return withContent(draft, { ...(content as Prose), spans });
  }
  if (contents.length > 1) return replacing(draft, 1, contents.map(plain));
  return withContent(draft, { ...contents[0], region: content.region });
}

export function moving({ blocks, selected }: Draft, step: number): Draft {
  const to = clamp(selected + step, 0, blocks.length - 1);
  return { blocks: blocks.toSpliced(selected, 1).toSpliced(to, 0, blocks[selected]), selected: to };
}

export function joiningNext(draft: Draft): Draft {
  const pair = draft.blocks.slice(draft.selected, draft.selected + 2).map(({ content }) => content);
  if (pair.length < 2 || pair.some(({ kind }) => kind === "table")) return draft;
  const regions = pair.flatMap(({ region }) => region ?? []);
  return replacing(draft, 2, [plain({ ...asKind(pair[0].kind, pair), region: regions[0] && boxAround(regions) })]);
}

/** With an empty paragraph after the selected block. */
export function adding(draft: Draft, region: Box): Draft {
  const at = Math.min(draft.selected + 1, draft.blocks.length);
  return { blocks: draft.blocks.toSpliced(at, 0, plain({ kind: "paragraph", spans: [], region })), selected: at };
}

export function nextDoubt(draft: Draft): Draft {
  const doubted = [...draft.blocks.keys()].filter((n) => draft.blocks[n].doubts.length > 0);
  return selecting(draft, doubted.find((n) => n > draft.selected) ?? doubted[0] ?? draft.selected);
}

export type Editing = History<Draft>;

/** The draft of an item. */
export function useDraft(item: ItemView, resumed: Content[] | null | undefined): Editing {
  const fresh = (): Draft => nextDoubt({ blocks: item.blocks, selected: -1 });
  function resume(contents: Content[]): Draft {
    const shown = new Map(item.blocks.map((block) => [JSON.stringify(block.content.region), block]));
    const blocks = contents.map((content) => ({
      ...plain(content),
      ...shown.get(JSON.stringify(content.region)),
      content,
      edited: false,
    }));
    return selecting({ blocks, selected: 0 }, fresh().selected);
  }
  return useHistory({
    key: `draft ${item.page.document} ${item.id} ${item.version}`,
    start: () => (resumed ? resume(resumed) : fresh()),
    restores: !resumed,
    differ: (a, b) => a.blocks !== b.blocks,
  });
}
