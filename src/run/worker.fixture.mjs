import { serveSteps } from "../../dist/run/serve.js";

let calls = 0;

const steps = {
  count: () => ++calls,
  double: (number) => 2 * number,
  length: async (_, context) => (await context.attachment()).length,
  spin: () => {
    for (;;);
  },
  crash: () => process.exit(9),
};

serveSteps(Object.fromEntries(Object.entries(steps).map(([name, step]) => [name, async () => step])));
