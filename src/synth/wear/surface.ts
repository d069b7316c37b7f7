import type { Point, Size } from "../../document/geometry.ts";
import { clamp } from "../../document/numbers.ts";
import type { Random } from "../../document/random.ts";
import { inverted, type Mapping, mappedBox } from "../../raster/warp.ts";
import { Noise } from "../noise.ts";
import { Field } from "./field.ts";

/** Where a page lies in a captured image. Pixels and boxes both follow it. */
export interface View {
  size: Size;
  toImage: Mapping;
  toPage: Mapping;
}

/** How a sheet lies before a camera. Angles are radians. */
export interface Pose {
  /** Towards or away from the camera, about the horizontal and the vertical. */
  tilt: number;
  turn: number;
  roll: number;
  /** The angle through which it bends from edge to edge; positive bulges towards the camera. */
  curl: number;
  /** The usual slope of its crumpled facets. */
  crumple: number;
  /** The slope on each side of its folds. */
  folds: number;
  /** Around it in the frame, as a share of its size. */
  margin: number;
}

/** From the camera to the sheet, in lengths of its longer side. A phone's main lens frames a page from about here. */
const DISTANCE = 1.25;
const MESH_STEP = 16;
/** Samples of the relief along the longer side: enough for creases to look sharp. */
const RELIEF_SAMPLES = 340;

/** The page turned by `angle` and scaled about its centre, in a frame that just holds it and a margin. */
export function flatView(page: Size, angle: number, scale: number, margin = 0): View {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const size = {
    width: Math.round(scale * (page.width * (cos + margin) + page.height * Math.abs(sin))),
    height: Math.round(scale * (page.height * (cos + margin) + page.width * Math.abs(sin))),
  };
  const about =
    (from: Size, to: Size, sine: number, factor: number): Mapping =>
    (x, y) => {
      const [u, v] = [(x - from.width / 2) * factor, (y - from.height / 2) * factor];
      return { x: to.width / 2 + u * cos - v * sine, y: to.height / 2 + u * sine + v * cos };
    };
  return { size, toImage: about(page, size, sin, scale), toPage: about(size, page, -sin, 1 / scale) };
}

/** A bent and creased sheet through a pinhole camera, with the shading that a light from one side gives it. */
export function posedView(page: Size, pose: Pose, random: Random): { view: View; shade: Field } {
  const side = Math.max(page.width, page.height);
  const creases = creasesOf(page, pose, random);
  const bend = bendOf(page, pose.curl, random);
  const project: Mapping = (x, y) => {
    const { along, across, lift } = bend.at(x, y);
    return throughCamera(along, across, lift + creases.at(x, y), pose, side);
  };
  const outline = mappedBox({ left: 0, top: 0, right: page.width, bottom: page.height }, project);
  const size = {
    width: Math.round((outline.right - outline.left) * (1 + pose.margin * random.between(1, 1.6))),
    height: Math.round((outline.bottom - outline.top) * (1 + pose.margin * random.between(1, 1.6))),
  };
  const left = outline.left - (size.width - outline.right + outline.left) * random.between(0.35, 0.65);
  const top = outline.top - (size.height - outline.bottom + outline.top) * random.between(0.35, 0.65);
  const toImage = meshed(page, (x, y) => {
    const point = project(x, y);
    return { x: point.x - left, y: point.y - top };
  });
  const toPage = meshed(size, inverted(extended(toImage, page)));
  return { view: { size, toImage, toPage }, shade: shadeOf(page, creases, bend, random) };
}

function throughCamera(x: number, y: number, z: number, { tilt, turn, roll }: Pose, side: number): Point {
  const [y1, z1] = [y * Math.cos(tilt) - z * Math.sin(tilt), y * Math.sin(tilt) + z * Math.cos(tilt)];
  const [x2, z2] = [x * Math.cos(turn) - z1 * Math.sin(turn), x * Math.sin(turn) + z1 * Math.cos(turn)];
  const scale = (DISTANCE * side) / (DISTANCE * side - z2);
  return {
    x: scale * (x2 * Math.cos(roll) - y1 * Math.sin(roll)),
    y: scale * (x2 * Math.sin(roll) + y1 * Math.cos(roll)),
  };
}

