// Lays out a whole network: each connected part by the method that suits its size, then the parts
// packed in rows.

import type { Arc } from "../../engine/index";
import type { Arrangement, Layers, Point } from "../../state/document/store";
import {
  dot,
  enclose,
  type NodeShape,
  nearestFreePlace,
  type PlacedNode,
  place,
} from "../geometry";
import { layered, type Part } from "./layered";
import { type LayoutRequest, MOST_IN_LAYERS } from "./request";
import { stressed } from "./stress";
import { untangle } from "./untangle";

const GAP = 26;
/** The scale of a layout by weight, which no later step tightens. */
const BY_WEIGHT = 0.62;
/** A drawing that is this wide, at the shape of a level or an upright screen, is shown at full size. */
const ROOM = { level: 1000, upright: 400 };
/** Downwards is the custom, so rightwards must fit clearly better. */
const RIGHTWARDS_COST = 1.15;

function connectedParts(shapes: NodeShape[], arcs: Arc[]): NodeShape[][] {
  const partOf = new Map(shapes.map((shape) => [shape.name, [shape]]));
  for (const [from, to] of arcs) {
    const [kept, merged] = [partOf.get(from), partOf.get(to)];
    if (!kept || !merged || kept === merged) continue;
    kept.push(...merged);
    for (const { name } of merged) partOf.set(name, kept);
  }
  return [...new Set(partOf.values())].sort((a, b) => b.length - a.length);
}

function pack(
  parts: Part[],
  aspect: number,
  direction: Layers["direction"],
): Required<Arrangement> {
  const framed = parts.map((part) => {
    const passes = part.bends.flatMap(({ points }) => points.map(dot));
    return { ...part, frame: enclose([...part.nodes, ...passes], GAP / 2) };
  });
  const area = framed.reduce((sum, { frame }) => sum + frame.width * frame.height, 0);
  const widest = Math.max(...framed.map(({ frame }) => frame.width));
  const ideal = Math.sqrt(area * aspect);
  // Small parts go beneath a part that nearly fills the width, not into a sliver beside it.
  const rowWidth = ideal < widest * 1.25 ? widest : ideal;
  const rows: { parts: typeof framed; width: number }[] = [];
  for (const part of framed) {
    const row = rows.at(-1);
    if (row && row.width + part.frame.width <= rowWidth) {
      row.parts.push(part);
      row.width += part.frame.width;
    } else rows.push({ parts: [part], width: part.frame.width });
  }

  const positions = new Map<string, Point>();
  const layers: Layers = { direction, bends: [] };
  let top = 0;
  for (const row of rows) {
    const height = Math.max(...row.parts.map(({ frame }) => frame.height));
    let left = -row.width / 2;
    for (const { nodes, bends, frame } of row.parts) {
      const [dx, dy] = [left + frame.width / 2 - frame.x, top + height / 2 - frame.y];
      const moved = ({ x, y }: Point) => ({ x: x + dx, y: y + dy });
      for (const node of nodes) positions.set(node.name, moved(node));
      layers.bends.push(...bends.map((bend) => ({ ...bend, points: bend.points.map(moved) })));
      left += frame.width;
    }
    top += height;
  }
  return { positions, layers };
}

/** Keeps the distances that the weights gave, as far as the nodes leave room. */
function parted(nodes: PlacedNode[], aspect: number): PlacedNode[] {
  const stretch = aspect ** 0.2;
  const placed: PlacedNode[] = [];
  for (const { x, y, ...shape } of nodes.toSorted(
    (a, b) => Math.hypot(a.x, a.y) - Math.hypot(b.x, b.y),
  )) {
    const node = { ...shape, x: x * BY_WEIGHT * stretch, y: (y * BY_WEIGHT) / stretch };
    placed.push({ ...node, ...nearestFreePlace(node, placed, GAP) });
  }
  return placed;
}

export function arrange(whole: LayoutRequest): Arrangement {
  const { shapes, arcs, aspect, pulls } = whole;
  const manner = pulls ? "compact" : whole.manner;
  const present = new Set(shapes.map(({ name }) => name));
  const known = (manner && manner !== "compact" && whole.tiers) || [];
  const tiers = known
    .map((tier) => tier.filter((name) => present.has(name)))
    .filter((tier) => tier.length > 0);
  const groups = tiers.length > 1 ? [shapes] : connectedParts(shapes, arcs);
  const isLayered = (part: NodeShape[]) =>
    manner ? manner !== "compact" : part.length <= MOST_IN_LAYERS;

  const parts = groups.map((part) => {
    if (part.length === 1)
      return () => ({ nodes: part.map((shape) => ({ ...shape, x: 0, y: 0 })), bends: [] });
    const names = new Set(part.map(({ name }) => name));
    const isInside = (_: unknown, index: number) => arcs[index]?.every((name) => names.has(name));
    const request = {
      shapes: part,
      arcs: arcs.filter(isInside),
      pulls: pulls?.filter(isInside),
      aspect,
    };
    if (isLayered(part)) return layered(tiers.length > 1 ? { ...request, tiers } : request);
    const nodes = pulls ? parted(stressed(request), aspect) : untangle(stressed(request), request);
    return () => ({ nodes, bends: [] });
  });
  const running = (direction: Layers["direction"]) =>
    pack(
      parts.map((part) => part(direction)),
      aspect,
      direction,
    );

  if (manner === "down" || manner === "right") return running(manner);
  const down = running("down");
  if (!groups.every(isLayered)) return { positions: down.positions };
  const extent = ({ positions }: Arrangement) => {
    const { width, height } = enclose(place(shapes, positions));
    return Math.max(width, height * aspect, aspect < 1 ? ROOM.upright : ROOM.level);
  };
  const right = running("right");
  return extent(right) * RIGHTWARDS_COST < extent(down) ? right : down;
}
