// A drawing's edges as tables.

import type { EdgeWeight } from "../../engine/index";
import type { Cell } from "../../ui/csv";
import { type Edge, endsOf } from "../edges";

/** The weight comes third, where qgraph looks for it. */
export function weightList(edges: EdgeWeight[]): Cell[][] {
  return [
    ["from", "to", "weight", "lower", "upper"],
    ...edges.map(({ between, weight, interval }) => [
      ...between,
      weight,
      ...(interval ?? [null, null]),
    ]),
  ];
}

export function edgeList(edges: Edge[]): Cell[][] {
  const marks = edges.some((edge) => edge.marks) ? ["mark at from", "mark at to"] : [];
  if (edges.some(({ weighed }) => weighed))
    return weightList(edges.flatMap(({ weighed }) => weighed ?? []).reverse());
  return [
    ["from", "to", "directed", "kind", ...marks],
    ...edges.map((edge) => [
      ...endsOf(edge),
      String(edge.directed),
      edge.kind,
      ...(edge.marks ?? []),
    ]),
  ];
}

/** A 1, or its weight, stands for an arrow from the row to the column. An edge without a direction has both, as in bnlearn. */
export function adjacencyMatrix(names: string[], edges: Edge[]): Cell[][] {
  const all = [...new Set([...names, ...edges.flatMap(({ lag }) => lag?.name ?? [])])];
  const targets = new Map(all.map((name) => [name, new Map<string, number | null>()]));
  for (const edge of edges) {
    const [[from, to], { directed, weighed }] = [endsOf(edge), edge];
    const weight = weighed ? weighed.weight : 1;
    targets.get(from)?.set(to, weight);
    if (!directed) targets.get(to)?.set(from, weight);
  }
  const rows = [...targets].map(([from, own]) => [
    from,
    ...all.map((to) => (own.has(to) ? (own.get(to) ?? null) : 0)),
  ]);
  return [["", ...all], ...rows];
}
