import { setFlagsFromString } from "node:v8";

/**
 * Node 20 has no quick optimising compiler, and on a job of a few hundred pages its thorough one costs nearly as much
 * CPU time as the job itself, over again in each thread. These settings make it wait for code that is really hot.
 * Later versions have other flags and less need. They affect the whole process, so only the command sets them.
 */
const FLAGS = [
  "--interrupt-budget=250000",
  "--wasm-tiering-budget=10000000",
  "--max-inlined-bytecode-size=150",
  "--max-inlined-bytecode-size-cumulative=150",
  "--no-turbo-inline-array-builtins",
  "--no-turbo-loop-peeling",
  // A page's words outlive a collection or two, from which V8 wrongly concludes that they should be born old.
  "--no-allocation-site-pretenuring",
].join(" ");

/** Shorter jobs gain nothing, and longer ones repay the compiler's full effort. */
const PAGES = { fewest: 30, most: 3000 };

let settled = false;

/** Call it once the workers have started: a thread that starts after a flag has changed is slower to do so. */
export function spareTheCompiler(pages: number): void {
  if (settled) return;
  settled = true;
  const suits = process.versions.node.startsWith("20.") && pages >= PAGES.fewest && pages <= PAGES.most;
  if (suits) setFlagsFromString(FLAGS);
}
