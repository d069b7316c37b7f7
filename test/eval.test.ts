import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli } from "./support/cli.ts";
import { scratchFolder } from "./support/scratch.ts";
import { describeShared, sharedPath } from "./support/shared.ts";

describeShared("pageloom eval", () => {
  test("prints a summary and pages as JSON", async () => {
    const truth = sharedPath("corpus/dp-bench/markdown");
    const { status, stdout } = await runCli(["eval", truth, "--truth", truth, "--protocol", "dp-bench", "--json"]);
    const { summary, pages } = JSON.parse(stdout);
    expect([status, pages.length]).toEqual([0, 99]);
    expect(summary).toMatchObject({ nid: 1, teds: 1, mhs: 1, overall: 1 });
    expect(pages[0]).toMatchObject({ id: "01030000000001", nid: 1, teds: null });
  });

  test("lists missing pages, exits with 3, and writes a report with the page's picture", async () => {
    const folder = scratchFolder();
    writeFileSync(join(folder, "01030000000001.md"), "1999 such iterations");
    const { status, stdout } = await runCli([
      "eval",
      folder,
      "--truth",
      sharedPath("corpus/dp-bench"),
      "-o",
      join(folder, "scores"),
    ]);
    expect(status).toBe(3);
    expect(stdout).toMatch(/Overall +\d+\.\d\d +\d+\.\d\d to .*scored as empty \(98\):\n {2}01030000000003/s);
    expect(readFileSync(join(folder, "scores/report.html"), "utf8")).toMatch(/data:image\/jpeg.*<del>/s);
    expect(existsSync(join(folder, "scores/pages.csv"))).toBe(true);
  });
});