function meshed(size: Size, mapping: Mapping): Mapping {
  const ys: number[] = [];
  const xField = new Field(size, MESH_STEP, (x, y) => {
    const point = mapping(x, y);
    ys.push(point.y);
    return point.x;
  });
  let next = 0;
  const yField = new Field(size, MESH_STEP, () => ys[next++]);
  return (x, y) => ({ x: xField.at(x, y), y: yField.at(x, y) });
}

/** A mapping that goes on at unit scale beyond the page, so that every point of the frame has one source. */
function extended(mapping: Mapping, { width, height }: Size): Mapping {
  return (x, y) => {
    const [u, v] = [clamp(x, 0, width), clamp(y, 0, height)];
    const edge = mapping(u, v);
    return { x: edge.x + x - u, y: edge.y + y - v };
  };
}

interface Bend {
  /** A point of the sheet in space, from its centre. */
  at(x: number, y: number): { along: number; across: number; lift: number };
  slopeAt(x: number, y: number): number;
}

/** The sheet wrapped on a cylinder, which keeps its lengths, with the axis near one of its sides' directions. */
function bendOf({ width, height }: Size, curl: number, random: Random): Bend {
  const upright = random.chance(0.55);
  const direction = (upright ? 0 : Math.PI / 2) + random.between(-0.2, 0.2);
  const [dx, dy] = [Math.cos(direction), Math.sin(direction)];
  const radius = (upright ? width : height) / (curl || 1e-6);
  const arc = (x: number, y: number): number => (x - width / 2) * dx + (y - height / 2) * dy;
  return {
    at(x, y) {
      const angle = arc(x, y) / radius;
      const shortening = radius * (Math.sin(angle) - angle);
      return {
        along: x - width / 2 + shortening * dx,
        across: y - height / 2 + shortening * dy,
        lift: radius * (Math.cos(angle) - 1),
      };
    },
    slopeAt: (x, y) => arc(x, y) / radius,
  };
}

/** Height in pixels. Flat triangles at several sizes and angles add up to the facets of crumpled paper. */
function creasesOf(page: Size, { crumple, folds }: Pose, random: Random): Field {
  const side = Math.max(page.width, page.height);
  const noise = new Noise(random);
  const layers = (crumple > 0 ? [3, 5, 9, 17] : []).map((count) => {
    const angle = random.between(0, Math.PI);
    return {
      cos: (Math.cos(angle) * count) / side,
      sin: (Math.sin(angle) * count) / side,
      height: (crumple * side) / count ** 1.15,
    };
  });
  const foldY = page.height * random.pick([0.5, 0.5, 0.34, 0.66]);
  const foldX = random.chance(0.5) ? page.width / 2 : undefined;
  const lean = random.between(-0.03, 0.03);
  const ridge = (distance: number): number => (folds * side * 0.12) / (1 + Math.abs(distance) / (side * 0.12));
  return new Field(page, Math.ceil(side / RELIEF_SAMPLES), (x, y) => {
    let height = ridge(y - foldY + lean * x) - (foldX ? ridge(x - foldX - lean * y) : 0);
    for (const { cos, sin, height: scale } of layers)
      height += scale * noise.faceted(x * cos - y * sin, (x * sin + y * cos) * 0.6);
    return height;
  });
}

function shadeOf(page: Size, creases: Field, bend: Bend, random: Random): Field {
  const { step, columns, values } = creases;
  const direction = random.between(0, 2 * Math.PI);
  const [lightX, lightY] = [Math.cos(direction) / step, Math.sin(direction) / step];
  const sideLight = random.between(-0.22, 0.22);
  return new Field(page, step, (x, y) => {
    const at = Math.min(y / step, creases.rows - 2) * columns + Math.min(x / step, columns - 2);
    const facing = (values[at + 1] - values[at]) * lightX + (values[at + columns] - values[at]) * lightY;
    const slope = bend.slopeAt(x, y);
    return clamp(0.94 + 0.55 * facing + sideLight * slope - 0.25 * slope * slope, 0.35, 1);
  });
}
