import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { Row } from "../../curate/export/records.ts";
import { mean } from "../../document/numbers.ts";
import { BATCH } from "../../io/python/local-chat.ts";
import { answersTo, type Sampling } from "../../io/python/runner.ts";
import type { DialectName } from "../../parse/served/settings.ts";
import { inParallel, type Rewarder } from "../../train/reward-server.ts";
import type { Session } from "../corpus/session.ts";

/** A line of exported JSONL, with the path of its picture. */
export type ExportedRow = Row & { picture: string };

export async function rowsIn(file: string): Promise<ExportedRow[]> {
  const rows: ExportedRow[] = [];
  for await (const line of createInterface({ input: createReadStream(file) })) {
    const row = JSON.parse(line);
    rows.push({ ...row, picture: join(dirname(file), row.images[0]) });
  }
  return rows;
}

export function rewarderOf({ light, job }: Session): Rewarder {
  return inParallel(light.size, (rollouts) => light.run("rewardsOf", rollouts, job));
}

/** How some weights are asked, and the syntax of their answers where it is not Pageloom's own. */
export type Examination = Sampling & { dialect?: DialectName };

/** The reward of the weights' answer to each row, asked as one batch. */
export async function rewardsFor(
  session: Session,
  rows: readonly ExportedRow[],
  { dialect, ...sampling }: Examination,
): Promise<number[]> {
  const questions = rows.map(async (row) => ({
    turns: row.messages.slice(0, -1),
    picture: await readFile(row.picture),
  }));
  const answers = await answersTo(await Promise.all(questions), sampling, session);
  return rewarderOf(session)(
    rows.map(({ task, messages }, at) => {
      return { task, dialect, truth: messages[messages.length - 1].content, prediction: answers[at].text };
    }),
  );
}

export async function meanReward(
  session: Session,
  task: string,
  rows: readonly ExportedRow[],
  examination: Examination,
): Promise<number> {
  const rewards: number[] = [];
  for (const own of Map.groupBy(rows, (row) => row.task).values()) {
    while (own.length > 0) {
      rewards.push(...(await rewardsFor(session, own.splice(0, BATCH), examination)));
      session.onProgress?.({ task, done: rewards.length, total: rows.length, unit: "records" });
    }
  }
  return mean(rewards);
}
