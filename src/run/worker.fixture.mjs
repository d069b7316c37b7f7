import { PageloomError } from "../../dist/document/errors.js";
import { serveSteps } from "../../dist/run/serve.js";

let calls = 0;

const steps = {
  count: () => ++calls,
  double: (number) => 2 * number,
  echo: (value) => value,
  refuse: (page) => {
    throw new PageloomError("corrupt-file", `Page ${page} is torn.`, { hint: "Scan it again." });
  },
  length: async (_, context) => (await context.attachment()).length,
  spin: () => {
    for (;;);
  },
  crash: () => process.exit(9),
};

serveSteps(Object.fromEntries(Object.entries(steps).map(([name, step]) => [name, async () => step])));
