import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { readText } from "../../io/files.ts";
import { GRAPH_FILE, type ModelId, SETTINGS_FILE } from "../../io/models/registry.ts";
import { readModelFile } from "../../io/models/store.ts";
import { loadNetwork, type Network } from "../../io/onnx.ts";
import { quantised } from "../../io/quantise.ts";
import { type Detector, detectorOf } from "./detect.ts";
import type { OcrOptions } from "./options.ts";
import { dictionaryOf, type Recogniser, recogniserOf } from "./recognise.ts";

/** The models behind the `ocr` parser. Each is loaded when it is first used. */
export interface Engines {
  /** Of the recognisers, for `Page.engines`. */
  names: string[];
  detect: Detector;
  quick: Recogniser;
  careful: Recogniser;
  table: Network;
}

/** In 8-bit integers this model reads as well in 70% of the time. The tiny one makes more errors in Chinese. */
const ROBUST_IN_INTEGERS: ModelId = "pp-ocrv6-small-rec";

function lazily<Input, Output>(
  load: () => Promise<(input: Input) => Promise<Output>>,
): (input: Input) => Promise<Output> {
  let loaded: ((input: Input) => Promise<Output>) | undefined;
  return async (input) => {
    loaded ??= await load();
    return loaded(input);
  };
}

function createEngines({ device = "cpu", recogniser: folder }: OcrOptions): Engines {
  const network = (id: ModelId): Network =>
    lazily(async () => {
      const graph = await readModelFile(id, GRAPH_FILE);
      return loadNetwork(id === ROBUST_IN_INTEGERS && device === "cpu" ? quantised(graph) : graph, device);
    });
  const recogniser = (id: ModelId): Recogniser =>
    lazily(async () => {
      const settings = new TextDecoder().decode(await readModelFile(id, SETTINGS_FILE));
      return recogniserOf(network(id), dictionaryOf(settings));
    });
  const shared = { detect: detectorOf(network("pp-ocrv6-tiny-det")), table: network("slanet-plus") };
  if (folder === undefined) {
    const [quick, careful] = [recogniser("pp-ocrv6-tiny-rec"), recogniser("pp-ocrv6-small-rec")];
    return { ...shared, names: ["pp-ocrv6-tiny", "pp-ocrv6-small"], quick, careful };
  }
  const read: Recogniser = lazily(async () => {
    const dictionary = dictionaryOf(await readText(join(folder, SETTINGS_FILE)));
    return recogniserOf(await loadNetwork(await readFile(join(folder, GRAPH_FILE)), device), dictionary);
  });
  return { ...shared, names: [basename(folder)], quick: read, careful: read };
}

const created = new Map<string, Engines>();

/** One set for each process and choice of models, however many parsers use it. */
export function enginesFor(options: OcrOptions): Engines {
  const key = JSON.stringify([options.device ?? "cpu", options.recogniser]);
  return created.getOrInsertComputed(key, () => createEngines(options));
}
