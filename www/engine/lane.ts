// One queue of jobs in front of one worker, which is replaced whenever it ends.

import { type Connection, connectSingle } from "./connection";
import { EngineError, stoppedByUser } from "./failure";
import type { Job, Report, Signature } from "./generated/types";
import type { Call } from "./protocol";
import { type Outcome, type RunOptions, supervise } from "./supervise";

/** The signature is optional for the programs that make a report themselves. */
export type ReportOf<J extends Job> = Extract<Report, { task: J["task"] }> & Partial<Signature>;

/** One job often brings on another, so the warm-up leaves this long a pause after each. */
const PAUSE_MS = 400;

export interface Lane {
  readonly connection: Connection;
  /**
   * How long the worker has been at its present job, even one that was answered for it. An
   * abandoned job does not count, as it is about to end.
   */
  readonly busyMs: number;
  run<J extends Job>(job: J, file: File, options?: RunOptions): Promise<ReportOf<J>>;
  freshSeed(): Promise<number>;
  /** Warms the worker up in the pauses between jobs. A replacement goes without, as someone is waiting for it. */
  warmUp(): Promise<void>;
}

/** Uses a worker of its own, so that a job aborted in the queue need not wait for its turn. */
async function answerAside(call: Call, options: RunOptions, outcome: Outcome): Promise<void> {
  const spare = await connectSingle();
  await supervise(spare, call, options, outcome);
  spare.end();
}

export function createLane(first: Connection, reconnect: () => Promise<Connection>): Lane {
  let connection = first;
  let queue: Promise<unknown> = Promise.resolve();
  let queued = 0;
  let busySince: number | null = null;
  const fileIds = new WeakMap<File, number>();
  let filesSeen = 0;
  let submitted = 0;

  async function revive(): Promise<Connection> {
    if (!connection.alive) connection = await reconnect();
    return connection;
  }

  function enqueue<T>(work: (connection: Connection) => Promise<T>): Promise<T> {
    queued += 1;
    const done = queue
      .then(revive)
      .then((free) => {
        busySince = performance.now();
        return work(free);
      })
      .finally(() => {
        queued -= 1;
        busySince = null;
      });
    // The replacement starts at once. If that fails, the next job tries again and reports why.
    queue = done.then(revive, revive).catch(() => undefined);
    return done;
  }

  function submit(job: Job, file: File, options: RunOptions, outcome: Outcome): void {
    if (!(file instanceof File)) {
      throw new EngineError({ code: "invalid-job", message: "A job needs a File to run on." });
    }
    submitted += 1;
    const fileId = fileIds.get(file) ?? filesSeen++;
    fileIds.set(file, fileId);
    const call = { job: withFiniteLimits(snapshot(job)), file, fileId };
    const { signal } = options;

    let answeredAside = false;
    const leaveQueue = () => {
      answeredAside = true;
      if (options.abandon) outcome.reject(stoppedByUser());
      else answerAside(call, options, outcome).catch(outcome.reject);
    };
    if (queued > 0 && signal?.aborted) leaveQueue();
    else if (queued > 0) signal?.addEventListener("abort", leaveQueue);

    enqueue(async (free) => {
      signal?.removeEventListener("abort", leaveQueue);
      if (answeredAside) return;
      const release = () => {
        busySince = null;
      };
      if (options.abandon) signal?.addEventListener("abort", release);
      await supervise(free, call, options, outcome);
      signal?.removeEventListener("abort", release);
    }).catch(outcome.reject);
  }

  async function warmUp(): Promise<void> {
    const step = async (free: Connection) => free !== first || free.warm();
    for (let seen = 0, isDone = false; !isDone; ) {
      if (seen === submitted) isDone = await enqueue(step).catch(() => true);
      else {
        seen = submitted;
        await queue;
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    }
  }

  return {
    warmUp,
    get connection() {
      return connection;
    },
    get busyMs() {
      return busySince === null ? 0 : performance.now() - busySince;
    },
    run: <J extends Job>(job: J, file: File, options: RunOptions = {}) =>
      new Promise<Report>((resolve, reject) => {
        submit(job, file, options, { resolve, reject });
      }) as Promise<ReportOf<J>>,
    freshSeed: () => enqueue((free) => free.freshSeed()),
  };
}

/** A copy, so that a caller who reuses the object does not change a job that is waiting. */
function snapshot(job: Job): unknown {
  try {
    return structuredClone(job);
  } catch {
    throw new EngineError({ code: "invalid-job", message: "A job must be plain JSON data." });
  }
}

/** JSON has no infinity, so a limit of `Infinity` becomes the largest whole number. */
function withFiniteLimits(job: unknown): unknown {
  const limits = ["timeLimit", "budget", "memoryLimit"];
  const endless = limits.filter((field) => Object(job)[field] === Infinity);
  if (endless.length === 0) return job;
  const finite = endless.map((field) => [field, Number.MAX_SAFE_INTEGER]);
  return { ...Object(job), ...Object.fromEntries(finite) };
}
