import type { Reason } from "../../corpus/verdict.ts";
import type { Formula, Table } from "../../document/model.ts";
import { cdm } from "../../score/metrics/cdm.ts";
import { editDistance } from "../../score/metrics/ned.ts";
import { invalidity } from "../../verify/validity.ts";
import { hasOddAmount } from "./amounts.ts";
import { type Fault, faultsBetween, isNoise, isSerious, sharedFaults, sizeOf, totalSizeOf } from "./faults.ts";
import { isMisreading } from "./misreadings.ts";
import { type Panel, rereadingOf } from "./panel.ts";
import { significantText } from "./significant.ts";
import { hasWrongTotal } from "./totals.ts";
import { areIndependent, type Element, isAside, isExact, LEGIBLE, sourcesOf, type Witness } from "./witness.ts";

/** The share of an element's letters that may lack a second witness. A text layer's letters are rarely the wrong ones. */
const LETTER_TOLERANCE = { exact: 0.03, read: 0.01 };

const LEAST_CDM = 0.98;

const areRecognisers = (sources: readonly string[]): boolean =>
  sources.every((source) => source === "pp-ocr" || source === "tesseract");

function tolerates(element: Element, faults: readonly Fault[]): boolean {
  const { length } = element.text;
  const allowed = isExact(element)
    ? Math.max(length > 3 ? 1 : 0, LETTER_TOLERANCE.exact * length)
    : LETTER_TOLERANCE.read * length;
  return !faults.some(isSerious) && totalSizeOf(faults) <= allowed;
}

/** Whether two cells hold the same words, perhaps misread. The words themselves are checked apart from the grid. */
function sameCell(a: string, b: string): boolean {
  return editDistance(a, b) <= Math.max(a.length === b.length ? 1 : 0, 0.2 * Math.max(a.length, b.length));
}

function sameGrid(a: Table, b: Table): boolean {
  if (a.rows !== b.rows || a.columns !== b.columns || a.cells.length !== b.cells.length) return false;
  return a.cells.every((cell, n) => {
    const other = b.cells[n];
    const sameSpans = cell.rowSpan === other.rowSpan && cell.columnSpan === other.columnSpan;
    return sameSpans && sameCell(significantText(cell.blocks), significantText(other.blocks));
  });
}

function sameFormula(a: Formula, b: Formula): boolean {
  const numbers = (formula: Formula): string =>
    significantText([{ kind: "formula", latex: formula.latex }]).replace(/\p{L}/gu, "");
  return numbers(a) === numbers(b) && cdm(a.latex, b.latex, { strict: true }) >= LEAST_CDM;
}

function sameStructure({ block }: Element, { block: other }: Element): boolean {
  if (block.kind === "table") return other.kind === "table" && sameGrid(block, other);
  return block.kind === "formula" && other.kind === "formula" && sameFormula(block, other);
}

/** Whether a witness, by itself, reads an element as it stands. */
export function readsAlike(element: Element, witness: Witness): boolean {
  if (element.witness === witness) return true;
  const place = element.places.get(witness);
  if (!place) return false;
  const { kind } = element.block;
  if (kind === "formula") return place.within.some((other) => sameStructure(element, other));
  if (kind === "table" && !place.within.some((other) => sameStructure(element, other))) return false;
  return tolerates(element, place.faults);
}

/** What one witness says of an element's text. */
interface Testimony {
  sources: string[];
  faults: Fault[];
}

/** Those of the independent voters. Where Tesseract has looked again, that stands for all that it said before. */
function testimonyOn(element: Element, voters: readonly Witness[], panel: Panel): Testimony[] {
  const heard = voters
    .flatMap((voter) => element.places.get(voter) ?? [])
    .map(({ within, faults }) => ({ sources: sourcesOf(within, "text"), faults }));
  const again = rereadingOf(element.block, panel.rereadings);
  const latest = again
    ? [
        { sources: ["tesseract"], faults: faultsBetween(element.text, again.text) },
        ...heard.filter(({ sources }) => !sources.includes("tesseract")),
      ]
    : heard;
  const own = sourcesOf([element], "text");
  return latest.filter(({ sources }) => areIndependent(own, sources));
}

/**
 * Many parsers leave out footnotes and the like on purpose. Where all the other voters are silent on an element, and so
 * contradict nothing, a trusted text layer may bear it out.
 */
function readersOf(element: Element, { voters, evidence, complete }: Panel): Witness[] {
  const alone = complete && !voters.some((voter) => element.places.has(voter));
  return alone && element.places.get(evidence)?.within.every((other) => isExact(other) && !isAside(other.block))
    ? [evidence]
    : voters;
}

