import { z } from "zod";
import type { Store } from "../../corpus/store.ts";
import { maxBy } from "../../document/collections.ts";
import { PageloomError } from "../../document/errors.ts";
import { type Box, heightOf, toRegion, widthOf } from "../../document/geometry.ts";
import { jsonValue, validated } from "../../document/json-input.ts";
import type { Content, Kind } from "../../document/model.ts";
import { submit } from "./answers.ts";
import { answersTo, type Item, itemById, itemsWhere, QUEUES, type Queue, setCopies, stale } from "./items.ts";
import { saySame } from "./sameness.ts";
import { contentOf, KINDS, sourceOf } from "./source.ts";
import { type ItemView, viewOf } from "./view.ts";

/** The labelling interface that the tasks fit. Label Studio has no field for reading order, so each box has a number. */
export const LABELLING_CONFIG = `<View>
  <Header value="$instruction" size="5"/>
  <RectangleLabels name="kind" toName="page" canRotate="false">
${KINDS.map((kind) => `    <Label value="${kind}"/>`).join("\n")}
  </RectangleLabels>
  <Image name="page" value="$image" zoom="true" zoomControl="true"/>
  <TextArea name="text" toName="page" perRegion="true" editable="true" maxSubmissions="1" rows="6"/>
  <Number name="order" toName="page" perRegion="true" step="0.1"/>
  <Choices name="verdict" toName="page"><Choice value="unreadable"/></Choices>
</View>
`;

/** Stands in the margin for a block that has no box, and is read back as none. */
function placeholder(index: number): Box {
  const top = (index % 50) / 50;
  return toRegion({ left: 0, top, right: 0.02, bottom: top + 0.015 }, { width: 1, height: 1 });
}

/** The open items. A page that is open whole goes once and alone, since an answer to one of its parts would outdate it. */
export function itemsToSend(store: Store): Item[] {
  const pages = Map.groupBy(itemsWhere(store, "open AND purpose != 'correction'"), ({ page }) => page.id);
  return [...pages.values()].flatMap((items) => {
    const first = maxBy(
      items.filter(({ region }) => !region),
      ({ purpose }) => -QUEUES.indexOf(purpose as Queue),
    );
    return first ? [first] : items;
  });
}

/** An item as a task, with its label as the prediction. `image` is the address of its page's picture. */
export function taskOfItem({ id, version, page, region, reasons, blocks }: ItemView, image: string): object {
  const result = blocks.flatMap(({ content }, index) => {
    const box = content.region ?? placeholder(index);
    const place = { x: 100 * box.left, y: 100 * box.top, width: 100 * widthOf(box), height: 100 * heightOf(box) };
    const part = (name: string, type: string, value: object): object => ({
      id: `b${index}`,
      from_name: name,
      to_name: "page",
      type,
      value: { ...place, rotation: 0, ...value },
    });
    return [
      part("kind", "rectanglelabels", { rectanglelabels: [content.kind] }),
      part("text", "textarea", { text: [sourceOf(content)] }),
      part("order", "number", { number: index + 1 }),
    ];
  });
  const doubts = new Set([...reasons, ...blocks.flatMap((block) => block.doubts.map(({ message }) => message))]);
  const instruction = [region ? "Correct the boxed block only" : "Correct the whole page", ...doubts].join(". ");
  return {
    data: { image, instruction, page: page.name, item: id, version },
    predictions: [{ model_version: "pageloom", result }],
  };
}

const resultSchema = z.object({
  id: z.string().optional(),
  from_name: z.string().optional(),
  value: z
    .object({
      x: z.number(),
      y: z.number(),
      width: z.number(),
      height: z.number(),
      rectanglelabels: z.array(z.enum(KINDS)),
      text: z.array(z.string()),
      number: z.number(),
      choices: z.array(z.string()),
    })
    .partial()
    .default({}),
});

type Result = z.output<typeof resultSchema>;

const tasksSchema = z.array(
  z.object({
    data: z.object({ item: z.int(), version: z.string(), page: z.string() }),
    annotations: z
      .array(
        z.object({
          result: z.array(resultSchema),
          was_cancelled: z.boolean().optional(),
          completed_by: z.union([z.number(), z.object({ id: z.number() }).transform(({ id }) => id)]).nullish(),
        }),
      )
      .default([]),
  }),
);

function contentsOf(results: readonly Result[], { blocks }: ItemView): Content[] | null {
  if (results.some(({ value }) => value.choices?.includes("unreadable"))) return null;
  const boxed = results.filter(({ value }) => value.x !== undefined);
  const regions = Array.from(
    Map.groupBy(boxed, ({ id }) => id),
    ([id, parts]) => {
      const value: Result["value"] = Object.assign({}, ...parts.map((part) => part.value));
      const { x = 0, y = 0, width = 0, height = 0, rectanglelabels = [], text = [], number = Infinity } = value;
      const index = Number(/^b(\d+)$/.exec(id ?? "")?.[1]);
      const kind: Kind = rectanglelabels[0] ?? "paragraph";
      const box = toRegion({ left: x, top: y, right: x + width, bottom: y + height }, { width: 100, height: 100 });
      const region = JSON.stringify(box) === JSON.stringify(placeholder(index)) ? undefined : box;
      return { number, content: { ...contentOf(kind, text.join("\n"), blocks[index]?.content), region } };
    },
  );
  return regions.sort((a, b) => a.number - b.number || 0).map(({ content }) => content);
}

export interface Imported {
  saved: number;
  /** Annotations that an earlier import saved. */
  known: number;
  refused: { page: string; reason: string }[];
}

function readTasks(json: string, name: string): z.output<typeof tasksSchema> {
  const refuse = (fault: string): PageloomError =>
    new PageloomError("invalid-data", `${name} is not a Label Studio export of Pageloom's tasks: ${fault}.`, {
      hint: "Export the project in the format called JSON, not JSON-MIN.",
    });
  return validated(jsonValue(json, refuse), tasksSchema, refuse);
}

/** Saves each annotation as a reviewer's answer, under the same checks. Two on one task are a double label. */
export function importTasks(store: Store, json: string, name: string): Imported {
  const imported: Imported = { saved: 0, known: 0, refused: [] };
  for (const { data, annotations } of readTasks(json, name)) {
    const given = annotations.filter(({ was_cancelled }) => !was_cancelled);
    const people = new Set(given.map(({ completed_by }) => completed_by)).size;
    const save = (reviewer: string, results: readonly Result[]): "saved" | "known" => {
      const item = itemById(store, data.item);
      const view = viewOf(store, item);
      if (view.page.name !== data.page) throw stale("The task is from another corpus.");
      const contents = contentsOf(results, view);
      const earlier = answersTo(store, item).find((answer) => answer.reviewer === reviewer);
      if (earlier && saySame(earlier.contents, contents)) return "known";
      if (people > 1) setCopies(store, item.id, 2);
      submit(store, item.id, { reviewer, version: data.version, contents });
      return "saved";
    };
    for (const { result, completed_by } of given) {
      try {
        imported[store.database.transaction(() => save(`Label Studio ${completed_by ?? 0}`, result))]++;
      } catch (error) {
        if (!(error instanceof PageloomError)) throw error;
        imported.refused.push({ page: data.page, reason: error.message });
      }
    }
  }
  return imported;
}
