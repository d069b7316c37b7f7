import { useState } from "preact/hooks";

export interface History<Draft> {
  draft: Draft;
  /** Successive changes with the same `gesture`, such as typing in one block, are undone together. */
  change(draft: Draft, gesture?: string): void;
  /** Undefined when there is no change to take back. */
  undo?: () => void;
  /** Forgets the copy that would outlive a reload. */
  discard(): void;
}

interface Drafting<Draft> {
  /** Names what is drafted, in the version that is shown. */
  key: string;
  start(): Draft;
  /** Whether to take up a draft from before a reload. */
  restores: boolean;
  /** Whether two drafts differ in more than what is selected. */
  differ(a: Draft, b: Draft): boolean;
}

interface State<Draft> {
  draft: Draft;
  past: Draft[];
  gesture?: string;
}

/** A draft with its history. It is kept for the life of the tab, so that a reload loses no typing. */
export function useHistory<Draft>({ key, start, restores, differ }: Drafting<Draft>): History<Draft> {
  const [{ draft, past, gesture: last }, setState] = useState((): State<Draft> => {
    const kept: Draft | null = restores ? JSON.parse(sessionStorage.getItem(key) ?? "null") : null;
    return kept ? { draft: kept, past: [start()] } : { draft: start(), past: [] };
  });
  function keep(state: State<Draft>): void {
    setState(state);
    if (differ(state.draft, draft)) sessionStorage.setItem(key, JSON.stringify(state.draft));
  }
  return {
    draft,
    change(next, gesture) {
      const isStep = differ(next, draft) && (!gesture || gesture !== last);
      keep({ draft: next, past: isStep ? [...past, draft] : past, gesture });
    },
    undo: past.length > 0 ? () => keep({ draft: past[past.length - 1], past: past.slice(0, -1) }) : undefined,
    discard: () => sessionStorage.removeItem(key),
  };
}
