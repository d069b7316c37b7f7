// `npm start`: the main job on the samples, or with `npm start -- <inputs…>` on the user's documents.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const inRepository = (path: string): string => fileURLToPath(new URL(`../${path}`, import.meta.url));

const given = process.argv.slice(2);
// So few samples would leave little to train on if some were held out.
const inputs = given.length > 0 ? given : [inRepository("samples"), "--splits", "1,0,0"];
const namesOutput = given.some((argument) => /^(?:-o|--output)/.test(argument));
const output = namesOutput ? [] : ["-o", given.length > 0 ? "pageloom-corpus" : "pageloom-samples"];

const { status } = spawnSync(process.execPath, [inRepository("dist/cli/main.js"), "build", ...inputs, ...output], {
  // npm moves to the package's folder, but the user's paths are relative to where they stand.
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
});
process.exitCode = status ?? 1;
