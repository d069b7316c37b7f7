import type { Page } from "../../document/model.ts";
import { Random } from "../../document/random.ts";
import { decodeImage } from "../../io/images/document.ts";
import type { Raster } from "../../raster/raster.ts";
import { Rejection } from "../compile/rejection.ts";
import type { Wear } from "../dataset.ts";
import type { Capture } from "../specification.ts";
import { CAPTURE_PATHS, type Captured } from "./captures.ts";
import { demandsOf, LEAST_LEGIBILITY, legibilityOf } from "./legibility.ts";
import { movedLabel } from "./moved-label.ts";

export interface WearRequest {
  capture: Capture;
  /** From 0 to 1, before the page's own limit. */
  severity: number;
  seed: string;
}

export interface WornCopy extends Pick<Captured, "bytes" | "extension"> {
  wear: Wear;
  label?: Page;
}

/** A copy that fails the gate is made again at these shares of the severity. */
const ATTEMPTS = [1, 0.65, 0.35];

/** A worn copy of a page that can still be read in full. Throws a `Rejection` if even a mild one cannot. */
export async function wornCopy(page: Raster, label: Page | undefined, request: WearRequest): Promise<WornCopy> {
  const { capture, seed } = request;
  const demands = demandsOf(page, label);
  const pixels = isColourless(page) ? demands.grey : page;
  let legibility = 0;
  for (const [attempt, share] of ATTEMPTS.entries()) {
    const random = new Random(seed, capture, attempt);
    const severity = request.severity * demands.tolerance * share;
    const { bytes, extension, view } = await CAPTURE_PATHS[capture](pixels, severity, random);
    legibility = legibilityOf(demands, await decodeImage(bytes, 1), view.toImage);
    if (legibility < LEAST_LEGIBILITY) continue;
    const wear = { capture, severity: Number(severity.toFixed(2)), legibility: Number(legibility.toFixed(3)) };
    return { bytes, extension, wear, label: label && movedLabel(label, page, view) };
  }
  throw new Rejection(
    "illegible",
    `Even mild wear by ${capture} left a legibility of ${legibility.toFixed(2)}; ${LEAST_LEGIBILITY} is needed.`,
  );
}

/** Such a page is worn in one channel, at a third of the cost. */
function isColourless({ channels, data }: Raster): boolean {
  for (let at = 0; channels === 3 && at < data.length; at += 3) {
    if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) return false;
  }
  return true;
}
