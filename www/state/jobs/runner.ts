// The one runner of long work. It queues the work, shows its progress, stops it, and keeps every
// report that the engine sends as a result in the document, where autosave finds it.

import { isStop } from "../../engine/failure";
import type { Job, Progress, Report, ReportOf } from "../../engine/index";
import { endingOf, interrupted, type Result, type ResultStatus } from "../../storage/result";
import { belongsTo, inputsFrom, putResults, type ResultId } from "../document/results";
import { newId, type Table, useDocument } from "../document/store";
import { lanes } from "./engine";
import { dismissProblem, reportProblem } from "./problems";
import { type Kind, useJobs, type Work } from "./store";
import { extendTrace } from "./trace";

/** Takes a job over once its result is worth having, so that the work can end while the job goes on. */
export interface Follower {
  /** Is told of all the job's progress, before and after. */
  onProgress(progress: Progress): void;
  ready: Promise<void>;
  takeOver(kept: ResultId, ended: Promise<Report>, controller: AbortController): void;
}

export interface Step<J extends Job> {
  follower?: Follower;
  /** Goes before the engine's phases. */
  label?: string;
  /** The part of the whole work's progress that this job is. */
  span?: [start: number, end: number];
  /** Whether a report has anything to show. One that has not is never kept. */
  usable?: (report: ReportOf<J>) => boolean;
}

/** Resolves to null if the job left no result. It rejects if the engine refuses or crashes. */
export type RunJob = <J extends Job>(
  table: Table,
  job: J,
  step?: Step<J>,
) => Promise<ReportOf<J> | null>;

/** The jobs of one press. Once `signal` is aborted, `run` starts no more of them. */
export type Steps = (run: RunJob, signal: AbortSignal) => Promise<unknown>;

interface Control {
  whole: AbortController;
  present?: { table: number; job: AbortController };
  /** The tables on which nothing more is to be run or kept. */
  dropped: Set<number>;
}

const controls = new Map<number, Control>();
let keys = 0;
let queue: Promise<unknown> = Promise.resolve();

function update(key: number, change: Partial<Work>): void {
  useJobs.setState(({ works }) => ({
    works: works.map((work) => (work.key === key ? { ...work, ...change } : work)),
  }));
}

function jobRunner({ key, kind, tables }: Work, control: Control, onFirst?: OnFirst): RunJob {
  let id: number | undefined;
  let steps = 0;

  function keep(result: Omit<Result, "kind" | "id">): void {
    if (control.dropped.has(result.inputs.table)) return;
    const first = id === undefined;
    id ??= newId(kind.name);
    const own = { kind: kind.name, id };
    const name = useDocument.getState().results.find(belongsTo(own))?.name;
    putResults({ ...result, ...own, name });
    if (!first) return;
    update(key, { id });
    onFirst?.(id);
  }

  return async <J extends Job>(table: Table, job: J, options: Step<J> = {}) => {
    const { label = "", span: [start, end] = [0, 1], usable = () => true, follower } = options;
    const { run, defaults } = (await lanes()).long;
    if (control.whole.signal.aborted || control.dropped.has(table.id)) return null;
    const inputs = { ...inputsFrom(table), tables: tables.length > 1 ? tables : undefined };
    const made = { step: steps++, job, inputs, release: defaults.version };
    let report: Report | undefined;
    let trace: Result["trace"];
    let isTakenOver = false;

    function note(status: ResultStatus, latest: Report | null, point?: Progress): void {
      const before = { report, trace };
      if (latest && usable(latest as ReportOf<J>)) report = latest;
      const reached = point ?? (latest && "upperBound" in latest ? latest : undefined);
      if (reached && reached.score !== null) trace = extendTrace(trace ?? [], reached);
      const same = status === "running" && before.report === report && before.trace === trace;
      if (report && !same) keep({ ...made, report, status, trace });
    }

    function onProgress(progress: Progress): void {
      follower?.onProgress(progress);
      if (isTakenOver) return;
      const { phase, fraction: done, partial } = progress;
      const fraction = done === null ? start || null : start + done * (end - start);
      note("running", partial, progress);
      update(key, { phase: label + phase, fraction, progress });
    }

    function keepUnfinished(): void {
      if (!report) return;
      keep(interrupted({ ...made, kind: kind.name, id: 0, report, trace, status: "running" }));
    }

    const controller = new AbortController();
    const { signal } = controller;
    control.present = { table: table.id, job: controller };
    update(key, { phase: `${label}Starting`, fraction: start || null, progress: null });
    try {
      const ended = run(job, table.file, { signal, onProgress });
      const early = await Promise.race([ended, follower?.ready ?? ended]);
      if (!early && id !== undefined && !signal.aborted) {
        isTakenOver = true;
        keepUnfinished();
        follower?.takeOver({ kind: kind.name, id }, ended, controller);
        return report as ReportOf<J>;
      }
      const final = await ended;
      note(endingOf(final), final);
      if (final.faults) reportProblem("This result needs care", new Error(final.faults.join(" ")));
      return report && !control.dropped.has(table.id) ? (report as ReportOf<J>) : null;
    } catch (error) {
      if (!report && signal.aborted && isStop(error)) return null;
      keepUnfinished();
      throw error;
    }
  };
}

type OnFirst = (id: number) => void;

/**
 * Runs the steps once earlier work is over, and resolves to the id of their results, if any.
 * `onFirst` is called when the first of them is in the document.
 */
export async function runWork(
  kind: Kind,
  tables: Table[],
  steps: Steps,
  onFirst?: OnFirst,
): Promise<number | null> {
  const ahead = useJobs.getState().works.at(-1);
  const work: Work = {
    ...{ key: keys++, kind, tables: tables.map(({ id }) => id), id: null },
    ...{ fraction: null, progress: null },
    phase: ahead ? `Waiting for the ${ahead.kind.name} to end` : "Starting",
  };
  const control: Control = { whole: new AbortController(), dropped: new Set() };
  const { signal } = control.whole;
  controls.set(work.key, control);
  dismissProblem();
  useJobs.setState(({ works }) => ({ works: [...works, work] }));

  let begun = false;
  const done = queue
    .then(() => {
      begun = true;
      return signal.aborted || steps(jobRunner(work, control, onFirst), signal);
    })
    .catch((error) => reportProblem(kind.failure, error));
  queue = done;
  const leftQueue = new Promise((end) => signal.addEventListener("abort", () => begun || end(0)));
  await Promise.race([done, leftQueue]);

  const { works } = useJobs.getState();
  controls.delete(work.key);
  useJobs.setState({ works: works.filter(({ key }) => key !== work.key) });
  return works.find(({ key }) => key === work.key)?.id ?? null;
}

/** Keeps what the work has found. Work that has not begun only leaves the queue. */
export function stopWork({ key }: Work): void {
  const control = controls.get(key);
  control?.whole.abort();
  control?.present?.job.abort();
}

function drop(work: Work, tables: number[]): void {
  const control = controls.get(work.key);
  if (!control) return;
  for (const table of tables) control.dropped.add(table);
  if (work.tables.every((table) => control.dropped.has(table))) stopWork(work);
  else if (control.present && tables.includes(control.present.table)) control.present.job.abort();
}

/** Ends the work on a result that is being removed, so that no late report brings it back. */
export function abandonResult({ kind, id }: ResultId): void {
  for (const work of useJobs.getState().works) {
    if (work.kind.name === kind && work.id === id) drop(work, work.tables);
  }
}

/** The same for a table. Work on several goes on with the others. */
export function abandonTable(tableId: number): void {
  for (const work of useJobs.getState().works) drop(work, [tableId]);
}
