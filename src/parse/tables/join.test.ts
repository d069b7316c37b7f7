import { describe, expect, it } from "vitest";
import { joinedBlocks } from "../../document/continuation.ts";
import type { Page } from "../../document/model.ts";
import { assemble } from "../assemble.ts";
import { pageWith, type Text } from "../layout/sheet.fixture.ts";
import { lattice, rowsAt, sketchOf } from "./grid.fixture.ts";

const XS = [100, 220, 400];

function pageOfRows(number: number, top: number, rows: string[], others: Text[] = []): Page {
  const ys = Array.from({ length: rows.length + 1 }, (_, n) => top - 12 + 16 * n);
  return pageWith([...others, ...rowsAt(XS, top, rows)], { rules: lattice([95, 215, 395, 480], ys) }, number);
}

const FIRST = ["Item|Purpose|Cost", "Hotel|Two nights|120", "Travel|Return fare to the|3960"];

function joined(rest: string[], { top = 660, above = [] as Text[] } = {}): string[][] {
  const document = assemble([pageOfRows(1, top, FIRST), pageOfRows(2, 120, rest, above)]);
  return joinedBlocks(document).flatMap((block) => (block.kind === "table" ? [sketchOf(block)] : []));
}

describe("a table over a page break", () => {
  it("drops the repeated header", () => {
    expect(joined([FIRST[0], "Meals|Lunch|30", "Taxi|Airport|45"])).toEqual([
      [...FIRST, "Meals|Lunch|30", "Taxi|Airport|45"],
    ]);
  });

  it("mends a split cell", () => {
    const rest = ["|head office|", "Meals|Lunch|30", "Taxi|Airport|45"];
    expect(joined(rest)[0].slice(2, 4)).toEqual(["Travel|Return fare to the head office|3960", "Meals|Lunch|30"]);
  });

  it("never fuses two rows with figures", () => {
    const rest = ["|parking|704", "Meals|Lunch|30", "Taxi|Airport|45"];
    expect(joined(rest)).toEqual([[...FIRST, ...rest]]);
  });

  it("is not joined to a table with another header, one with its own caption, or one after a half-empty page", () => {
    const rows = ["Meals|Lunch|30", "Taxi|Airport|45"];
    expect(joined(["Name|Team|Age", "Wren|Blue|30", "Rook|Red|41"])).toHaveLength(2);
    expect(joined(rows, { above: [{ text: "Table 2. Other costs", x: 100, y: 98 }] })).toHaveLength(2);
    expect(joined(rows, { top: 200 })).toHaveLength(2);
  });

  it("is joined under a caption that says so", () => {
    const above = [{ text: "Table 1 (continued)", x: 100, y: 98 }];
    expect(joined(["Meals|Lunch|30", "Taxi|Airport|45"], { top: 200, above })).toHaveLength(1);
  });
});
