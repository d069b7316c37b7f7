import type { ComponentChildren, VNode } from "preact";

import { shareText } from "../../src/curate/review/share.ts";
import type { ReviewSummary } from "../../src/curate/review/summary.ts";
import { messageOf, useReply } from "../api.ts";
import { counted } from "../controls.tsx";
import { QUEUE_NAMES } from "../review/review-view.tsx";

interface CardProps {
  title: string;
  head: string[];
  rows: ComponentChildren[][];
  /** Shown when there are no rows. */
  children: ComponentChildren;
}

function Card({ title, head, rows, children }: CardProps): VNode {
  return (
    <section class="card">
      <h2>{title}</h2>
      {rows.length === 0 ? (
        <p class="soft">{children}</p>
      ) : (
        <table class="figures">
          <tr>
            {head.map((name) => (
              <th key={name}>{name}</th>
            ))}
          </tr>
          {rows.map((row, n) => (
            <tr key={n}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </table>
      )}
    </section>
  );
}

export function ProgressView(): VNode {
  const { reply, error } = useReply<ReviewSummary>("/review/summary");
  if (!reply) return <p class="notice">{error && messageOf(error)}</p>;
  const { queue, audit, agreement, reviewers } = reply;
  const queues = queue.map(({ purpose, task, open, done }) => [
    QUEUE_NAMES[purpose],
    task,
    counted(open),
    counted(done),
    <progress key="bar" value={done} max={open + done} />,
  ]);
  const pairs = agreement.map((pair) => [
    pair.reviewers.join(" and "),
    shareText(pair.same),
    pair.similarity.toFixed(3),
  ]);
  return (
    <main class="cards">
      <Card title="Queue" head={["Queue", "Task", "Waiting", "Done", ""]} rows={queues}>
        Nothing is in dispute.
      </Card>
      <Card
        title="Accuracy of auto-accepted labels"
        head={["Sample", "Right"]}
        rows={audit ? [[counted(audit.size), shareText(audit.accuracy)]] : []}
      >
        Draw a random sample with <code>pageloom review &lt;corpus&gt; --audit 200</code>.
      </Card>
      <Card title="Agreement between reviewers" head={["Pair", "Same label", "Similarity"]} rows={pairs}>
        Have some items labelled twice with <code>pageloom review &lt;corpus&gt; --double 0.1</code>.
      </Card>
      <Card
        title="Reviewers"
        head={["Name", "Answers"]}
        rows={reviewers.map(({ name, answers }) => [name, counted(answers)])}
      >
        Nobody has answered yet.
      </Card>
    </main>
  );
}
