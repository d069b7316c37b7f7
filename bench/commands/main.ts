/**
 * Times every command, the library's call for it and the HTTP and MCP routes, on a small input and a large one.
 *   npm run bench -- [--small 20] [--large 200] [--keep]
 */
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { commands } from "../../src/cli/commands.ts";
import { flagName } from "../../src/cli/flags.ts";
import { timeNode, type Usage } from "../support/usage.ts";
import { type Job, jobsFor, TIMED_ELSEWHERE } from "./jobs.ts";
import { timeRoutes } from "./requests.ts";

const dist = new URL("../../dist/", import.meta.url);
const cli = fileURLToPath(new URL("cli/main.js", dist));

/** Node's arguments for a job, by each way to it. */
const WAYS = {
  command: ({ command, inputs, options }: Job): string[] => [
    cli,
    command,
    ...inputs.flat(),
    ...Object.entries(options).flatMap(([key, value]) => [flagName(key), ...(value === true ? [] : [String(value)])]),
  ],
  library: ({ call, inputs, options }: Job): string[] => [
    "--input-type=module",
    "--eval",
    `const { ${call} } = await import(${JSON.stringify(new URL("api/index.js", dist))});
     const result = await ${call}(...${JSON.stringify([...inputs, options])});
     if (${call === "openCorpus"}) result.status();`,
  ],
};

type Row = Record<string, number | undefined>;

const nameOf = ({ command, variant }: Job): string => (variant ? `${command}, ${variant}` : command);

async function timeJobs(way: keyof typeof WAYS, pages: number, folder: string): Promise<Usage[]> {
  mkdirSync(folder);
  const times: Usage[] = [];
  for (const job of jobsFor(pages)) {
    job.prepare?.(folder);
    times.push(await timeNode(WAYS[way](job), folder));
    console.error(`${way}, ${pages} pages: ${nameOf(job)}`, times.at(-1));
  }
  return times;
}

/** Above 1, a page of the large input takes longer than a page of the small one. */
function growth(small: number, large: number, ratio: number): number {
  return Number((large / small / ratio).toFixed(2));
}

const { values } = parseArgs({
  options: {
    small: { type: "string", default: "20" },
    large: { type: "string", default: "200" },
    keep: { type: "boolean" },
  },
});
const [small, large] = [Number(values.small), Number(values.large)];
const [smallJobs, largeJobs] = [jobsFor(small), jobsFor(large)];

const untimed = Object.keys(commands).filter(
  (name) => !TIMED_ELSEWHERE[name] && !smallJobs.some(({ command }) => command === name),
);
if (untimed.length > 0) throw new Error(`No job times these commands: ${untimed.join(", ")}.`);

process.env.PAGELOOM_MODELS ??= fileURLToPath(new URL("../../.models", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "pageloom-bench-"));
try {
  const commandSmall = await timeJobs("command", small, join(scratch, "command-small"));
  const librarySmall = await timeJobs("library", small, join(scratch, "library-small"));
  const routesSmall = await timeRoutes(cli, join(scratch, "command-small"));
  const commandLarge = await timeJobs("command", large, join(scratch, "command-large"));
  const libraryLarge = await timeJobs("library", large, join(scratch, "library-large"));
  const routesLarge = await timeRoutes(cli, join(scratch, "command-large"));

  const jobRows = largeJobs.map((job, n): [string, Row] => [
    nameOf(job),
    {
      "small, pages": smallJobs[n].pages,
      "small, command s": commandSmall[n].seconds,
      "small, library s": librarySmall[n].seconds,
      "large, pages": job.pages,
      "large, command s": commandLarge[n].seconds,
      "large, library s": libraryLarge[n].seconds,
      "peak MB": commandLarge[n].megabytes,
      growth:
        job.pages && growth(commandSmall[n].seconds, commandLarge[n].seconds, job.pages / (smallJobs[n].pages ?? 1)),
    },
  ]);
  const routeRows = Object.entries(routesLarge).map(([name, seconds]): [string, Row] => [
    name,
    { "small, s": routesSmall[name], "large, s": seconds, growth: growth(routesSmall[name], seconds, large / small) },
  ]);
  console.table(Object.fromEntries(jobRows));
  console.log("Timed elsewhere:", TIMED_ELSEWHERE);
  console.table(Object.fromEntries(routeRows));
} finally {
  if (values.keep) console.log(`The files are in ${scratch}.`);
  else rmSync(scratch, { recursive: true, force: true });
}
