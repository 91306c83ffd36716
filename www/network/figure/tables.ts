// A drawing's edges as tables.

import type { Cell } from "../../ui/csv";
import { type Edge, endsOf } from "../edges";

export function edgeList(edges: Edge[]): Cell[][] {
  const marks = edges.some((edge) => edge.marks) ? ["mark at from", "mark at to"] : [];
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

/** A 1 stands for an arrow from the row to the column. An edge without a direction has both, as in bnlearn. */
export function adjacencyMatrix(names: string[], edges: Edge[]): Cell[][] {
  const all = [...new Set([...names, ...edges.flatMap(({ lag }) => lag?.name ?? [])])];
  const targets = new Map(all.map((name) => [name, new Set<string>()]));
  for (const edge of edges) {
    const [[from, to], { directed }] = [endsOf(edge), edge];
    targets.get(from)?.add(to);
    if (!directed) targets.get(to)?.add(from);
  }
  const rows = [...targets].map(([from, own]) => [from, ...all.map((to) => Number(own.has(to)))]);
  return [["", ...all], ...rows];
}
