import type { Run } from "./runs.ts";
import { isRightToLeft } from "./spelling.ts";

/**
 * Puts the runs of each right-to-left line in order from left to right. Their makers draw them in either order,
 * while the glyphs inside a run always go from left to right, so that otherwise a space would seem to stand
 * between the wrong words.
 */
export function inVisualOrder(runs: Run[]): Run[] {
  if (!runs.some(({ font }) => font.hasRightToLeft)) return runs;
  const lines: Run[][] = [];
  for (const run of runs) {
    const line = lines.at(-1);
    if (line && areLevel(line[0], run)) line.push(run);
    else lines.push([run]);
  }
  return lines.flatMap((line) => (line.some(hasRightToLeft) ? fromLeft(line) : line));
}

function areLevel({ matrix: first, fontSize }: Run, { matrix: other }: Run): boolean {
  const upright = first.a > 0 && other.a > 0 && first.b === 0 && other.b === 0;
  return upright && Math.abs(first.f - other.f) < Math.abs(first.d * fontSize) / 2;
}

function hasRightToLeft({ characters }: Run): boolean {
  return characters.some(({ letters }) => isRightToLeft(String.fromCodePoint(...letters)));
}

/** A vowel mark has no width, and stays with the run that it was drawn after. */
function fromLeft(line: readonly Run[]): Run[] {
  let x = line[0].matrix.e;
  const placed = line.map((run) => {
    if (run.characters.some(({ advance }) => advance > 0)) x = run.matrix.e;
    return { run, x };
  });
  return placed.sort((a, b) => a.x - b.x).map(({ run }) => run);
}
