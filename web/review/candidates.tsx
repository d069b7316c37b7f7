import type { VNode } from "preact";
import { sourceOf } from "../../src/curate/review/source.ts";
import type { Candidate } from "../../src/curate/review/view.ts";
import type { Content, Table } from "../../src/document/model.ts";
import { rowsOf } from "../../src/document/tables.ts";
import { wordChanges } from "../../src/document/word-changes.ts";
import { Action, classes } from "../controls.tsx";
import { Rendered } from "../rendered.tsx";
import { lackedBy } from "./grid-edits.ts";

export function soleTable(contents: readonly Content[] | null): Table | undefined {
  return contents?.length === 1 && contents[0].kind === "table" ? contents[0] : undefined;
}

const textOf = (contents: readonly Content[]): string => contents.map(sourceOf).join("\n");

/** Few parsers read emphasis, and its marks would bury the differences that matter. */
function unemphasised(contents: readonly Content[]): string {
  return textOf(
    JSON.parse(JSON.stringify(contents, (key, value) => (key === "bold" || key === "italic" ? undefined : value))),
  );
}

function TableChanges({ table, label }: { table: Table; label: Table }): VNode {
  const differs = lackedBy(label);
  const rows = rowsOf(table).map((row, n) => (
    <tr key={n}>
      {row.map((cell) => (
        <td
          key={cell.column}
          rowSpan={cell.rowSpan}
          colSpan={cell.columnSpan}
          class={classes({ header: cell.header, disputed: differs(cell) })}
        >
          <Rendered contents={cell.blocks} />
        </td>
      ))}
    </tr>
  ));
  return (
    <div class="cells">
      <table>{rows}</table>
    </div>
  );
}

/** What picking the candidate would strike out of the label, and what it would add. */
function Changes({ contents, label }: { contents: readonly Content[]; label: readonly Content[] }): VNode {
  const [table, own] = [soleTable(contents), soleTable(label)];
  if (table && own) return <TableChanges table={table} label={own} />;
  const hasFormula = (blocks: readonly Content[]): boolean => blocks.some(({ kind }) => kind === "formula");
  if (table || own || hasFormula(contents) !== hasFormula(label)) return <Rendered contents={contents} />;
  const changes = wordChanges(unemphasised(label), unemphasised(contents));
  return (
    <>
      {hasFormula(contents) && <Rendered contents={contents} />}
      <div class="changes">
        {changes?.map(({ text, added, removed }, n) =>
          added ? <ins key={n}>{text}</ins> : removed ? <del key={n}>{text}</del> : text,
        ) ?? textOf(contents)}
      </div>
    </>
  );
}

interface CandidatesProps {
  candidates: readonly Candidate[];
  /** What they are compared with. */
  label: readonly Content[];
  pick(candidate: Candidate): void;
}

export function Candidates({ candidates, label, pick }: CandidatesProps): VNode {
  const cards = candidates.map((candidate, n) => {
    const { from, contents } = candidate;
    const isSame = contents !== null && textOf(contents) === textOf(label);
    const remark = isSame ? "as above" : contents ? contents.length === 0 && "has nothing here" : "found it unreadable";
    return (
      <li key={n} class={classes({ same: isSame })}>
        <Action keys={String(n + 1)} run={() => pick(candidate)}>
          {from}
        </Action>
        {remark ? <span class="soft"> {remark}</span> : <Changes contents={contents ?? []} label={label} />}
      </li>
    );
  });
  return (
    <ol class="candidates" aria-label="Candidates">
      {cards}
    </ol>
  );
}
