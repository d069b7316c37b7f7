#!/usr/bin/env node
import { startAheadForPdfs } from "../api/workers.ts";

const args = process.argv.slice(2);
if (args[0] === "parse") startAheadForPdfs();
const { runProgram } = await import("./program.ts");

// A reader that has seen enough, such as `head`, is no failure.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

process.exitCode = await runProgram(args);
