// What becomes of truncated and damaged copies of ordinary files. It fails if any crashes or hangs the program.
//   npm run build && npx tsx bench/damaged.ts [copies] [seed]
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { FAULTS, fatesOfCopies, soundFiles } from "../test/support/damage.ts";

/** Small PDFs from other writers, with what ours lack: forms, tags, CJK and Type 3 fonts, and each codec for scans. */
const OTHERS = [
  "form-filled",
  "tagged-invoice",
  "zh-lists-and-table",
  "type3-font-no-mapping",
  "text-as-outlines",
  "jpeg2000",
  "scan-linn-jbig2",
  "scan-linn-ccitt",
].map((name) => `../shared/corpus/awkward/${name}.pdf`);

const [count = 1000, seed = 0] = process.argv.slice(2).map(Number);
const files = await soundFiles(["paper", "statement", "slide"]);
for (const path of OTHERS.filter(existsSync)) files[path.slice(path.lastIndexOf("/") + 1)] = readFileSync(path);

const scratch = mkdtempSync(join(tmpdir(), "pageloom-damaged-"));
const fates = await fatesOfCopies(files, { count, seed, scratch });
const byFormat = [...Map.groupBy(fates, ({ name }) => extname(name)), ["all", fates] as const].map(([format, own]) => {
  const outcomes = Map.groupBy(own, ({ codes }) => codes[0] ?? "result");
  return [format, Object.fromEntries(Array.from(outcomes, ([outcome, { length }]) => [outcome, length]))];
});
console.table(Object.fromEntries(byFormat));

const faulty = fates.filter(({ codes }) => codes.some((code) => FAULTS.includes(code)));
const { user, system } = process.cpuUsage();
const [seconds, megabytes] = [(user + system) / 1e6, process.resourceUsage().maxRSS / 1024].map(Math.round);
console.log(`${count} copies of ${Object.keys(files).length} files: ${faulty.length} crashed or hung.`);
console.log(`${seconds} s of CPU, ${megabytes} MB at most.`);
for (const { name, codes } of faulty) console.log(join(scratch, name), codes.join(" "));
if (faulty.length === 0) rmSync(scratch, { recursive: true });
process.exitCode = Math.min(1, faulty.length);
