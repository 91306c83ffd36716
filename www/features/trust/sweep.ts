// Looking things up in a sweep over priors.

import type { Arc, Stretch, SweepPoint, SweepResult } from "../../engine/index";
import { pairKey } from "../../network/edges";
import type { Trusted, TrustFigure } from "./check";

export type Interval = [low: number, high: number];

export function ownEss({ report }: Trusted): number | undefined {
  const score = report.costs.network?.settings.score;
  return score?.ess ?? score?.penalty;
}

export function shownSweep({ report, ordered }: Trusted, figure: TrustFigure): SweepResult | null {
  return (figure.ordered && ordered?.report) || report.sweep;
}

/** The point nearest to the ESS that was asked for, which an earlier grid may have had. */
export function shownPoint(trusted: Trusted, figure: TrustFigure): SweepPoint | undefined {
  const wanted = figure.ess ?? ownEss(trusted) ?? 0;
  const distance = ({ ess }: SweepPoint) => Math.abs(ess - wanted);
  const [first, ...others] = shownSweep(trusted, figure)?.points ?? [];
  return first && others.reduce((a, b) => (distance(b) < distance(a) ? b : a), first);
}

export function stretchAt({ classes }: SweepResult, ess: number): Stretch | undefined {
  return classes.find(({ from, to }) => from <= ess && ess <= to);
}

export interface Presence {
  name: string;
  ends: Arc;
  /** At each point. */
  present: boolean[];
}

/** Every edge that any point has, in the order in which they come and then go. */
export function presences({ points }: SweepResult): Presence[] {
  const edges = new Map<string, Presence>();
  points.forEach(({ arcs }, index) => {
    for (const [from, to] of arcs) {
      const key = pairKey([from, to]);
      const edge = edges.get(key) ?? {
        name: `${from} – ${to}`,
        ends: [from, to],
        present: points.map(() => false),
      };
      edge.present[index] = true;
      edges.set(key, edge);
    }
  });
  return [...edges.values()].sort(
    ({ present: a }, { present: b }) =>
      a.indexOf(true) - b.indexOf(true) || a.lastIndexOf(true) - b.lastIndexOf(true),
  );
}
