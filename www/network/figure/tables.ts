// A drawing's edges as tables.

import type { Cell } from "../../ui/csv";
import type { Edge } from "../edges";

export function edgeList(edges: Edge[]): Cell[][] {
  return [
    ["from", "to", "directed", "kind"],
    ...edges.map(({ from, to, directed, kind }) => [from, to, String(directed), kind]),
  ];
}

/** A 1 stands for an arrow from the row to the column. An edge without a direction has both, as in bnlearn. */
export function adjacencyMatrix(names: string[], edges: Edge[]): Cell[][] {
  const targets = new Map(names.map((name) => [name, new Set<string>()]));
  for (const { from, to, directed } of edges) {
    targets.get(from)?.add(to);
    if (!directed) targets.get(to)?.add(from);
  }
  const rows = [...targets].map(([from, own]) => [from, ...names.map((to) => Number(own.has(to)))]);
  return [["", ...names], ...rows];
}
