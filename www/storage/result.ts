// The record of one job that was run. It is the same for every task, in the page and in a project.

import type {
  EdgeWeightsReport,
  Job,
  Prepare,
  Progress,
  Report,
  Signature,
  StrengthResult,
  VariableSummary,
} from "../engine/index";
import type { Preparation } from "./values";

export type Task = Job["task"];

export type TracePoint = Pick<Progress, "seconds" | "score" | "upperBound">;

export type Origin =
  | { kind: "edited"; runId: number | null }
  | { kind: "imported"; name: string }
  /** From another result. `method` follows "The network" in a methods paragraph. */
  | { kind: "derived"; name: string; method: string };

export interface Inputs {
  table: number;
  /**
   * The job's recipe with every guess spelled out, which gives the same dataset in any release.
   * A result from a version-1 project lacks it until its table is at hand.
   */
  recipe?: Prepare;
  /** The states as they were under that recipe. */
  variables: VariableSummary[];
  /** Its rows, gaps and columns under that recipe. Results of 0.2.0 and before lack it. */
  preparation?: Preparation;
  /** Its recipe no longer makes those variables of the table, so no further job may use it. */
  unrepeatable?: boolean;
  /** Its recipe is from an earlier format, and has not yet been tried on the table. */
  migrated?: boolean;
  /** Every table that the work was meant for, if there were several. */
  tables?: number[];
}

/** What was found about a learned run's own edges. A part is absent if it could not be had. */
export interface RunCheck {
  strength?: StrengthResult;
  weights?: EdgeWeightsReport;
}

/** `interrupted`: a crash or a reload ended it, and the report is the last that it sent. */
export type ResultStatus = "running" | "finished" | "stopped" | "interrupted";

export interface Result<T extends Task = Task> {
  /** Such as "run" and 2. The jobs of one press share these and the name, and are listed as one. */
  kind: string;
  id: number;
  /** Which of those jobs this is. */
  step: number;
  name?: string;
  /** As it was sent. */
  job: Extract<Job, { task: T }>;
  inputs: Inputs;
  /** Always has something to show. */
  report: Omit<Extract<Report, { task: T }>, "task"> & Pick<Signature, "chosen">;
  status: ResultStatus;
  /** The version of Dagsmith that computed it. */
  release: string;
  /** The best score over time, for a job that reports one. */
  trace?: TracePoint[];
  /** For a learned run, once it has been in view with its table at hand. */
  check?: RunCheck;
  /** For arcs that the user gave. */
  origin?: Origin;
}

export function isOf<T extends Task>(task: T) {
  return (result: Result): result is Result & Result<T> => result.job.task === task;
}

/** How a job ended that gave its own final report. */
export function endingOf(report: object): ResultStatus {
  return "status" in report && report.status === "stopped" ? "stopped" : "finished";
}

/** What is left of a result if its job goes no further. It claims no proof, and blames nobody. */
export function interrupted(result: Result): Result {
  const { status, report, trace } = result;
  if (status !== "running") return result;
  const seconds = trace?.at(-1)?.seconds;
  const ending = { status: "stopped", stoppedBy: null, ...(seconds && { seconds }) };
  return { ...result, status: "interrupted", report: { ...report, ...ending } };
}

/** Such as "run 2", or "run 2 (no tiers)". */
export function titleOf({ kind, id, name }: Pick<Result, "kind" | "id" | "name">): string {
  return `${nounOf(kind)} ${id}${name === undefined ? "" : ` (${name})`}`;
}

/** For the kinds whose stored name would not tell a reader what they are. */
const NOUNS = new Map([
  ["posterior", "edge probabilities"],
  ["shortlist", "near-best list"],
  ["grouping", "group comparison"],
]);

export function nounOf(kind: string): string {
  return NOUNS.get(kind) ?? kind;
}
