import { sum } from "../../document/numbers.ts";
import type { Link } from "./link.ts";
import type { Lane } from "./protocol.ts";
import type { Member } from "./roster.ts";

/** Something that keeps the work from going on, with its remedy. */
export interface Holdup {
  message: string;
  hint: string;
}

const WORKERS_SHOWN = 3;

function takersOf({ edition }: Link, lane: Lane, members: readonly Member[]): Member[] {
  return members.filter((member) => member.edition === edition && member.lanes.includes(lane.name));
}

export function outage({ address }: Link): Holdup {
  return { message: `The queue at ${address} does not answer.`, hint: "Start Redis again; it need not keep its data." };
}

/** If no worker takes a lane, that, with what those who are there have instead. */
export function wantOfWorkers(link: Link, lane: Lane, members: readonly Member[]): Holdup | undefined {
  if (takersOf(link, lane, members).length > 0) return undefined;
  const others = members
    .slice(0, WORKERS_SHOWN)
    .map(({ name, edition, lanes }) =>
      edition === link.edition ? `${name} takes only ${lanes.join(", ")}.` : `${name} runs Pageloom ${edition}.`,
    );
  return {
    message: [`No worker takes ${lane.name} for Pageloom ${link.edition}.`, ...others].join(" "),
    hint: `Start one with the same release and models: pageloom worker --queue ${link.address} --roles ${lane.role}`,
  };
}

/** How many of a lane's steps its workers can run at once. */
export function capacityOf(link: Link, lane: Lane, members: readonly Member[]): number {
  return sum(takersOf(link, lane, members).map(({ jobs }) => jobs));
}
