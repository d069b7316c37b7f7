import { decide, decisionsOn, labelOf } from "../../corpus/labels.ts";
import { pageById, type StoredPage } from "../../corpus/pages.ts";
import { type Decision, type Label, type Ruling, taskOf } from "../../corpus/resolve.ts";
import type { Store } from "../../corpus/store.ts";
import { textOf } from "../../document/blocks.ts";
import { PageloomError } from "../../document/errors.ts";
import { type Box, boxAround, heightOf, widthOf } from "../../document/geometry.ts";
import type { Content } from "../../document/model.ts";
import { invalidity } from "../../verify/validity.ts";
import { queueDisputesOn } from "./disputes.ts";
import { type Answer, answersTo, disturbs, type Item, itemById, stale } from "./items.ts";
import { saySame } from "./sameness.ts";
import { divided, startingContents, versionOf } from "./view.ts";

export interface Submission extends Omit<Answer, "id"> {
  /** Of the item as it was shown. */
  version: string;
}

function faultOf(content: Content): string | undefined {
  const { region } = content;
  if (region && (widthOf(region) <= 0 || heightOf(region) <= 0)) return "Its box has no area.";
  return invalidity([content]) ?? (taskOf(content) && !textOf(content).trim() ? "It is empty." : undefined);
}

/** What a ruling on a region must cover: the box that it replaces, and those that the reviewer drew. */
function reachOf(region: Box, contents: readonly Content[] | null): Box {
  return boxAround([region, ...(contents ?? []).flatMap((content) => content.region ?? [])]);
}

function check(item: Item, label: Label, contents: readonly Content[]): void {
  for (const [index, content] of contents.entries()) {
    const fault = faultOf(content);
    if (!fault) continue;
    throw new PageloomError("invalid-data", `Block ${index + 1} (${content.kind}) cannot be saved. ${fault}`, {
      hint: "Correct it or remove it.",
    });
  }
  const reach = item.region && reachOf(item.region, contents);
  if (reach && divided(item, label).others.some(({ block }) => disturbs(reach, block))) {
    throw new PageloomError("invalid-data", "The box reaches into another block.", {
      hint: "Make it smaller, or correct the whole page.",
    });
  }
}

/** The first answer, unless a second contradicts it: then none, until a third decides. */
export function standingAnswer([first, second, third]: readonly Answer[]): Answer | undefined {
  return third ?? (second && !saySame(first.contents, second.contents) ? undefined : first);
}

function rulingOf({ region }: Item, { reviewer, contents }: Answer): Ruling {
  if (!region) return { source: "person", contents, author: reviewer };
  const reach = reachOf(region, contents);
  // Several blocks that share one box keep it, so that a later ruling on the region finds them.
  const placed = contents?.map((content) => ({ ...content, region: content.region ?? reach })) ?? null;
  return { source: "person", region: reach, contents: placed, author: reviewer };
}

/** Makes the corpus and the queue say what the item's answers now do. */
function settle(store: Store, item: Item, author: string): void {
  const answers = answersTo(store, item);
  const standing = standingAnswer(answers);
  const ruling = standing && rulingOf(item, standing);
  const append = (decision: Decision): number => decide(store, pageById(store, item.page.id) as StoredPage, decision);
  let { decision } = item;
  if (JSON.stringify(ruling) !== JSON.stringify(decisionsOn(store, item.page).get(decision ?? 0))) {
    if (decision) append({ undoes: decision, author });
    decision = ruling && append(ruling);
  }
  store.database.run(
    "UPDATE review_items SET open = ?, decision = ?, holder = NULL WHERE id = ?",
    ...[Number(!standing || answers.length < item.copies), decision ?? null, item.id],
  );
  queueDisputesOn(store, item.page.id);
}

/** Saves a reviewer's label, or refuses it whole. It is committed when this returns. */
export function submit(store: Store, id: number, { reviewer, version, contents }: Submission): void {
  const { database } = store;
  database.transaction(() => {
    const item = itemById(store, id);
    const [label, answers] = [labelOf(store, item.page), answersTo(store, item)];
    if (!item.open) throw stale(`${answers.at(-1)?.reviewer} has answered this item meanwhile.`);
    if (answers.length === 1 && answers[0].reviewer === reviewer)
      throw stale("You have answered this item; its second label must be another reviewer's.");
    const start = startingContents(store, item, label, answers);
    if (version !== versionOf(start, answers)) throw stale("The label has changed since it was shown.");
    if (contents) check(item, label, contents);
    database.run("UPDATE review_items SET start = ? WHERE id = ?", JSON.stringify(start), id);
    database.run(
      "INSERT INTO review_answers (item, reviewer, contents) VALUES (?, ?, ?)",
      ...[id, reviewer, JSON.stringify(contents)],
    );
    settle(store, item, reviewer);
  });
}

/** Takes back a reviewer's latest answer, and gives its item with what they had answered. */
export function undo(store: Store, reviewer: string): { item: number; contents: Answer["contents"] } {
  const { database } = store;
  return database.transaction(() => {
    const latest = database.get<{ id: number; item: number }>(
      "SELECT id, item FROM review_answers WHERE reviewer = ? ORDER BY id DESC LIMIT 1",
      reviewer,
    );
    if (!latest) throw new PageloomError("not-found", "You have no answer to undo.");
    const item = itemById(store, latest.item);
    const last = answersTo(store, item).at(-1) as Answer;
    if (last.id !== latest.id) {
      throw new PageloomError("stale-decision", `${last.reviewer} has labelled your last item since.`, {
        hint: "Open its page from the corpus to correct it.",
      });
    }
    database.run("DELETE FROM review_answers WHERE id = ?", last.id);
    settle(store, item, reviewer);
    return { item: item.id, contents: last.contents };
  });
}
