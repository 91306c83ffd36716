// Runs: the results that are one network each, whether it was learned or given.

import type { Job, ScoreChoice, ScoreReport } from "../../engine/index";
import type { Origin, Result, TracePoint } from "../../storage/result";
import { sameData } from "./sameData";
import type { Document, Table } from "./store";

export type LearnJob = Extract<Job, { task: "learn" }> & Pick<Table, "prepare" | "constraints">;

export type ScoreJob = Extract<Job, { task: "score" }> &
  Pick<Table, "prepare" | "constraints"> &
  Required<Pick<Job, "score">>;

export interface LearnedRun extends Result<"learn"> {
  job: LearnJob;
  origin?: undefined;
  trace: TracePoint[];
}

/** A network that no method found, and which therefore has a score but no proof. */
export interface GivenRun extends Result<"score"> {
  job: ScoreJob;
  origin: Origin;
}

export type Run = LearnedRun | GivenRun;

export function isRun(result: Result): result is Result & Run {
  return result.kind === "run";
}

/** Whether its arrows are the person's own assumptions. */
export function isOwn(run: Run | undefined): run is GivenRun {
  return run?.origin !== undefined && run.origin.kind !== "derived";
}

/** A network's arcs with those of its unmeasured variables, as a job takes them. */
export function assumptionsIn({ arcs, unmeasured }: Pick<ScoreReport, "arcs" | "unmeasured">) {
  return { arcs: unmeasured ? [...arcs, ...unmeasured.arcs] : arcs, latent: unmeasured?.variables };
}

/** A table's runs, the oldest first, without a search that is still going. */
export function runsOf({ results }: Document, tableId: number | null): Run[] {
  return results
    .filter(isRun)
    .filter(({ inputs, status }) => inputs.table === tableId && status !== "running");
}

export function findRun({ results }: Document, runId: number | null): Run | undefined {
  return results.filter(isRun).find(({ id }) => id === runId);
}

export function measureOf(run: Run): ScoreChoice {
  return run.origin ? run.job.score : run.report.settings.score;
}

/** A run that proved the optimum of the very problem that `run` only searched. */
export function provedRival(document: Document, run: Run): LearnedRun | undefined {
  if (run.origin || run.report.status === "optimal" || run.job.maxTreewidth) return undefined;
  const problem = ({ inputs, job, report: { settings } }: LearnedRun) => [
    inputs.recipe ?? job.prepare,
    job.constraints,
    settings.score,
    settings.maxParents,
  ];
  return runsOf(document, run.inputs.table)
    .filter((other): other is LearnedRun => !other.origin && other.report.status === "optimal")
    .findLast((other) => sameData(problem(other), problem(run)));
}

/** The best of the networks that a run's own search went on to find. */
export function betterRun(document: Document, run: Run): Run | undefined {
  return runsOf(document, run.inputs.table).findLast(
    (other) =>
      other.report.score > run.report.score && other.id > run.id && sameData(other.job, run.job),
  );
}
