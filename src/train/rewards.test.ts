import { dirname } from "node:path";
import { expect, test, vi } from "vitest";
import { runProgram } from "../io/program.ts";
import { trainerFile } from "../io/python/environment.ts";
import { withRewardServer } from "./reward-server.ts";
import { type Rollout, rewardsOf } from "./rewards.ts";

const box = (right: number) => `<|box_start|>100 100 ${right} 200<|box_end|><|ref_start|>text<|ref_end|><|rotate_up|>`;

test.each<[Rollout["task"], string, string]>([
  ["table", "<fcel>a<fcel>b<nl><fcel>1<fcel>2<nl>", "<fcel>a<fcel>b<nl><fcel>1<fcel>7<nl>"],
  ["formula", "\\[x^2 + y\\]", "\\[x^3 + y\\]"],
  ["region", "Net of -1.5", "Net of 1.5"],
  ["layout", box(900), box(700)],
])("a %s in MinerU's syntax earns 1 when right, less when wrong, and 0 for nothing", (task, truth, wrong) => {
  const [right, less, none] = rewardsOf(
    [truth, wrong, ""].map((prediction) => ({ task, truth, prediction, dialect: "mineru" })),
  );
  expect([right, less > 0.4 && less < 1, none]).toEqual([1, true, 0]);
});

test("the Python plug-in gets our rewards over HTTP, and nobody without the token does", async () => {
  const program = `import sys; sys.path.insert(0, sys.argv[1]); from pageloom_rewards import rewards
print(rewards(["region"] * 300, ["abcd"] * 300, ["abcd", "abxy"] * 150)[-2:])`;
  await withRewardServer(
    async (rollouts) => rewardsOf(rollouts),
    async (variables) => {
      for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
      const command = ["python3", "-B", "-c", program, dirname(trainerFile("fit.py"))];
      expect(await runProgram(command, { title: "Python", timeout: 200 })).toBe("[1, 0.5]\n");
      expect((await fetch(`${variables.PAGELOOM_URL}/rewards`, { method: "POST" })).status).toBe(401);
    },
  ).finally(vi.unstubAllEnvs);
});
