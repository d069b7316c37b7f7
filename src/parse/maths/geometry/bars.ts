import { maxBy } from "../../../document/collections.ts";
import { type Box, boxAround, centreX, centreY, heightOf, overlapX, widthOf } from "../../../document/geometry.ts";
import { type Atom, built, FULL_SIZE, type GroupReader, mainSize, replaced } from "./atom.ts";
import { isWideAccent } from "./marks.ts";

type Side = "above" | "below";

/** The farthest that a numerator or a denominator stands from its bar, in ems. The next row of a matrix is farther. */
const FRACTION_GAP = 0.72;
/** The farthest that a line or a wide accent stands from what it marks. */
const MARK_GAP = 0.3;

const STRETCHED: Record<string, string> = {
  ˆ: "\\widehat",
  "˜": "\\widetilde",
  "¯": "\\overline",
  "\u20d7": "\\overrightarrow",
  ˇ: "\\widecheck",
  "⟶": "\\overrightarrow",
  "⟵": "\\overleftarrow",
};

const gapTo = (bar: Box, box: Box, side: Side): number =>
  side === "above" ? bar.top - box.bottom : box.top - bar.bottom;

/** The one row of atoms, with its scripts and limits, that lies next to a bar and within its length. */
function rowBeside(bar: Atom, atoms: readonly Atom[], side: Side, reach: number): Atom[] {
  const slack = 0.3 * bar.size;
  const facing = atoms
    .filter((atom) => atom !== bar && centreY(atom) < centreY(bar) === (side === "above") && overlapX(atom, bar) > 0)
    .filter((atom) => gapTo(bar, atom, side) > -0.15 * atom.size)
    .sort((a, b) => gapTo(bar, a, side) - gapTo(bar, b, side));
  const row: Atom[] = [];
  let far = 0;
  for (const atom of facing) {
    const inside =
      atom.left > bar.left - slack &&
      atom.right < bar.right + slack &&
      centreX(atom) > bar.left &&
      centreX(atom) < bar.right;
    if (atom.role === "bar" && (!inside || widthOf(atom) > widthOf(bar))) break;
    if (!inside) continue;
    const gap = gapTo(bar, atom, side);
    const size = row.length > 0 ? mainSize(row) : atom.size;
    // Whatever is full size and clear of the row belongs to another, unless the row so far is only a limit or a sign.
    const loose = atom.size < FULL_SIZE * size || atom.size * FULL_SIZE > size || atom.role === "operator";
    if (row.length === 0 ? gap > reach * Math.max(size, 0.8 * bar.size) : gap > far + (loose ? 0.28 : 0.02) * size)
      break;
    row.push(atom);
    far = Math.max(far, gap + heightOf(atom));
  }
  return row;
}

/** A line over something that stands in its neighbours' row, under an unrelated row. */
function isOverline(bar: Atom, below: readonly Atom[], atoms: readonly Atom[]): boolean {
  const size = mainSize(below);
  if (boxAround(below).top - bar.bottom > 0.2 * size) return false;
  const base = maxBy(below, (atom) => atom.size) ?? bar;
  const near = atoms.filter((atom) => overlapX(atom, bar) <= 0 && overlapX(atom, bar) > -1.2 * size);
  const levelWith = (axis: number): Atom[] => near.filter((atom) => Math.abs(atom.axis - axis) < 0.08 * size);
  const onAxis = levelWith(bar.axis).some((atom) => atom.size > FULL_SIZE * size);
  return !onAxis && levelWith(base.axis).some((atom) => Math.abs(atom.size - size) < 0.1 * size);
}

function isFraction(bar: Atom, above: readonly Atom[], below: readonly Atom[], atoms: readonly Atom[]): boolean {
  if (above.length === 0 || below.length === 0) return false;
  const size = mainSize([...above, ...below]);
  const filled = Math.max(widthOf(boxAround(above)), widthOf(boxAround(below))) > widthOf(bar) - 1.2 * size;
  return filled && !isOverline(bar, below, atoms);
}

function readRoot(bar: Atom, radical: Atom, atoms: readonly Atom[], read: GroupReader): [Atom[], Atom] {
  const others = atoms.filter((atom) => atom !== bar && atom !== radical);
  const within = (atom: Atom, left: number, right: number, top: number, bottom: number): boolean =>
    centreX(atom) > left && centreX(atom) < right && centreY(atom) > top && centreY(atom) < bottom;
  const inside = others.filter((atom) => within(atom, bar.left, bar.right + 0.08 * bar.size, bar.top, radical.bottom));
  const body = inside.length > 0 ? read(inside) : { ...radical, latex: "" };
  const knee = radical.top + 0.6 * heightOf(radical);
  const index = others.filter(
    (atom) =>
      atom.size < 0.8 * Math.max(body.size, radical.size) &&
      atom.right > radical.left + 0.1 * body.size &&
      atom.bottom < knee &&
      within(atom, radical.left - body.size, bar.left, radical.top - 0.2 * body.size, knee),
  );
  for (const atom of others.toSorted((a, b) => b.left - a.left)) {
    const first = index.length > 0 && maxBy(index, (member) => -member.left);
    const continues = first && atom.right <= first.left + 0.1 * atom.size && first.left - atom.right < 0.25 * atom.size;
    if (continues && Math.abs(atom.axis - first.axis) < 0.1 * atom.size && atom.size < 1.1 * first.size)
      index.push(atom);
  }
  const degree = index.length > 0 ? [read(index)] : [];
  const option = degree.map(({ latex }) => (/^\{|]/.test(latex) ? `[{${latex}}]` : `[${latex}]`)).join("");
  const root = built(`\\sqrt${option}{${body.latex}}`, body, [radical, bar, body, ...degree], { role: "ordinary" });
  return [[radical, bar, ...inside, ...index], root];
}

