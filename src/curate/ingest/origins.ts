import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { readText } from "../../io/files.ts";
import { MANIFEST } from "../../synth/dataset.ts";

/** Where a page that `synth` or `degrade` made came from. */
export interface Origin {
  group?: string;
  /** Documents, by their hashes. */
  parents: string[];
  worn: boolean;
}

const sample = z.object({
  image: z.string(),
  pdf: z.string().optional(),
  group: z.string(),
  kind: z.string().optional(),
  parents: z.array(z.string()).default([]),
  wear: z.object({}).optional(),
  source: z.object({ sha256: z.string() }).optional(),
});

/** Images lie this many folders below their manifest at most. */
const DEPTH = 4;

function sampleIn(line: string): z.output<typeof sample> | undefined {
  try {
    return sample.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/** A file of that name that is not ours gives no origins. */
async function readManifest(folder: string): Promise<Map<string, Origin>> {
  const text = await readText(join(folder, MANIFEST)).catch(() => "");
  const origins = new Map<string, Origin>();
  for (const line of text.split("\n").filter(Boolean)) {
    const data = sampleIn(line);
    if (!data) continue;
    const parents = [data.source?.sha256 ?? "", ...data.parents].filter((parent) => /^[0-9a-f]{64}$/.test(parent));
    const origin = {
      group: data.source && !data.kind ? undefined : data.group,
      parents,
      worn: data.wear !== undefined,
    };
    for (const file of [data.image, data.pdf]) if (file) origins.set(resolve(folder, file), origin);
  }
  return origins;
}

/** Looks files up in the manifests above them, reading each manifest once. */
export function originFinder(): (path: string) => Promise<Origin | undefined> {
  const manifests = new Map<string, Promise<Map<string, Origin>>>();
  return async (path) => {
    for (let [folder, depth] = [dirname(path), 0]; depth < DEPTH; [folder, depth] = [dirname(folder), depth + 1]) {
      if (!manifests.has(folder)) manifests.set(folder, readManifest(folder));
      const origin = (await manifests.get(folder))?.get(path);
      if (origin) return origin;
    }
    return undefined;
  };
}
