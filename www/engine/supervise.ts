// Watches one job on one worker, and keeps the promise that Stop and the time limit are prompt even
// while the engine is deep in a step that it cannot interrupt.

import type { Connection } from "./connection";
import { EngineError, stoppedByUser } from "./failure";
import type { Progress, Report } from "./generated/types";
import type { Call } from "./protocol";

/** How long the engine gets to give its own answer before its last partial one is used. */
const GRACE_MS = 350;
/** The same for a job that has sent none, and so has nothing to fall back on. */
const PATIENCE_MS = 450;
/** How long an overtaken worker may stay busy. Keeping it saves reading its files again. */
const WIND_DOWN_MS = 3000;
/** A longer delay overflows setTimeout, which then fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface RunOptions {
  /** Aborting resolves the job with its best result so far, or rejects with `stopped` if it has none. */
  signal?: AbortSignal;
  /** Aborting rejects with `stopped` at once, for a caller who no longer wants any result. */
  abandon?: boolean;
  onProgress?: (progress: Progress) => void;
}

export interface Outcome {
  resolve(report: Report): void;
  reject(error: unknown): void;
}

type Cause = "user" | "time";

/** Settles `outcome`, and returns once the worker is free or ended, which may be later. */
export async function supervise(
  connection: Connection,
  call: Call,
  { signal, abandon, onProgress }: RunOptions,
  outcome: Outcome,
): Promise<void> {
  if (abandon && signal?.aborted) return outcome.reject(stoppedByUser());
  const timers: ReturnType<typeof setTimeout>[] = [];
  const after = (ms: number, action: () => void) => {
    timers.push(setTimeout(action, Math.min(ms, LONGEST_TIMER_MS)));
  };
  let best: { report: Report; at: number } | undefined;
  let cutShortBy: Cause | undefined;
  let overtaken = false;

  function answerWithBest(cause: Cause): void {
    cutShortBy = cause;
    if (!best || overtaken) return;
    overtaken = true;
    const { report, at } = best;
    const waited = (performance.now() - at) / 1000;
    outcome.resolve(
      "stoppedBy" in report && report.task !== "query"
        ? { ...report, stoppedBy: cause, seconds: report.seconds + waited }
        : report,
    );
    if (connection.requestStop()) after(WIND_DOWN_MS, connection.end);
    else connection.end();
  }

  /** A worker that answers in time is kept, with the files that it has read. */
  function refuse(endAfterMs: number): void {
    overtaken = true;
    outcome.reject(stoppedByUser());
    after(endAfterMs, connection.end);
  }

  function stop(): void {
    const heard = connection.requestStop();
    if (abandon) {
      refuse(GRACE_MS);
      return;
    }
    if (heard) after(GRACE_MS, () => answerWithBest("user"));
    else answerWithBest("user");
    after(PATIENCE_MS, () => overtaken || refuse(0));
  }

  /** The engine's clock starts once the file is read, which its first partial report shows. */
  function startWatchdog(first: Report): void {
    const budget: number = Object(call.job).budget ?? Infinity;
    const seconds = Math.min(budget, first.task === "learn" ? first.settings.timeLimit : Infinity);
    if (seconds < Infinity) after(seconds * 1000 + GRACE_MS, () => answerWithBest("time"));
  }

  function track(progress: Progress): void {
    if (overtaken) return;
    const { partial } = progress;
    if (partial) {
      if (!best) startWatchdog(partial);
      best = { report: partial, at: performance.now() };
      if (cutShortBy) answerWithBest(cutShortBy);
    }
    if (!overtaken) onProgress?.(progress);
  }

  // A job that is stopped before it starts gets no time, which still gives a valid report.
  const unwanted = signal?.aborted === true;
  const job = unwanted ? { ...Object(call.job), budget: 0 } : call.job;
  signal?.addEventListener("abort", stop);
  try {
    const answer = await connection.run({ ...call, job }, track);
    if ("failure" in answer) outcome.reject(new EngineError(answer.failure));
    else if (unwanted && "stoppedBy" in answer.report && answer.report.stoppedBy) {
      outcome.resolve({ ...answer.report, stoppedBy: "user" });
    } else outcome.resolve(answer.report);
  } catch (error) {
    outcome.reject(error);
  } finally {
    signal?.removeEventListener("abort", stop);
    timers.forEach(clearTimeout);
  }
}
