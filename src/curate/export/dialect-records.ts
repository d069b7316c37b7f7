import { childrenOf } from "../../document/blocks.ts";
import { type Box, heightOf, toRegion, widthOf } from "../../document/geometry.ts";
import type { Content, Figure } from "../../document/model.ts";
import { withRegions } from "../../parse/layout/contents.ts";
import { cropSkill, type Dialect, type Skill } from "../../parse/served/dialect.ts";
import { masksFor, withCodes } from "../../parse/served/table-pictures.ts";
import { frameOf, type PageSize, sizeOf } from "../../parse/served/view.ts";
import { asSeen, type TrainingRecord } from "./records.ts";

function skillFor({ task, contents }: TrainingRecord, dialect: Dialect): Skill | undefined {
  const { figure } = dialect.skills;
  if (task === "figure") return figure?.chartsOnly && (contents[0] as Figure).type !== "chart" ? undefined : figure;
  if (task === "page" || task === "layout") return dialect.skills[task];
  return cropSkill(dialect, task === "region" ? "text" : task);
}

function unemphasised(content: Content): Content {
  return JSON.parse(JSON.stringify(content, (key, value) => (key === "bold" || key === "italic" ? undefined : value)));
}

/** A region of the page in fractions of `frame`. */
function relativeTo(frame: Box, { left, top, right, bottom }: Box): Box {
  const moved = {
    left: left - frame.left,
    top: top - frame.top,
    right: right - frame.left,
    bottom: bottom - frame.top,
  };
  return toRegion(moved, { width: widthOf(frame), height: heightOf(frame) });
}

function worded(record: TrainingRecord, skill: Skill, dialect: Dialect, plain: boolean): TrainingRecord {
  const { task, region, page } = record;
  const size: PageSize = { width: page.width, height: page.height, unit: page.format === "pdf" ? "pt" : "px" };
  const seen = record.contents.map((content) => asSeen(plain ? unemphasised(content) : content, task));
  const pictures =
    task === "table" && dialect.masksTablePictures
      ? childrenOf(seen[0]).filter((block) => block.kind === "figure")
      : [];
  const shot = { view: skill.view, region, masks: masksFor(pictures) };
  const frame = frameOf(size, shot);
  const contents = seen.map((content) => withRegions(withCodes(content, shot.masks), (box) => relativeTo(frame, box)));
  const answer = skill.write(contents, sizeOf(size, shot));
  return {
    ...record,
    shot,
    wording: { prompt: skill.prompt, answer, system: dialect.system, textFirst: dialect.textFirst },
  };
}

/**
 * One page's records as a family of models is asked and answers, without those that it is never asked. Where its
 * answer for a page has boxes, that is made from the layout record, so only boxes that were agreed on are taught.
 */
export function inDialect(records: readonly TrainingRecord[], dialect: Dialect, plain: boolean): TrainingRecord[] {
  const layout = records.find(({ task }) => task === "layout");
  return records.flatMap((record) => {
    const skill = skillFor(record, dialect);
    if (!skill) return [];
    if (record.task !== "page" || !skill.boxed) return worded(record, skill, dialect, plain);
    return layout ? worded({ ...record, contents: layout.contents }, skill, dialect, plain) : [];
  });
}
