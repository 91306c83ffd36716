// The near-best networks, as words and lines.

import type { NearBestReport } from "../../engine/index";
import { type Drawing, type Edge, joins, pairKey, plainDrawing } from "../../network/edges";
import { counted, formatCount } from "../../ui/numbers";

export function shortlistHeadline(report: NearBestReport): string {
  const { networks, complete, exhaustive, shared, limit, status } = report;
  const count = networks.length;
  if (count === 1) {
    if (complete) return "No other network explains the table nearly as well";
    if (exhaustive) return "Other networks are nearly as good, but the list is limited to one";
    if (limit === 1) return "The list is limited to one network, so it shows no others";
    return status === "stopped"
      ? "Stopped before any other network was found"
      : "No other network was found that is nearly as good";
  }
  const edges = shared.length === 1 ? "this edge" : `these ${counted(shared.length, "edge")}`;
  const sharing =
    shared.length === 0
      ? "they share no edge"
      : `${complete ? "all" : "those listed"} share ${edges}`;
  return `${complete ? "" : "At least "}${formatCount(count)} networks explain the table about as well; ${sharing}`;
}

export function extentOf(report: NearBestReport): string {
  const { complete, exhaustive, bestStatus, status, bayesFactor, limit } = report;
  const within = `within a Bayes factor of ${bayesFactor} of the best`;
  if (complete) return `The list is complete: no other class is ${within}.`;
  if (exhaustive)
    return `The list is cut short at the best ${formatCount(limit)}: more are ${within}.`;
  const cause =
    status === "stopped"
      ? "the search was stopped"
      : bestStatus === "optimal"
        ? "there are too many variables to rule out others"
        : "the gaps were estimated";
  return `The list is cut short, since ${cause}. These are ${within}${bestStatus === "optimal" ? "" : " found"}, and others may be too.`;
}

/** How many times likelier the best is than a network with this score. */
export function factorOf({ networks }: NearBestReport, score: number): string {
  return Math.exp((networks[0]?.score ?? score) - score).toFixed(1);
}

/** The edges that only some have, with the number that do, the commonest first. */
export function disputedEdges({ networks }: NearBestReport): [ends: string[], count: number][] {
  const counts = new Map<string, [string[], number]>();
  for (const arc of networks.flatMap(({ arcs }) => arcs)) {
    const key = pairKey(arc);
    counts.set(key, [arc.toSorted(), (counts.get(key)?.[1] ?? 0) + 1]);
  }
  return [...counts.values()]
    .filter(([, count]) => count < networks.length)
    .sort((a, b) => b[1] - a[1]);
}

/** The layout follows the best network, so that the nodes hold still from one to the next. */
export function shortlistDrawing({ networks, shared }: NearBestReport, place: number): Drawing {
  const { arcs = [], pdag = { directed: [], undirected: [] } } = networks[place] ?? {};
  const edges = plainDrawing({ arcs, pdag, cpdag: pdag }, "class").edges.map(
    (edge): Edge => ({
      ...edge,
      kind: shared.some((ends) => joins(edge, ends)) ? "learned" : "second-only",
    }),
  );
  return {
    edges,
    arcs: networks[0]?.arcs ?? [],
    legend: [
      { kind: "learned", directed: false, label: "In all of them" },
      { kind: "second-only", directed: false, label: "Only in some" },
    ],
  };
}
