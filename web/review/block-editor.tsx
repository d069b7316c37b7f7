import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { asKind, contentOf, KINDS, sourceOf } from "../../src/curate/review/source.ts";
import type { Content, Kind } from "../../src/document/model.ts";
import { Choice } from "../controls.tsx";
import { dispatch } from "../keys.ts";
import { Rendered } from "../rendered.tsx";
import { soleTable } from "./candidates.tsx";
import { type Editing, withContent } from "./draft.ts";
import { Grid } from "./grid.tsx";
import { lackedBy } from "./grid-edits.ts";

/** A heading's level is chosen with its kind. */
const CHOICES = KINDS.flatMap((kind): string[] =>
  kind === "heading" ? [1, 2, 3, 4, 5, 6].map((level) => `heading ${level}`) : [kind],
);

export function kindName(content: Content): string {
  return content.kind === "heading" ? `heading ${content.level}` : content.kind;
}

function ofKind(choice: string, content: Content): Content {
  const [kind, level] = choice.split(" ");
  const converted = asKind(kind as Kind, [content]);
  return converted.kind === "heading" ? { ...converted, level: Number(level) } : converted;
}

export function leaveField(): void {
  (document.activeElement as HTMLElement | null)?.blur();
}

/** Passing through other kinds on the way to one must lose nothing, so each is made from the block as it was before. */
export function KindChoice({ editing: { draft, change } }: { editing: Editing }): VNode {
  const { content } = draft.blocks[draft.selected];
  const before = useRef(content);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears its select's events.
    <span
      class="kind"
      onFocusIn={() => {
        before.current = content;
      }}
      onKeyDown={(event) => dispatch(event, { Enter: leaveField })}
    >
      <Choice
        name="Kind"
        value={kindName(content)}
        options={CHOICES.map((choice) => [choice, choice])}
        choose={(choice) => change(withContent(draft, ofKind(choice, before.current)), "kind")}
      />
      <kbd>T</kbd>
    </span>
  );
}

/** The selected block as a grid, or as its source beneath a live rendering. */
export function BlockEditor({ editing: { draft, change, undo } }: { editing: Editing }): VNode {
  const { content, typed, candidates } = draft.blocks[draft.selected];
  if (content.kind === "table" && content.cells.length > 0) {
    const tests = candidates.flatMap(({ contents }) => soleTable(contents) ?? []).map(lackedBy);
    return (
      <Grid
        table={content}
        isDisputed={(cell) => tests.some((lacks) => lacks(cell))}
        undo={undo}
        onChange={(table, gesture) => change(withContent(draft, table), gesture)}
      />
    );
  }
  const source = typed ?? sourceOf(content);
  const type = (text: string): void =>
    change(withContent(draft, contentOf(content.kind, text, content), text), "typing");
  const hasMarkup = content.kind !== "code" && /[$*<`\\]/.test(source);
  return (
    <>
      {content.kind === "formula" && (
        <div class="preview">
          <Rendered contents={[content]} />
        </div>
      )}
      <textarea
        class={`field ${content.kind}`}
        aria-label={content.kind === "formula" ? "LaTeX" : "Text"}
        dir="auto"
        spellcheck={false}
        value={source}
        onInput={({ currentTarget }) => type(currentTarget.value)}
      />
      {hasMarkup && content.kind !== "formula" && (
        <div class="preview">
          <Rendered contents={[content]} />
        </div>
      )}
    </>
  );
}
