import { KEY_PREFIX, type Link } from "./link.ts";

const ROSTER = `${KEY_PREFIX}:workers`;

/** A worker that has not reported for this many seconds is gone. */
const SILENCE = 15;

/** What a worker says of itself. */
export interface Member {
  name: string;
  edition: string;
  /** How many steps it runs at once. */
  jobs: number;
  lanes: string[];
}

/** Redis's clock is the one that all machines share. */
async function now({ redis }: Link): Promise<number> {
  return Number((await redis.time())[0]);
}

export async function report(link: Link, member: Member): Promise<void> {
  await link.redis.hset(ROSTER, member.name, JSON.stringify({ ...member, seen: await now(link) }));
  await link.redis.expire(ROSTER, SILENCE);
}

export async function leave({ redis }: Link, { name }: Member): Promise<void> {
  await redis.hdel(ROSTER, name);
}

export async function membersOf(link: Link): Promise<Member[]> {
  const [time, entries] = await Promise.all([now(link), link.redis.hvals(ROSTER)]);
  const members = entries.map((entry): Member & { seen: number } => JSON.parse(entry));
  const gone = members.filter(({ seen }) => time - seen > SILENCE);
  await Promise.all(gone.map((member) => leave(link, member)));
  return members.filter((member) => !gone.includes(member));
}
