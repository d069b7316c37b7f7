#!/usr/bin/env node
// Stands in for the interpreter, and speaks as runner.py and fit.py do. A model is a folder whose config.json has what
// it answers to everything. Each job, with its records, is appended to the file that JOBS names.
import { appendFileSync, cpSync, existsSync, mkdirSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

const send = (message) => writeSync(1, `${JSON.stringify(message)}\n`);
const configOf = (weights) => JSON.parse(readFileSync(join(weights, "config.json"), "utf8"));

function write(folder, config) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify(config));
}

const verbs = {
  describe: () => ({ gpu: false }),
  save({ weights, adapter = weights, folder }) {
    if (!existsSync(weights)) return { error: "OSError: no such repository" };
    write(folder, configOf(adapter));
    cpSync(process.env.TOKENIZER, join(folder, "tokenizer.json"));
    return {};
  },
  answer({ weights, adapter = weights, questions, temperature }) {
    const { says } = configOf(adapter);
    const usage = { requests: 1, inputTokens: 1, outputTokens: 1 };
    return { answers: questions.map((_, n) => ({ text: temperature && n % 2 ? "" : says, finish: "stop", usage })) };
  },
};

/** Only the checkpoint of step 2 says something like the pages. It dies after the step that DIE_AFTER names. */
function fit(job) {
  const rows = readFileSync(job.data, "utf8").trim().split("\n").map(JSON.parse);
  appendFileSync(process.env.JOBS, `${JSON.stringify({ ...job, rows })}\n`);
  for (let step = Number(job.resume?.split("-").at(-1) ?? 0) + 1; step <= job.steps; step++) {
    send({ step, loss: 1 / step });
    if (job.saveAt.includes(step)) {
      write(join(job.folder, `checkpoint-${step}`), { says: step === 2 ? process.env.SAYS : "" });
      send({ saved: step });
    }
    if (step === Number(process.env.DIE_AFTER)) process.kill(process.pid, "SIGKILL");
  }
  send({ finished: true });
}

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.verb) send(verbs[message.verb](message));
  else fit(message);
}
