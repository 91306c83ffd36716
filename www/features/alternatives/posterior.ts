// The probabilities of arcs, as edges, words and lines.

import type { ArcPosteriorReport } from "../../engine/index";
import type { Drawing, Edge, LegendEntry } from "../../network/edges";
import { pairKey } from "../../network/edges";
import { type Run, runsOf } from "../../state/document/runs";
import { sameData } from "../../state/document/sameData";
import type { Document } from "../../state/document/store";
import { counted, formatCount } from "../../ui/numbers";
import { describeLimit, describeScore, listed } from "../../ui/wording";
import type { Posterior } from "./kinds";

/** An edge that the best network lacks is listed from this probability. */
const WORTH_LISTING = 0.2;
export const LIKELY = 0.5;
const NEARLY_SURE = 0.95;

export interface EdgeChance {
  /** The likelier direction. */
  from: string;
  to: string;
  /** Of the edge in either direction. */
  probability: number;
  /** Of that probability, the share that points this way. */
  share: number;
  isInBest: boolean;
}

/** Never rounds to certainty, either way. */
export function chance(p: number): string {
  const whole = Math.round(100 * p);
  return whole >= 100 ? "> 99%" : whole <= 0 ? "< 1%" : `${whole}%`;
}

/** Scores that differ by less than this share are tied. */
const TIED = 1e-9;

/**
 * The best run on the same problem, unless the report's own network beats it. The edges are judged
 * against that, so that this view and Learn speak of the same best network.
 */
export function bestRunFor({ job, inputs, report }: Posterior, document: Document) {
  const problem = [inputs.recipe, job.constraints, report.score, report.maxParents];
  const runs = runsOf(document, inputs.table).filter(({ origin, job, inputs, report }) => {
    if (origin || !("settings" in report)) return false;
    const { score, maxParents } = report.settings;
    return sameData([inputs.recipe, job.constraints, score, maxParents], problem);
  });
  const best = Math.max(
    ...[{ report: report.network }, ...runs].map((one) => one.report?.score ?? -Infinity),
  );
  const tied = runs.filter((run) => run.report.score >= best - TIED * Math.abs(best));
  return tied.find((run) => "status" in run.report && run.report.status === "optimal") ?? tied[0];
}

export function judgedAgainst<P extends Posterior>(made: P, run: Run | undefined): P {
  return run ? { ...made, report: { ...made.report, network: run.report } } : made;
}

/** The likeliest first. */
export function edgeChances({ arcs, network }: ArcPosteriorReport): EdgeChance[] {
  const best = new Set(network?.arcs.map(pairKey));
  const edges = new Map<string, EdgeChance>();
  // A wide table's report leaves out the arcs that no draw had.
  const own = arcs.length > 0 ? (network?.arcs ?? []) : [];
  for (const { from, to, probability } of [
    ...arcs,
    ...own.map(([from, to]) => ({ from, to, probability: 0 })),
  ]) {
    const ends = pairKey([from, to]);
    const likelier = edges.get(ends) ?? {
      from,
      to,
      probability: 0,
      share: 1,
      isInBest: best.has(ends),
    };
    if (edges.has(ends) && probability === 0) continue;
    const total = likelier.probability + probability;
    const share = likelier.probability > 0 ? likelier.probability / total : 1;
    edges.set(ends, { ...likelier, probability: total, share });
  }
  return [...edges.values()]
    .filter(({ probability, isInBest }) => isInBest || probability >= WORTH_LISTING)
    .sort((a, b) => b.probability - a.probability);
}

export function posteriorHeadline({ report }: Posterior): string {
  if (report.arcs.length === 0) return "No probability is known yet";
  const own = edgeChances(report).filter(({ isInBest }) => isInBest);
  const sure = own.filter(({ probability }) => probability >= NEARLY_SURE).length;
  if (own.length === 0) return "The best network found has no edges";
  return `Of ${counted(own.length, "edge")} in the best network found, ${sure} ${sure === 1 ? "is" : "are"} at least 95% likely`;
}

export function lackedSentence(edges: EdgeChance[]): string {
  const lacked = edges.filter(({ isInBest, probability }) => !isInBest && probability >= LIKELY);
  const named = lacked
    .slice(0, 5)
    .map(({ from, to, probability }) => `${from} – ${to} (${chance(probability)})`);
  if (lacked.length === 0) return "It lacks no edge that is more likely than not.";
  return `It lacks ${counted(lacked.length, "likely edge")}${lacked.length > named.length ? ", among them" : ":"} ${listed(named)}.`;
}

export function methodNote({ job, report }: Posterior): string {
  const { convergence, score, maxParents } = report;
  const over = `networks with ${describeLimit(job.maxParents ?? maxParents)} per variable, weighted by ${describeScore(score)}`;
  if (!convergence) return `Summed exactly over all allowed ${over}.`;
  return `${report.status === "stopped" ? "Stopped early, and only estimated" : "Estimated"} from ${formatCount(convergence.samples)} draws of ${over}.`;
}

export function convergenceNote({
  chains,
  converged,
  standardError,
}: NonNullable<ArcPosteriorReport["convergence"]>): string {
  const error = `the largest standard error of an arc is ${(100 * standardError).toFixed(1)} percentage points`;
  return converged
    ? `The ${chains} chains agree: ${error}.`
    : `The ${chains} chains have not converged, so these figures are rough: ${error}. Raise the effort.`;
}

const width = (probability: number) => 0.4 + 2.4 * probability;
const LACKED = { colour: "var(--second)", dash: "6 3" };
/** An edge gets an arrow if this share of its probability points one way. */
const DIRECTED = 0.9;

export function posteriorDrawing({ report }: Posterior): Drawing {
  const shown = edgeChances(report).filter(
    ({ isInBest, probability }) => isInBest || probability >= LIKELY,
  );
  const edges = shown.map(
    ({ from, to, probability, share, isInBest }): Edge => ({
      ...{ from, to, directed: share >= DIRECTED, kind: "learned" },
      stroke: { width: width(probability), ...(!isInBest && LACKED) },
      note: `probability ${chance(probability)}`,
    }),
  );
  const line = { kind: "learned", directed: false } as const;
  const legend: LegendEntry[] = [
    ...[0.95, 0.3].map((p) => ({
      ...line,
      stroke: { width: width(p) },
      label: `${chance(p)} likely`,
    })),
    { ...line, directed: true, label: "Points this way 9 times in 10" },
    { ...line, stroke: { ...LACKED, width: 2 }, label: "Likely, but not in the best" },
  ];
  return { edges, legend, arcs: report.network?.arcs ?? [] };
}
