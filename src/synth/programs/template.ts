import { type DefaultTreeAdapterTypes as Dom, parse } from "parse5";
import { PageloomError } from "../../document/errors.ts";
import { type Fragment, Html, html } from "../../document/html/template.ts";
import { TABLE_FEATURES } from "../specification.ts";
import type { Author, Program } from "./author.ts";
import { chart, picture } from "./figures.ts";
import { columns, displayFormula, inline, list, maths, story, times } from "./markup.ts";
import { body, prose } from "./prose.ts";
import { dataTable } from "./tables.ts";
import { A4, capacityOf, themeOf } from "./themes.ts";

const TAGS = new Set(
  `article aside b blockquote br caption cite code col colgroup div em figcaption figure footer h1 h2 h3 h4 h5 h6 header
  hr i img li main ol p pre section small span strong sub sup table tbody td tfoot th thead tr u ul`.split(/\s+/),
);
const VOID_TAGS = new Set(["br", "col", "hr", "img"]);
const ATTRIBUTES = new Set([
  "class",
  "id",
  "style",
  "colspan",
  "rowspan",
  "span",
  "width",
  "height",
  "src",
  "data-kind",
]);
/** They say nothing about the page. */
const IGNORED_TAGS = new Set(["meta", "title"]);
const PHRASES = "sentence term caption person organisation place address date code money".split(" ");
const SIDE_RANGE = [200, 4000];
const MAX_DEPTH = 64;

const SLOTS: Record<string, (author: Author) => Fragment> = {
  ...Object.fromEntries(PHRASES.map((rule) => [rule, ({ writer }: Author) => writer.say(`{${rule}}`)])),
  title: ({ writer }) => writer.heading("{title}"),
  heading: ({ writer }) => writer.heading(),
  number: ({ writer }) => writer.say("{1-999}"),
  paragraph: ({ writer, random }) => inline(writer.paragraph(random.integer(2, 5))),
  maths: ({ writer }) => maths(writer.latex("inline")),
  formula: ({ writer }) => displayFormula(writer.latex("display")),
  list: ({ writer, random }) =>
    list(
      times(random.integer(3, 5), () => writer.say("{point}")),
      () => "•",
    ),
  table: (author) => dataTable(author, { rows: author.random.integer(3, 7), columns: 4 }),
  chart: (author) => chart(author, 320, 190),
  picture: (author) => picture(author, "width:100%;aspect-ratio:3/2"),
};

/** Draws a part of a template anew for each document. */
type Filler = (author: Author) => Fragment;

/**
 * A program from a user's HTML, in which `{{slots}}` are filled with content. Only plain document markup is
 * accepted. `name` is for messages.
 */
export function templateProgram(source: string, name: string): Program {
  const refuse = (what: string, hint: string): never => {
    throw new PageloomError("invalid-data", `${name}: ${what}`, { hint });
  };
  const styles: string[] = [];
  const used = new Set<string>();

  function textFiller(text: string): Filler {
    const parts = text.split(/\{\{\s*(\w+)\s*\}\}/).map((part, index): Filler => {
      if (index % 2 === 0) return () => part;
      const slot = part.toLowerCase();
      used.add(slot);
      if (slot === "text") return () => columnsOfText;
      return Object.hasOwn(SLOTS, slot)
        ? SLOTS[slot]
        : refuse(`there is no slot {{${part}}}.`, `The slots are: text, ${Object.keys(SLOTS).join(", ")}.`);
    });
    return (author) => parts.map((part) => part(author));
  }

  function fillerOf(node: Dom.ChildNode, depth: number): Filler {
    if (node.nodeName === "#text") return textFiller((node as Dom.TextNode).value);
    if (!("tagName" in node) || IGNORED_TAGS.has(node.tagName)) return () => false;
    const { tagName, attrs, childNodes } = node;
    if (tagName === "style") {
      styles.push(childNodes.map((child) => (child as Dom.TextNode).value).join(""));
      return () => false;
    }
    if (depth > MAX_DEPTH) refuse(`elements are nested more than ${MAX_DEPTH} deep.`, "Flatten the markup.");
    if (!TAGS.has(tagName))
      refuse(`a template cannot hold <${tagName}>.`, `It can hold <style> and: ${[...TAGS].join(", ")}.`);
    if (tagName === "img" && !attributeOf(node, "src")?.startsWith("data:image/")) {
      refuse("a template cannot load an image from a file or the network.", "Use {{picture}}, or a data: address.");
    }
    const attributes = attrs
      .filter((attribute) => ATTRIBUTES.has(attribute.name))
      .map((attribute) => html` ${attribute.name}="${attribute.value}"`);
    const children = childNodes.map((child) => fillerOf(child, depth + 1));
    return (author) => {
      const inside = children.map((child) => child(author));
      const marked =
        tagName === "li" ? html`<span class="marker">${markerFor(node)}</span><div>${inside}</div>` : inside;
      return html`<${tagName}${attributes}>${marked}${!VOID_TAGS.has(tagName) && html`</${tagName}>`}`;
    };
  }

  const root = parse(source).childNodes.find((node) => node.nodeName === "html") as Dom.Element;
  const sections = root.childNodes.filter((node) => "tagName" in node);
  const fillers = sections.flatMap(({ childNodes }) => childNodes).map((node) => fillerOf(node, 0));
  const [width, height] = (["width", "height"] as const).map((side) => {
    const length = Number(attributeOf(sections[sections.length - 1], `data-${side}`) ?? A4[side]);
    if (Number.isInteger(length) && length >= SIDE_RANGE[0] && length <= SIDE_RANGE[1]) return length;
    return refuse(
      `data-${side} must be a whole number from ${SIDE_RANGE.join(" to ")}.`,
      "It counts CSS pixels, 96 to the inch.",
    );
  });
  // Scoped to its own page, since many are printed together. Raw text, as parsed, cannot hold the closing tag.
  const style = new Html(
    `<style>@scope { ${styles.join("\n").replace(/(?<![\w.#-])(?:html|body)(?![\w-])/g, ":scope")} }</style>`,
  );
  return {
    topics: ["business", "science", "civic", "life"],
    features: [
      ...(used.has("table") ? TABLE_FEATURES : []),
      ...(used.has("chart") ? ["chart" as const] : []),
      ...(used.has("formula") || used.has("maths") ? ["maths" as const] : []),
    ],
    columns: [1],
    draft(author) {
      const theme = themeOf(author, 13.5);
      const characters = used.has("text") ? capacityOf(author, theme, width * height) : 0;
      const text = prose(author, { characters, width, sentences: [2, 6], mix: { heading: 0.15 } });
      return {
        width,
        height,
        theme,
        pages: [body([style, story("text", text, "closed"), fillers.map((filler) => filler(author))])],
      };
    },
  };
}

/** Running text fills the element that it stands in, and goes on in the next one. */
const columnsOfText = html`<div style="display:flex;flex:1;height:100%">${columns("text", 1)}</div>`;

function attributeOf({ attrs }: Dom.Element, name: string): string | undefined {
  return attrs.find((attribute) => attribute.name === name)?.value;
}

/** The browser's own markers are not in the DOM, so they are written out. */
function markerFor(item: Dom.Element): string {
  const siblings = item.parentNode?.childNodes.filter(({ nodeName }) => nodeName === "li") ?? [];
  return item.parentNode?.nodeName === "ol" ? `${siblings.indexOf(item) + 1}.` : "•";
}
