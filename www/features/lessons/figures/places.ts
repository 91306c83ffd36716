// Where the examples' nodes stand. The small ones are set close together, so that they enlarge well.

import type { Arc } from "../../../engine/index";
import { type NodeShape, type PlacedNode, place } from "../../../network/geometry";
import { arrangeInBackground } from "../../../network/layout/background";
import { nodeShape } from "../../../network/shapes";
import { once } from "../sources";

const ASIA_LABELS: Record<string, string> = {
  asia: "Visit to Asia",
  smoke: "Smoker",
  tub: "Tuberculosis",
  lung: "Lung cancer",
  bronc: "Bronchitis",
  either: "TB or cancer",
  xray: "Abnormal X-ray",
  dysp: "Short of breath",
};

export const ASIA_VARIABLES = Object.keys(ASIA_LABELS);

const CENTRES: Record<string, [x: number, y: number]> = {
  asia: [-152, 0],
  smoke: [76, 0],
  tub: [-152, 104],
  lung: [0, 104],
  bronc: [152, 104],
  xray: [-152, 208],
  either: [0, 208],
  dysp: [152, 208],

  left: [-80, 0],
  right: [80, 0],
  lamp: [0, 95],

  stone: [0, 0],
  treatment: [-95, 95],
  cured: [95, 95],

  Sex: [0, 0],
  "Culmen Length (mm)": [-248, 72],
  "Culmen Depth (mm)": [-79, 72],
  "Body Mass (g)": [120, 72],
  Island: [-235, 160],
  Species: [0, 146],
  "Flipper Length (mm)": [160, 146],
  "Delta 15 N (o/oo)": [-120, 216],
  "Delta 13 C (o/oo)": [85, 216],
  "Clutch Completion": [-205, 272],
  studyName: [175, 272],
};

export function labelOf(name: string): string {
  return ASIA_LABELS[name] ?? name;
}

/** `arcs` guide the layout of an example that has no set places. */
export async function placeNodes(
  names: string[],
  arcs: Arc[],
  shapeOf: (label: string, name: string) => NodeShape = nodeShape,
): Promise<PlacedNode[]> {
  // A table of the user's can have a column that is named like one of Asia's.
  const isAsia =
    names.length === ASIA_VARIABLES.length && names.every((name) => ASIA_VARIABLES.includes(name));
  const shapes = names.map((name) => ({ ...shapeOf(isAsia ? labelOf(name) : name, name), name }));
  const set = shapes.flatMap((shape) => {
    const centre = Object.hasOwn(CENTRES, shape.name) && CENTRES[shape.name];
    return centre ? [{ ...shape, x: centre[0], y: centre[1] }] : [];
  });
  if (set.length === shapes.length) return set;
  const { positions } = await once(["layout", names, arcs], () =>
    arrangeInBackground({ shapes, arcs, aspect: 1.5 }, new AbortController().signal),
  );
  return place(shapes, positions);
}
