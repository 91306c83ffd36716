// Places a connected network so that distance on the page follows distance in the graph, by
// relaxing one pair of nodes at a time with a shrinking step (stress minimisation by stochastic
// gradient descent).

import type { Point } from "../../state/document/store";
import type { PlacedNode } from "../geometry";
import { type LayoutRequest, numberArcs } from "./request";

const PASSES = 30;
const HOP = 150;
const [SHORTEST, LONGEST] = [0.7, 3.2];
/** A prime above any count of pairs, so that stepping by it visits each pair once, well mixed. */
const STRIDE = 15_485_863;

interface Body extends Point {
  neighbours: [Body, hops: number][];
}

interface Pair {
  a: Body;
  b: Body;
  hops: number;
}

function allPairs(bodies: Body[]): Pair[] {
  const done = new Set<Body>();
  return bodies.flatMap((a) => {
    done.add(a);
    const [reached, waiting] = [new Map([[a, 0]]), [a]];
    // An array's iterator reaches entries added on the way, which makes this a breadth-first search.
    for (const body of waiting) {
      for (const [next, length] of body.neighbours) {
        const hops = (reached.get(body) ?? 0) + length;
        if (hops >= (reached.get(next) ?? Infinity)) continue;
        reached.set(next, hops);
        waiting.push(next);
      }
    }
    return [...reached].filter(([b]) => !done.has(b)).map(([b, hops]) => ({ a, b, hops }));
  });
}

function relax(pairs: Pair[]): void {
  const firstStep = pairs.reduce((most, { hops }) => Math.max(most, hops), 1) ** 2;
  for (let pass = 0; pass < PASSES; pass++) {
    const step = firstStep * (0.05 / firstStep) ** (pass / (PASSES - 1));
    for (let visit = 0; visit < pairs.length; visit++) {
      const pair = pairs[(visit * STRIDE + pass) % pairs.length];
      if (!pair) continue;
      const { a, b, hops } = pair;
      const [dx, dy] = [a.x - b.x, a.y - b.y];
      const distance = Math.sqrt(dx * dx + dy * dy) || 1e-6;
      const pull = (Math.min(step / hops ** 2, 1) * (distance - hops)) / (2 * distance);
      a.x -= pull * dx;
      a.y -= pull * dy;
      b.x += pull * dx;
      b.y += pull * dy;
    }
  }
}

/** Centres the points and turns their longest axis to the horizontal. */
function level(points: Point[]): Point[] {
  const mean = (of: (point: Point) => number) =>
    points.reduce((sum, point) => sum + of(point), 0) / points.length;
  const [cx, cy] = [mean(({ x }) => x), mean(({ y }) => y)];
  const tilt = Math.atan2(
    2 * mean(({ x, y }) => (x - cx) * (y - cy)),
    mean(({ x, y }) => (x - cx) ** 2 - (y - cy) ** 2),
  );
  const [cos, sin] = [Math.cos(tilt / 2), Math.sin(tilt / 2)];
  return points.map(({ x, y }) => ({
    x: (x - cx) * cos + (y - cy) * sin,
    y: (y - cy) * cos - (x - cx) * sin,
  }));
}

/** In hops. Only the edges that pull clearly more than the mean are short, so that clusters stand apart. */
function lengthsOf(pulls: number[]): number[] {
  const mean = pulls.reduce((sum, pull) => sum + pull, 0) / pulls.length || 1;
  return pulls.map((pull) =>
    Math.min(LONGEST, Math.max(SHORTEST, ((1.25 * mean) / (pull || 1e-9)) ** 2)),
  );
}

/** Nodes may overlap. */
export function stressed(request: LayoutRequest): PlacedNode[] {
  const { shapes } = request;
  // A spiral start needs no random numbers, so everyone sees the same picture.
  const bodies = shapes.map(
    (_, index): Body => ({
      x: Math.sqrt(index) * Math.cos(index * 2.4),
      y: Math.sqrt(index) * Math.sin(index * 2.4),
      neighbours: [],
    }),
  );
  const lengths = lengthsOf(request.pulls ?? []);
  const arcs = numberArcs(request);
  const degrees = shapes.map((_, index) => arcs.filter((ends) => ends.includes(index)).length);
  for (const [index, [from, to]] of arcs.entries()) {
    const [a, b] = [bodies[from], bodies[to]];
    if (!a || !b) continue;
    // A long edge to a lone variable parts no clusters, and shrinks the rest of the figure.
    const longest = degrees[from] === 1 || degrees[to] === 1 ? 1 : LONGEST;
    const length = Math.min(lengths[index] ?? 1, longest);
    a.neighbours.push([b, length]);
    b.neighbours.push([a, length]);
  }
  relax(allPairs(bodies));

  const points = level(bodies);
  // Strong edges are short, and must still leave room for long names.
  const meanWidth = shapes.reduce((sum, { width }) => sum + width, 0) / shapes.length;
  const hop = request.pulls ? Math.max(HOP, (1.3 * meanWidth) / SHORTEST) : HOP;
  return shapes.map((shape, index) => ({
    ...shape,
    x: (points[index]?.x ?? 0) * hop,
    y: (points[index]?.y ?? 0) * hop,
  }));
}
