// Parents before children, in layers (Sugiyama, Tagawa and Toda, 1981).

import type { Layers, Point } from "../../state/document/store";
import type { NodeShape, PlacedNode } from "../geometry";
import { type Slot, uncrossed } from "./crossings";
import { ranks } from "./ranks";
import type { LayoutRequest } from "./request";

/** Layers part further by the share `slant` of the furthest that an edge goes sideways between them. */
const GAPS = {
  down: { node: 18, edge: 13, layer: 34, slant: 0.09 },
  right: { node: 14, edge: 11, layer: 36, slant: 0.09 },
  /** A drawing of many layers on a level screen has width to spare, and no height. */
  deep: { node: 34, edge: 24, layer: 19, slant: 0.03 },
};
const DEEP_FROM_LAYERS = 10;
const MOST_SLANT_ROOM = 40;
const PASSES = 300;
/** An edge that goes further sideways than this pulls no harder, so that most others can be straight. */
const FULL_PULL = 12;

interface Member extends Slot {
  shape?: NodeShape;
  before: Member[];
  after: Member[];
}

export interface Part {
  nodes: PlacedNode[];
  bends: Layers["bends"];
}

function inLayers(request: LayoutRequest) {
  const rankOf = ranks(request);
  const layers = Array.from({ length: Math.max(...rankOf.values()) + 1 }, (): Member[] => []);
  function add(rank: number, shape?: NodeShape): Member {
    const member = { shape, place: 0, before: [], after: [] };
    layers[rank]?.push(member);
    return member;
  }
  const rank = (name: string) => rankOf.get(name) ?? 0;
  const nodes = new Map(request.shapes.map((shape) => [shape.name, add(rank(shape.name), shape)]));
  const chains = request.arcs.flatMap((arc) => {
    const [from = "", to = ""] = arc.toSorted((a, b) => rank(a) - rank(b));
    const [first, last] = [nodes.get(from), nodes.get(to)];
    if (!first || !last || rank(from) === rank(to)) return [];
    const length = rank(to) - rank(from) - 1;
    const passes = Array.from({ length }, (_, step) => add(rank(from) + step + 1));
    [...passes, last].reduce((before, after) => {
      before.after.push(after);
      after.before.push(before);
      return after;
    }, first);
    return length > 0 ? [{ from, to, passes }] : [];
  });
  return { layers: uncrossed(layers.filter((layer) => layer.length > 0)), chains };
}

/** Moves a layer's members as near to their neighbours as their order and room allow (isotonic regression). */
function settle(layer: Member[], offsets: number[], fullPull: number): void {
  const blocks: { weight: number; place: number; size: number }[] = [];
  for (const [index, member] of layer.entries()) {
    // A slight pull to the middle holds nodes that have no edges.
    let [weight, sum] = [1e-4, 0];
    for (const other of [...member.before, ...member.after]) {
      const straightness = member.shape || other.shape ? 1 : 4;
      const pull = straightness / Math.hypot(other.place - member.place, fullPull);
      weight += pull;
      sum += pull * other.place;
    }
    const block = { weight, place: sum / weight - (offsets[index] ?? 0), size: 1 };
    for (let last = blocks.at(-1); last && last.place > block.place; last = blocks.at(-1)) {
      block.weight += last.weight;
      block.place += ((last.place - block.place) * last.weight) / block.weight;
      block.size += last.size;
      blocks.pop();
    }
    blocks.push(block);
  }
  const places = blocks.flatMap(({ place, size }) => Array<number>(size).fill(place));
  for (const [index, member] of layer.entries())
    member.place = (places[index] ?? 0) + (offsets[index] ?? 0);
}

function placeAcross(
  layers: Member[][],
  breadth: (shape: NodeShape) => number,
  gaps: typeof GAPS.down,
): void {
  const rows = layers.map((layer) => {
    let end = 0;
    const offsets = layer.map(({ shape }) => {
      const room = shape ? breadth(shape) + gaps.node : gaps.edge;
      end += room;
      return end - room / 2;
    });
    for (const [index, member] of layer.entries()) member.place = (offsets[index] ?? 0) - end / 2;
    return { layer, offsets };
  });
  for (let pass = 0; pass < PASSES; pass++) {
    const fullPull = FULL_PULL * 20 ** (1 - pass / PASSES);
    for (const { layer, offsets } of rows.reverse()) settle(layer, offsets, fullPull);
  }
}

/** Orders the nodes once, and gives the drawing for either direction. */
export function layered(request: LayoutRequest): (direction: Layers["direction"]) => Part {
  const { layers, chains } = inLayers(request);
  return (direction) => {
    const [across, along] =
      direction === "down" ? (["width", "height"] as const) : (["height", "width"] as const);
    const isDeep = direction === "down" && request.aspect > 1 && layers.length >= DEEP_FROM_LAYERS;
    const gaps = GAPS[isDeep ? "deep" : direction];
    placeAcross(layers, (shape) => shape[across], gaps);
    const nodes: PlacedNode[] = [];
    const ways = new Map<Member, Point[]>();
    let start = 0;
    for (const layer of layers) {
      const depth = Math.max(0, ...layer.map(({ shape }) => shape?.[along] ?? 0));
      const middle = start + depth / 2;
      for (const member of layer) {
        const place = Math.round(member.place);
        const at = (step: number) =>
          direction === "down" ? { x: place, y: step } : { x: step, y: place };
        // An edge runs straight through a layer that is deeper than the gap beyond it.
        const steps =
          depth > GAPS.down.layer ? [start + depth / 6, start + (5 * depth) / 6] : [middle];
        if (member.shape) nodes.push({ ...member.shape, ...at(middle) });
        else ways.set(member, steps.map(at));
      }
      const slants = layer.flatMap(({ place, after }) =>
        after.map((to) => Math.abs(to.place - place)),
      );
      const slantRoom = Math.min(gaps.slant * Math.max(0, ...slants), MOST_SLANT_ROOM);
      start += depth + gaps.layer + Math.round(slantRoom);
    }
    return {
      nodes,
      bends: chains.map(({ from, to, passes }) => ({
        ...{ from, to },
        points: passes.flatMap((member) => ways.get(member) ?? []),
      })),
    };
  };
}
