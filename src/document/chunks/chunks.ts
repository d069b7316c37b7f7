import { childrenOf, isFurniture, textOf } from "../blocks.ts";
import { type JoinedBlock, joinedBlocks } from "../continuation.ts";
import { PageloomError } from "../errors.ts";
import type { Box } from "../geometry.ts";
import { type MarkdownOptions, toMarkdown } from "../markdown/write.ts";
import type { Block, Content, Document, Heading } from "../model.ts";
import { paragraphEnd, splitContent } from "./split.ts";

export interface ChunkOptions extends MarkdownOptions {
  /** The most characters in a chunk, its overlap included. Only a single formula or link can be longer. */
  size?: number;
  /** The most characters of prose repeated from the end of the last chunk in the same section. A tenth of `size` by default. */
  overlap?: number;
}

export interface Chunk {
  /** Made from the document's name, the headings and the text, so an edit elsewhere in the document leaves it alone. */
  id: string;
  /** Markdown. */
  text: string;
  /** The headings that the chunk stands under, from the outermost. */
  headings: string[];
  pages: number[];
  /** The blocks that the text comes from. */
  boxes: { page: number; region: Box }[];
}

const DEFAULT_CHUNK_SIZE = 2000;
const SEPARATOR = "\n\n";

type Write = (content: Content) => string;

interface Piece {
  content: Content;
  text: string;
  /** The stored blocks that its text is in. */
  parts: Block[];
}

interface Section {
  headings: string[];
  blocks: JoinedBlock[];
}

/** A document cut for retrieval. No chunk crosses a heading, and each part of a split table repeats its header. */
export function toChunks(document: Document, options: ChunkOptions = {}): Chunk[] {
  const { size = DEFAULT_CHUNK_SIZE, overlap = Math.floor(size / 10) } = options;
  if (!(size >= 1 && overlap >= 0 && overlap <= size / 2)) {
    throw new PageloomError("usage", `Chunks of ${size} characters cannot overlap by ${overlap}.`, {
      hint: "Keep the overlap between 0 and half the size.",
    });
  }
  const pageOf = new Map(document.pages.flatMap((page) => page.blocks.map(({ id }) => [id, page.number])));
  const blocks = joinedBlocks(document).filter((block) => options.furniture === "keep" || !isFurniture(block));
  const repeats = new Map<string, number>();
  return sectionsOf(blocks).flatMap(({ headings, blocks }) =>
    cut(blocks, size, overlap, (content) => toMarkdown([content], options).trimEnd()).map((pieces): Chunk => {
      const text = pieces.map((piece) => piece.text).join(SEPARATOR);
      const hash = fingerprint([document.name, ...headings, text].join("\0"));
      const earlier = repeats.get(hash) ?? 0;
      repeats.set(hash, earlier + 1);
      const parts = [...new Set(pieces.flatMap((piece) => piece.parts))].map(({ id, region }) => ({
        page: pageOf.get(id) ?? 0,
        region,
      }));
      return {
        id: earlier === 0 ? hash : `${hash}-${earlier + 1}`,
        text,
        headings,
        pages: [...new Set(parts.map(({ page }) => page))].sort((a, b) => a - b),
        boxes: parts.flatMap(({ page, region }) => (region ? [{ page, region }] : [])),
      };
    }),
  );
}

/** Finds the stored blocks that a piece of a block is in. Some rows of a table over many pages are on few of them. */
function partFinder({ parts }: JoinedBlock): (piece: Content) => Block[] {
  const homes = new Map(parts.flatMap((part) => childrenOf(part).map((child) => [child, part])));
  return (piece) => {
    const shown = piece.kind === "table" ? piece.cells.filter((cell) => !cell.header) : [];
    const own = new Set(shown.flatMap((cell) => cell.blocks.flatMap((child) => homes.get(child) ?? [])));
    return own.size > 0 ? [...own] : parts;
  };
}

/** A heading that has nothing under it but a deeper heading shares that one's section. */
function sectionsOf(blocks: readonly JoinedBlock[]): Section[] {
  const sections: Section[] = [{ headings: [], blocks: [] }];
  let path: Heading[] = [];
  for (const block of blocks) {
    if (block.kind === "heading") {
      const previous = sections[sections.length - 1].blocks.at(-1);
      path = [...path.filter(({ level }) => level < block.level), block];
      const leading = previous?.kind === "heading" && previous.level < block.level ? sections.pop()?.blocks : [];
      sections.push({ headings: path.map(textOf), blocks: leading ?? [] });
    }
    sections[sections.length - 1].blocks.push(block);
  }
  return sections;
}

/** A section's blocks as pieces that each fit a chunk, with room left for what leads into them. */
function piecesOf(blocks: readonly JoinedBlock[], size: number, overlap: number, write: Write): Piece[] {
  let headingLength = 0;
  return blocks.flatMap((block) => {
    const text = write(block);
    const lead = Math.max(headingLength, "spans" in block && text.length > size ? overlap : 0);
    const limit = size - Math.min(size / 2, lead);
    headingLength = block.kind === "heading" ? headingLength + text.length + SEPARATOR.length : 0;
    if (text.length <= limit) return [{ content: block, parts: block.parts, text }];
    const partsOf = partFinder(block);
    const pieces = splitContent(block, (content) => write(content).length <= limit);
    return pieces.map((content) => ({ content, parts: partsOf(content), text: write(content) }));
  });
}

function cut(blocks: readonly JoinedBlock[], size: number, overlap: number, write: Write): Piece[][] {
  const chunks: Piece[][] = [];
  let room = 0;
  for (const piece of piecesOf(blocks, size, overlap, write).filter(({ text }) => text)) {
    if (SEPARATOR.length + piece.text.length > room) {
      const before = chunks.at(-1)?.at(-1);
      const repeated = before && tailOf(before, Math.min(overlap, size - piece.text.length) - SEPARATOR.length, write);
      chunks.push(repeated ? [repeated] : []);
      room = repeated ? size - repeated.text.length : size + SEPARATOR.length;
    }
    chunks[chunks.length - 1].push(piece);
    room -= SEPARATOR.length + piece.text.length;
  }
  return chunks;
}

/** The end of a paragraph in at most `length` characters: whole sentences if there are any that fit, or else words. */
function tailOf(piece: Piece, length: number, write: Write): Piece | undefined {
  if (piece.content.kind !== "paragraph" || length <= 0) return undefined;
  const content = paragraphEnd(piece.content, (part) => write(part).length <= length);
  return content && { ...piece, content, text: write(content) };
}

/** Sixty-four bits from two multiplicative hashes, since the document model may not use Node's own. */
function fingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let n = 0; n < text.length; n++) {
    a = Math.imul(a ^ text.charCodeAt(n), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ text.charCodeAt(n), 0x85ebca6b);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}
