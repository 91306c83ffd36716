// On a wide table the best network is found long before it is proved. Once it has settled it is a run like any other,
// and the search goes on behind it.

import type { LearnReport, Progress, Report } from "../../engine/index";
import { endingOf, interrupted, type Result } from "../../storage/result";
import { putResults } from "../document/results";
import { findRun, type LearnedRun, type LearnJob } from "../document/runs";
import { newId, type Table, useDocument } from "../document/store";
import { lanes } from "../jobs/engine";
import { reportProblem } from "../jobs/problems";
import type { Follower } from "../jobs/runner";
import { type Proof, useJobs } from "../jobs/store";
import { extendTrace } from "../jobs/trace";
import { RUN, useSession } from "./store";

/** A network has settled when it has not improved for this long, nor for half as long as it took to find. */
const SETTLED_SECONDS = 3;

const isBetter = (score: number, than: number) => score - than > 1e-9 * Math.abs(than);

/** One search, from the moment that its run is in use until it has ended of itself. */
class Proving {
  readonly #stopped = new AbortController();
  readonly #table: Table;
  readonly #job: LearnJob;
  #runId: number;
  /** A run that has been in view never changes its network. */
  #wasShown = true;
  #upperBound: number | null = null;

  constructor(table: Table, job: LearnJob, runId: number) {
    [this.#table, this.#job, this.#runId] = [table, job, runId];
  }

  readonly #stop = () => this.#stopped.abort();

  get #run(): LearnedRun | undefined {
    const run = findRun(useDocument.getState(), this.#runId);
    return run?.origin || run?.job !== this.#job ? undefined : run;
  }

  #publish(isRunning: boolean | null): void {
    const own = { runId: this.#runId, upperBound: this.#upperBound, stop: this.#stop };
    const listed: Proof[] = isRunning === null ? [] : [{ ...own, isRunning }];
    useJobs.setState(({ proofs }) => ({
      proofs: [...proofs.filter(({ stop }) => stop !== this.#stop), ...listed],
    }));
  }

  /** A better network becomes a run of its own, to which the proof then belongs. */
  #offer(report: LearnReport): void {
    const run = this.#run;
    if (!run || !isBetter(report.score, run.report.score)) return;
    if (this.#wasShown) [this.#runId, this.#wasShown] = [newId(RUN.name), false];
    const better = {
      ...run,
      id: this.#runId,
      name: undefined,
      check: undefined,
      report,
      status: "running",
    };
    putResults(interrupted({ ...better, trace: extendTrace(run.trace, report) } as Result));
  }

  onProgress({ partial, upperBound }: Progress): void {
    if (partial?.task === "learn") this.#offer(partial);
    if (upperBound !== null) this.#upperBound = Math.min(this.#upperBound ?? Infinity, upperBound);
    this.#publish(true);
  }

  /** The run keeps its own network, even where the search ended on one that ties with it. */
  #mark(final: LearnReport): void {
    this.#offer(final);
    const run = this.#run;
    if (!run) return;
    const { status, stoppedBy, seconds, solver, provedLimit, coversAllNetworks } = final;
    const bounds = [final.upperBound, this.#upperBound].filter((bound) => bound !== null);
    const upperBound = bounds.length > 0 ? Math.max(run.report.score, Math.min(...bounds)) : null;
    const ending = { status, stoppedBy, seconds, solver, provedLimit, coversAllNetworks };
    const report = { ...run.report, ...ending, upperBound };
    const trace = extendTrace(run.trace, report);
    putResults({ ...run, report, trace, status: endingOf(final) } as Result);
  }

  /** Other long work aborts the job, which then starts afresh. */
  async follow(first: Promise<Report>, firstController: AbortController): Promise<void> {
    const { long, giveWay, idle } = await lanes();
    const { signal } = this.#stopped;
    let [ended, controller] = [first, firstController];
    signal.addEventListener("abort", () => {
      controller.abort();
      this.#publish(null);
    });
    const ends = [
      useDocument.subscribe(() => queueMicrotask(() => this.#run || this.#stop())),
      useSession.subscribe(({ runId }) => {
        this.#wasShown ||= runId === this.#runId;
      }),
    ];
    try {
      for (;;) {
        giveWay(controller);
        this.#publish(true);
        const final = await ended.catch((error) => {
          if (!controller.signal.aborted) throw error;
        });
        const gaveWay = !signal.aborted && (final?.task !== "learn" || final.stoppedBy === "user");
        if (!gaveWay) return final?.task === "learn" ? this.#mark(final) : undefined;
        this.#publish(false);
        await idle();
        if (signal.aborted) return;
        controller = new AbortController();
        const onProgress = (progress: Progress) => this.onProgress(progress);
        ended = long.run(this.#job, this.#table.file, { signal: controller.signal, onProgress });
      }
    } catch (error) {
      reportProblem("Could not go on with the proof", error);
    } finally {
      for (const end of ends) end();
      this.#publish(null);
    }
  }
}

/** For a search that proves. */
export function provingBehind(table: Table, job: LearnJob): Follower {
  let settle = () => {};
  let timer: ReturnType<typeof setTimeout> | undefined;
  let best: number | undefined;
  let proving: Proving | undefined;
  return {
    ready: new Promise((resolve) => {
      settle = resolve;
    }),
    onProgress(progress) {
      const { partial, seconds } = progress;
      if (proving) return proving.onProgress(progress);
      if (partial?.task !== "learn" || (best !== undefined && !isBetter(partial.score, best)))
        return;
      best = partial.score;
      clearTimeout(timer);
      timer = setTimeout(settle, 1000 * Math.max(SETTLED_SECONDS, seconds / 2));
    },
    takeOver({ id }, ended, controller) {
      proving = new Proving(table, job, id);
      proving.follow(ended, controller);
    },
  };
}
