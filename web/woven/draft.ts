import { type ElementKind, isLoose, type WovenElement } from "../../src/corpus/woven-page.ts";
import type { PairView, WovenView } from "../../src/curate/review/woven.ts";
import { clamp } from "../../src/document/numbers.ts";
import { type History, useHistory } from "../history.ts";

interface Marks {
  kind: ElementKind;
  continues: boolean;
}

/** A woven page as the reviewer has it so far. */
export interface WovenDraft {
  threads: string[][];
  marks: Record<string, Marks>;
  pairs: PairView[];
  /** The id of an element or of a pair. */
  selected: string;
  /** The element from which a link is being made. */
  linking?: string;
}

export type WovenEditing = History<WovenDraft>;

export function useWovenDraft({ page, version, elements, threads, pairs }: WovenView): WovenEditing {
  const marksOf = ({ id, kind, continues }: WovenElement): [string, Marks] => [
    id,
    { kind, continues: continues ?? false },
  ];
  return useHistory({
    key: `woven ${page.id} ${version}`,
    start: (): WovenDraft => ({
      threads,
      marks: Object.fromEntries(elements.map(marksOf)),
      pairs,
      selected: elements[0]?.id ?? "",
    }),
    restores: true,
    differ: (a, b) => a.threads !== b.threads || a.marks !== b.marks || a.pairs !== b.pairs,
  });
}

/** The page's elements as the draft marks them. */
export function markedElements({ elements }: WovenView, { marks }: WovenDraft): WovenElement[] {
  return elements.map((element) => ({
    ...element,
    kind: marks[element.id].kind,
    continues: marks[element.id].continues || undefined,
  }));
}

function marking(draft: WovenDraft, id: string, marks: Partial<Marks>): WovenDraft {
  return { ...draft, marks: { ...draft.marks, [id]: { ...draft.marks[id], ...marks } } };
}

const withThreads = (draft: WovenDraft, threads: string[][]): WovenDraft => ({
  ...draft,
  threads: threads.filter(({ length }) => length > 0),
});

function threadOf({ threads }: WovenDraft, id: string): string[] {
  return threads.find((thread) => thread.includes(id)) ?? [];
}

/** Selects the element or pair that is `step` further down the lists. */
export function stepping(draft: WovenDraft, step: number): WovenDraft {
  const loose = Object.keys(draft.marks).filter((id) => isLoose(draft.marks[id]));
  const ids = [...draft.threads.flat(), ...loose];
  const from = ids.indexOf(draft.selected);
  return { ...draft, selected: ids[clamp(from < 0 ? 0 : from + step, 0, ids.length - 1)] ?? draft.selected };
}

/** With a thread cut in two before an element. */
export function cutBefore(draft: WovenDraft, id: string): WovenDraft {
  const parts = draft.threads.flatMap((thread) => {
    const at = thread.indexOf(id);
    return at > 0 ? [thread.slice(0, at), thread.slice(at)] : [thread];
  });
  return withThreads(draft, parts);
}

/** With the selected element taken out of its thread, which closes up, into one of its own. */
export function detached(draft: WovenDraft): WovenDraft {
  const { selected, threads } = draft;
  const own = threadOf(draft, selected);
  if (own.length < 2) return draft;
  const parts = [own.filter((id) => id !== selected), [selected]];
  return withThreads(draft, threads.toSpliced(threads.indexOf(own), 1, ...parts));
}

/** Furniture and advertisements leave their thread, and whatever ceases to be one gets a thread. */
export function withKind(draft: WovenDraft, id: string, kind: ElementKind): WovenDraft {
  const others = draft.threads.map((thread) => thread.filter((each) => each !== id));
  const threads = isLoose({ kind }) ? others : isLoose(draft.marks[id]) ? [...others, [id]] : draft.threads;
  return withThreads(marking(draft, id, { kind }), threads);
}

/** With `to`, and what follows it, read directly after `from`. What followed `from` becomes a thread of its own. */
export function linked(draft: WovenDraft, from: string, to: string): WovenDraft {
  const done = { ...draft, linking: undefined, selected: to };
  if (from === to || !draft.marks[from] || !draft.marks[to]) return done;
  const threaded = [from, to].reduce<WovenDraft>(
    (each, id) => (isLoose(each.marks[id]) ? withKind(each, id, "body") : each),
    done,
  );
  const own = threadOf(threaded, from);
  // A link back up a thread would close a circle, so the thread is also cut before `from`.
  const isBack = own.includes(to) && own.indexOf(to) < own.indexOf(from);
  const cut = [to, own[own.indexOf(from) + 1], ...(isBack ? [from] : [])].reduce(cutBefore, threaded);
  const [head, tail] = [threadOf(cut, from), threadOf(cut, to)];
  return withThreads(
    cut,
    cut.threads.map((thread) => (thread === head ? [...head, ...tail] : thread === tail ? [] : thread)),
  );
}

/** With the selected element read earlier or later in its thread. */
export function moved(draft: WovenDraft, step: number): WovenDraft {
  const own = threadOf(draft, draft.selected);
  const at = own.indexOf(draft.selected);
  if (own[at + step] === undefined || at < 0) return draft;
  const changed = own.toSpliced(at, 1).toSpliced(at + step, 0, draft.selected);
  return withThreads(draft, draft.threads.with(draft.threads.indexOf(own), changed));
}

export function togglingContinues(draft: WovenDraft): WovenDraft {
  return marking(draft, draft.selected, { continues: !draft.marks[draft.selected].continues });
}

export function withPair(draft: WovenDraft, id: string, change: Partial<PairView>): WovenDraft {
  return { ...draft, selected: id, pairs: draft.pairs.map((pair) => (pair.id === id ? { ...pair, ...change } : pair)) };
}
