// Finds a line for each edge. Nodes can be anywhere, since they are dragged and kept from run to
// run. So an edge follows the way that a layout in layers left for it only while that is clear, and
// otherwise runs straight, or with the least bend that passes under no other node.

import type { Layers, Point } from "../state/document/store";
import { between, type Curve, piece, pointOn, through } from "./curves";
import { type Edge, marksOf } from "./edges";
import { type Box, dot, enclose, overlaps, type PlacedNode } from "./geometry";

export const ARROW_LENGTH = 8;
const CLEARANCE = 4;
const END_GAP = 1.5;
/** An edge from an earlier step bends this far for each step, and so clears any other between its ends. */
const LAG_BEND = 18;
/** A weighted drawing has so many edges that wider detours would hide its clusters. */
const WEIGHTED_BEND = 30;

/** From as straight as can be to meeting each layer squarely. */
const SQUARENESS = [0, 0.5, 1, 1.6];

export interface Route extends Edge {
  curve: Curve;
  /** Where the arrowhead points, just past the end of the curve. */
  tip: Point;
  /** The same for a mark at its start. */
  startTip?: Point;
}

/** Sideways offsets of the two control points, gentlest first. */
const BENDS = [0, 12, 24, 36, 50, 66, 86, 110, 140].flatMap((bend): [number, number][] =>
  bend === 0
    ? [[0, 0]]
    : [bend, -bend].flatMap((side): [number, number][] => [
        [side, side],
        [side * 1.3, side * 0.3],
        [side * 0.3, side * 1.3],
        [side, -side],
      ]),
);

function bent(from: Point, to: Point, [near, far]: [number, number]): Curve {
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  const control = (t: number, offset: number) => {
    const { x, y } = between(from, to, t);
    return {
      x: x - ((to.y - from.y) / length) * offset,
      y: y + ((to.x - from.x) / length) * offset,
    };
  };
  return [[from, control(0.3, near), control(0.7, far), to]];
}

function nodesCrossed(curve: Curve, obstacles: Box[]): number {
  const hull = enclose(curve.flat().map(dot));
  const nearby = obstacles.filter((box) => overlaps(hull, box, CLEARANCE));
  if (nearby.length === 0) return 0;
  const steps = Math.ceil((hull.width + hull.height) / 12) + 1;
  const samples = Array.from({ length: steps }, (_, step) => dot(pointOn(curve, step / steps)));
  return nearby.filter((box) => samples.some((sample) => overlaps(sample, box, CLEARANCE))).length;
}

function clearestCurve(
  from: Point,
  to: Point,
  obstacles: Box[],
  least = 0,
  most = Infinity,
): Curve {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  let best = { curve: bent(from, to, [least, least]), crossed: Infinity };
  for (const [near, far] of BENDS.filter((bend) => least === 0 || Math.min(...bend) >= 0)) {
    if (best.crossed === 0 || Math.abs(near) + Math.abs(far) > Math.min(length, 2 * most)) break;
    const curve = bent(from, to, [near + least, far + least]);
    const crossed = nodesCrossed(curve, obstacles);
    if (crossed < best.crossed) best = { curve, crossed };
  }
  return best.curve;
}

function inLayers(from: PlacedNode, to: PlacedNode, layers: Layers, obstacles: Box[]) {
  const way = (a: PlacedNode, b: PlacedNode) =>
    layers.bends.find((bend) => bend.from === a.name && bend.to === b.name)?.points;
  const points = [from, ...(way(from, to) ?? way(to, from)?.toReversed() ?? []), to];
  const along = layers.direction === "down" ? "y" : "x";
  if (Math.abs(from[along] - to[along]) < ARROW_LENGTH) return undefined;
  return SQUARENESS.map((squareness) => through(points, along, squareness)).find(
    (curve) => nodesCrossed(curve, obstacles) === 0,
  );
}

export function cornerRadius({ height }: Box): number {
  return Math.min(height / 2, 14);
}

/** The distance from a point to a node's rounded outline; negative inside. */
function distanceTo(box: Box, { x, y }: Point): number {
  const radius = cornerRadius(box);
  const dx = Math.max(Math.abs(x - box.x) - box.width / 2 + radius, 0);
  const dy = Math.max(Math.abs(y - box.y) - box.height / 2 + radius, 0);
  return Math.hypot(dx, dy) - radius;
}

/** Bisects for the parameter at which the curve, starting from `inside`, leaves `within`. */
function exit(curve: Curve, inside: number, within: (point: Point) => boolean): number {
  let [near, far] = [inside, 1 - Math.round(inside)];
  for (let step = 0; step < 14; step++) {
    const middle = (near + far) / 2;
    if (within(pointOn(curve, middle))) near = middle;
    else far = middle;
  }
  return far;
}

/** From the top of a node's right end round to its side. */
function loop(edge: Edge, { x, y, width, height }: Box): Route {
  const [right, top, reach] = [x + width / 2, y - height / 2, 9 + 11 * (edge.lag?.steps ?? 1)];
  const [start, tip] = [
    { x: right - 14, y: top },
    { x: right + END_GAP, y: y - 3 },
  ];
  const end = { x: tip.x + ARROW_LENGTH - 1.5, y: tip.y - 3 };
  const curve: Curve = [
    [start, { x: start.x + 2, y: top - reach }, { x: end.x + reach, y: end.y - reach * 0.7 }, end],
  ];
  return { ...edge, curve, tip };
}

/** Edges with an end that is not among `nodes` are left out. */
export function routeEdges(edges: Edge[], nodes: PlacedNode[], layers?: Layers): Route[] {
  const byName = new Map(nodes.map((node) => [node.name, node]));
  return edges.flatMap((edge) => {
    const [from, to] = [byName.get(edge.from), byName.get(edge.to)];
    if (!from || !to) return [];
    if (from === to) return [loop(edge, from)];
    const obstacles = nodes.filter((node) => node !== from && node !== to);
    const whole = edge.lag
      ? clearestCurve(from, to, obstacles, LAG_BEND * edge.lag.steps)
      : ((layers && inLayers(from, to, layers, obstacles)) ??
        clearestCurve(from, to, obstacles, 0, edge.weighed && WEIGHTED_BEND));
    const [start, end] = marksOf(edge).map((mark, side) => {
      const [node, isBare] = [side === 0 ? from : to, mark === "tail"];
      const arrival = exit(
        whole,
        side,
        (point) => distanceTo(node, point) < (isBare ? 0 : END_GAP),
      );
      const tip = pointOn(whole, arrival);
      const underMark = (point: Point) =>
        distanceTo(node, point) < END_GAP ||
        Math.hypot(point.x - tip.x, point.y - tip.y) < ARROW_LENGTH - 1;
      return { tip, cut: isBare ? arrival : exit(whole, side, underMark) };
    });
    if (!start || !end) return [];
    return [
      { ...edge, curve: piece(whole, start.cut, end.cut), tip: end.tip, startTip: start.tip },
    ];
  });
}

/** The box around a whole drawing, bends included. */
export function extent(nodes: Box[], routes: Route[], margin: number): Box {
  const bends = routes.flatMap(({ curve }) =>
    curve.flatMap((span) => [0.25, 0.5, 0.75, 1].map((t) => dot(pointOn([span], t)))),
  );
  return enclose([...nodes, ...bends], margin);
}