function marked(command: string, mark: Atom, row: Atom[], read: GroupReader): [Atom[], Atom] {
  const body = read(row);
  // A brace takes its label as a limit.
  const role = command.endsWith("brace") ? "name" : "ordinary";
  return [[mark, ...row], built(`${command}{${body.latex}}`, body, [mark, body], { role })];
}

/** A bar that is nothing else. In pixels a minus is one, and so is the rule between the rows of an array. */
function loneBar(bar: Atom): Atom {
  const minus = widthOf(bar) < 1.3 * bar.size;
  return {
    ...bar,
    role: "binary",
    text: minus ? "-" : "",
    latex: minus ? "-" : "",
    doubt: Number(!minus),
    size: Math.min(bar.size, widthOf(bar) / 0.6),
  };
}

function readBar(bar: Atom, atoms: readonly Atom[], read: GroupReader): [Atom[], Atom] {
  const radical = atoms.find(
    (atom) =>
      atom.role === "radical" &&
      Math.abs(atom.right - bar.left) < 0.4 * bar.size &&
      Math.abs(atom.top - bar.top) < 0.3 * atom.size,
  );
  if (radical) return readRoot(bar, radical, atoms, read);
  const above = rowBeside(bar, atoms, "above", FRACTION_GAP);
  const below = rowBeside(bar, atoms, "below", FRACTION_GAP);
  if (isFraction(bar, above, below, atoms)) {
    const parts = [read(above), read(below)];
    const size = Math.max(parts[0].size, parts[1].size);
    const latex = `\\frac{${parts[0].latex}}{${parts[1].latex}}`;
    return [[bar, ...above, ...below], built(latex, bar, [bar, ...parts], { role: "ordinary", size })];
  }
  const marks = (row: Atom[], side: Side): boolean =>
    row.length > 0 &&
    gapTo(bar, boxAround(row), side) < 0.24 * mainSize(row) &&
    widthOf(boxAround(row)) > 0.45 * widthOf(bar);
  if (marks(below, "below")) {
    const short = below.length === 1 && widthOf(bar) < 0.45 * below[0].size;
    return marked(short ? "\\bar" : "\\overline", bar, below, read);
  }
  if (marks(above, "above")) return marked("\\underline", bar, above, read);
  const base = maxBy(atoms, (atom) =>
    atom.top > bar.top && atom.top - bar.bottom < 0.2 * atom.size && atom.role === "ordinary" ? overlapX(atom, bar) : 0,
  );
  const accent =
    base &&
    base !== bar &&
    base.top > bar.top &&
    base.top - bar.bottom < 0.2 * base.size &&
    overlapX(base, bar) > 0.55 * widthOf(bar);
  return accent ? marked("\\bar", bar, [base], read) : [[bar], loneBar(bar)];
}

function readWideMark(mark: Atom, atoms: readonly Atom[], read: GroupReader): [Atom[], Atom] {
  const brace = mark.latex.endsWith("brace");
  const reach = { ...mark, size: brace ? mark.size : 2 * mark.size };
  const row = rowBeside(
    reach,
    atoms.filter((atom) => atom !== mark),
    mark.text === "⏟" ? "above" : "below",
    brace ? 2 * MARK_GAP : MARK_GAP / 1.6,
  );
  const labelsArrow = mark.role === "relation" && row.length > 0 && mainSize(row) < FULL_SIZE * mark.size;
  if (row.length === 0 || labelsArrow) return [[mark], mark];
  return marked(STRETCHED[mark.text] ?? mark.latex, mark, row, read);
}

/** Fractions, roots, lines and wide accents, from the shortest outwards, so that each finds its parts already read. */
export function withBars(atoms: Atom[], read: GroupReader): Atom[] {
  const bars = atoms.filter(
    (atom) => atom.role === "bar" || isWideAccent(atom) || atom.text === "⟶" || atom.text === "⟵",
  );
  let rest = atoms;
  for (const bar of bars.sort((a, b) => widthOf(a) - widthOf(b))) {
    if (!rest.includes(bar)) continue;
    rest = replaced(rest, ...(bar.role === "bar" ? readBar : readWideMark)(bar, rest, read));
  }
  return rest;
}
