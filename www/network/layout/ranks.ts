// Puts each node in a layer: parents before children, tiers in their order, and arcs as short as can be.

import { Graph, layout } from "@dagrejs/dagre";
import type { Arc } from "../../engine/index";
import type { LayoutRequest } from "./request";

/** Against 1 for the edges that only hold a node within its tier. */
const ARC_WEIGHT = 1000;

/** Those that bands can show. A path may run back to an earlier tier through a variable that has none. */
function withTheTiers(arcs: Arc[], tierOf: Map<string, number>): Arc[] {
  const earliest = new Map(tierOf);
  const at = (name: string) => earliest.get(name) ?? 0;
  const lagging = () => arcs.find(([from, to]) => !tierOf.has(to) && at(to) < at(from));
  for (let arc = lagging(); arc; arc = lagging()) earliest.set(arc[1], at(arc[0]));
  return arcs.filter(([from, to]) => at(from) <= at(to));
}

/** By dagre's network simplex, with a node between each two tiers. */
function shortestArcs(names: string[], arcs: Arc[], tierOf: Map<string, number>) {
  const graph = new Graph().setGraph({});
  // dagre keeps nodes as keys of plain objects, where some column names would not be safe.
  const key = (name: string) => `n${names.indexOf(name)}`;
  const node = (id: string) => graph.setNode(id, { width: 1, height: 1 });
  const tiers = new Set(tierOf.values()).size;
  for (const name of names) node(key(name));
  for (let tier = 1; tier < tiers; tier++) node(`before${tier}`);
  for (const [from, to] of arcs) graph.setEdge(key(from), key(to), { weight: ARC_WEIGHT });
  for (const [name, tier] of tierOf) {
    if (tier > 0) graph.setEdge(`before${tier}`, key(name), {});
    if (tier + 1 < tiers) graph.setEdge(key(name), `before${tier + 1}`, {});
  }
  layout(graph, { disableOptimalOrderHeuristic: true });
  const heights = names.map((name): number => graph.node(key(name)).y);
  const levels = [...new Set(heights)].sort((a, b) => a - b);
  return new Map(names.map((name, index) => [name, levels.indexOf(heights[index] ?? 0)]));
}

/** Each node's layer, from 0. */
export function ranks({ shapes, arcs: all, tiers = [] }: LayoutRequest): Map<string, number> {
  const names = shapes.map(({ name }) => name);
  const tierOf = new Map(tiers.flatMap((tier, index) => tier.map((name) => [name, index])));
  const arcs = withTheTiers(all, tierOf);
  const rankOf = shortestArcs(names, arcs, tierOf);
  const ranksOf = (some: string[]) => some.map((name) => rankOf.get(name) ?? 0);

  // A node with as many arcs in as out can move at no cost, and goes where there is most room.
  for (const name of names) {
    const above = ranksOf(arcs.flatMap(([from, to]) => (to === name ? [from] : [])));
    const below = ranksOf(arcs.flatMap(([from, to]) => (from === name ? [to] : [])));
    if (above.length !== below.length) continue;
    const others = ranksOf(names.filter((other) => other !== name));
    const crowd = (rank: number) => others.filter((other) => other === rank).length;
    const free = ranksOf(tiers[tierOf.get(name) ?? -1] ?? names).filter(
      (rank) => rank > Math.max(...above) && rank < Math.min(...below),
    );
    const [roomiest] = [...ranksOf([name]), ...free].sort((a, b) => crowd(a) - crowd(b));
    rankOf.set(name, roomiest ?? 0);
  }
  return rankOf;
}
