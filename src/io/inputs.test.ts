import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { put } from "../../test/support/pages.ts";
import { scratchFolder } from "../../test/support/scratch.ts";
import { listInputs } from "./inputs.ts";

test("a file is listed once, whether it is reached plainly, by a link or through a linked folder", async () => {
  const root = scratchFolder();
  for (const name of ["b.pdf", "B/c.PNG", "notes.txt", ".hidden.pdf"]) put(root, `docs/${name}`, "");
  symlinkSync(join(root, "docs/b.pdf"), join(root, "docs/z.pdf"));
  symlinkSync(join(root, "docs"), join(root, "linked"));
  const { inputs, failed } = await listInputs([join(root, "linked"), join(root, "docs/b.pdf")]);
  expect([inputs.map(({ stem }) => stem), failed]).toEqual([["B/c", "b"], []]);
});

test.runIf(process.platform === "linux")("a name that is not in UTF-8 fails with its remedy", async () => {
  const root = scratchFolder();
  writeFileSync(Buffer.from(`${root}/caf\xe9.pdf`, "latin1"), "");
  const { inputs, failed } = await listInputs([root]);
  expect([inputs, failed[0].problem.message]).toEqual([[], "The name is not in UTF-8."]);
});
