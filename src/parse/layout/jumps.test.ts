import { expect, test } from "vitest";
import { isJumpLine, jumpOf } from "./jumps.ts";

test.each([
  ["Continued on Page A18", { direction: "to", page: "A18" }],
  ["(Continued on page 9, column 3)", { direction: "to", page: "9" }],
  ["Please turn to page B-4", { direction: "to", page: "B4" }],
  ["See BUDGET on A4", { direction: "to", page: "A4", keyword: "BUDGET" }],
  ["[See Budget, A6]", { direction: "to", page: "A6", keyword: "BUDGET" }],
  ["[Budget, from A1]", { direction: "from", page: "A1", keyword: "BUDGET" }],
  ["continued on next page", { direction: "to" }],
  ["Continued from Page A1", { direction: "from", page: "A1" }],
  ["BUDGET From Page 1", { direction: "from", page: "1", keyword: "BUDGET" }],
  ["（下转第４版）", { direction: "to", page: "4" }],
  ["(下轉第十二版)", { direction: "to", page: "12" }],
  ["（上接第二十页）", { direction: "from", page: "20" }],
])("%s is a jump line", (text, jump) => {
  expect(jumpOf(text)).toEqual({ ...jump, isWhole: true });
  expect(isJumpLine(text)).toBe(true);
});

test("a jump is found at the ends of a paragraph, and not in its course", () => {
  const both = "（上接第一版）工程旨在提升流通设施和市场管理水平。（下转第三版）";
  expect(jumpOf(both, "from")).toEqual({ direction: "from", page: "1", isWhole: false });
  expect(jumpOf(both, "to")).toEqual({ direction: "to", page: "3", isWhole: false });
  expect(isJumpLine(both)).toBe(false);
  expect(jumpOf("The strike continued on 12 sites across the county.")).toBeUndefined();
});
