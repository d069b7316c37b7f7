// A queue worker that answers every step at once, with what a real worker once gave. Started by throughput.ts.
import { readFileSync } from "node:fs";
import { deserialize } from "node:v8";
import { laneOf, ownEdition } from "../../src/api/queue/routes.ts";
import { Link } from "../../src/run/queue/link.ts";
import { type StepRunner, workOnQueue } from "../../src/run/queue/worker.ts";
import { questionOf } from "./support.ts";

const [url, recording] = process.argv.slice(2);
const answers: Map<string, unknown> = deserialize(readFileSync(recording));
const run: StepRunner = async (step, { input }) => answers.get(questionOf(step, input));
const lanes = await Promise.all((["pages", "tesseract", "ocr"] as const).map((need) => laneOf(need, {})));
const stopped = new AbortController();
process.once("disconnect", () => stopped.abort());
const link = await Link.open(url, await ownEdition());
process.send?.("ready");
await workOnQueue(link, { lanes: new Map(lanes.map(({ name }) => [name, run])), jobs: 8, signal: stopped.signal });