/** Every spot of the text needs one independent witness, though not the same one throughout. */
function textObjection(element: Element, panel: Panel): Reason | undefined {
  const testimony = testimonyOn(element, readersOf(element, panel), panel);
  if (testimony.length === 0) return "one-witness";
  const readings = testimony.map(({ faults }) => faults).filter((faults) => !isNoise(faults, element.text));
  if (readings.length === 0) return "text";
  const unconfirmed = sharedFaults(readings, element.text);
  const recognised = isExact(element) && testimony.every(({ sources }) => areRecognisers(sources));
  if (tolerates(element, recognised ? unconfirmed.filter((fault) => !isMisreading(element, fault)) : unconfirmed))
    return undefined;
  return reasonFor(unconfirmed);
}

function reasonFor(faults: readonly Fault[]): Reason {
  return faults.some((fault) => fault.numeric && sizeOf(fault) < 8) ? "digits" : "text";
}

function structureIsConfirmed(element: Element, channel: "table" | "formula", { voters, grids }: Panel): boolean {
  const others = [
    ...voters.flatMap((voter) => element.places.get(voter)?.within ?? []),
    ...grids.flatMap((grid) => grid.elements),
  ];
  const sources = sourcesOf([element], channel);
  return others.some((other) => areIndependent(sources, sourcesOf([other], channel)) && sameStructure(element, other));
}

function seemsMisread(element: Element): boolean {
  const { block } = element;
  if (block.kind !== "table" || !areRecognisers(sourcesOf([element], "text"))) return false;
  return hasOddAmount(block) || hasWrongTotal(block);
}

/** Parsers that cannot read a table still agree on its words, which as paragraphs would be a wrong label. */
function flattensTable({ block, places }: Element, { evidence }: Panel): boolean {
  return (
    block.kind !== "table" && (places.get(evidence)?.within.some((other) => other.block.kind === "table") ?? false)
  );
}

/** A trusted text layer gives no vote unless it is an expert, but no label may contradict it. */
function contradictsTextLayer(element: Element, { evidence }: Panel): boolean {
  const place = element.places.get(evidence);
  if (!place?.within.every(isExact) || element.block.kind === "formula") return false;
  const reordered = element.block.kind === "table" && sameCharacters(element.text, place.faults);
  return place.faults.some(isSerious) && !reordered;
}

/** Parsers may agree on what the page does not show, such as hidden text that they all extracted. */
function isNotOnPage({ witness, places, block }: Element, { evidence }: Panel): boolean {
  if (witness === evidence || places.has(evidence) || block.kind === "formula" || block.kind === "table") return false;
  const fromPixels = !evidence.elements.some(isExact);
  return !block.region && !(fromPixels && evidence.elements.some((other) => other.block.confidence < LEGIBLE));
}

/** Whether the faults only move characters about, as another reading of a table's multi-line cells does. */
function sameCharacters(text: string, faults: readonly Fault[]): boolean {
  const sorted = (pieces: string[]): string => [...pieces.join("")].sort().join("");
  return sorted(faults.map(({ start, end }) => text.slice(start, end))) === sorted(faults.map(({ theirs }) => theirs));
}

/** Why an element cannot be a label; undefined if it can. */
export function objectionTo(element: Element, panel: Panel): Reason | undefined {
  const { kind } = element.block;
  const onText = kind === "formula" ? undefined : textObjection(element, panel);
  if (onText) return onText;
  if (seemsMisread(element)) return "digits";
  if ((kind === "table" || kind === "formula") && !structureIsConfirmed(element, kind, panel)) return kind;
  if (flattensTable(element, panel)) return "table";
  if (contradictsTextLayer(element, panel)) return "unaccounted";
  if (isNotOnPage(element, panel)) return "unsupported";
  if (invalidity([element.block])) return "invalid";
  return panel.unanimous && !panel.voters.every((voter) => readsAlike(element, voter)) ? "two-against-one" : undefined;
}

/** Whether two other readers make the same small correction to an element, so that a version with it is the better. */
export function isOutvoted(element: Element, { voters, evidence }: Panel): boolean {
  if (isExact(element)) return false;
  const readers = new Set(evidence.elements.every(isExact) ? [...voters, evidence] : voters);
  const corrections = [...readers]
    .flatMap((reader) => element.places.get(reader)?.faults ?? [])
    .map(({ start, end, theirs }) => `${start} ${end} ${theirs}`);
  return new Set(corrections).size < corrections.length;
}
