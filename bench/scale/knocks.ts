// One local build against one on three workers and a bucket, with a worker killed, Redis restarted empty and the
// coordinator killed along the way.
//   npm run build && npx tsx bench/scale/knocks.ts [pages]
import { deepStrictEqual, equal } from "node:assert/strict";
import { join } from "node:path";
import { runCli } from "../../test/support/cli.ts";
import { exportsOf, knockedBuild } from "../../test/support/knocks.ts";
import { redisServer, s3Server } from "../../test/support/services.ts";
import { slips } from "../../test/support/slips.ts";
import { scratch, withoutModels } from "./support.ts";

const PAGES_EACH = 20;

const [root, pages] = [scratch(), Number(process.argv[2] ?? 2000)];
withoutModels(root);
const [build, redis, s3] = await Promise.all([slips(root, pages / PAGES_EACH, PAGES_EACH), redisServer(), s3Server()]);
const [local, corpus] = [join(root, "local"), join(root, "queued")];
try {
  const [{ knocks }, alone] = await Promise.all([
    knockedBuild({ build, corpus, pages, redis, blobs: `s3://${s3.bucket}/blobs`, env: s3.env }),
    runCli(["build", ...build, "-o", local]),
  ]);
  equal(alone.status, 0, alone.stderr);
  for (const [knock, checked] of Object.entries(knocks))
    console.log(`With ${checked} of ${pages} pages checked, ${knock}.`);
  const [theirs, ours] = [exportsOf(corpus), exportsOf(local)];
  deepStrictEqual(theirs, ours);
  console.log(`All ${Object.keys(ours).length} exported files are the same, byte for byte.`);
} finally {
  await Promise.all([redis.stop(), s3.stop()]);
}
