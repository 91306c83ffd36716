// The page's lanes, so that quick work never waits behind long work, and nothing waits behind
// background work.
//
// Quick work uses the main lane while it can, since that has every thread and the files already
// parsed. A second worker, with one thread, exists only while the main lane is held.

import { connectBest } from "./connection";
import { type Engine, engineOn, openMainLane } from "./engine";
import { createLane, type Lane } from "./lane";

/** A quick job that has taken this long is treated as long work. */
const QUICK_MS = 1000;
/** How long the second worker keeps its copies of the files once it is not needed. */
const LINGER_MS = 30_000;
const IDLE_MS = 1000;

export interface Lanes {
  /** Searches and studies, one at a time and in order. */
  long: Engine;
  /** Whatever a person is waiting on. Its jobs can overtake each other. */
  quick: Engine;
  /** What nobody asked for outright. It gives way to any other job, and then starts again. */
  background: Engine;
  /** Resolves once the warm-up is over. Jobs need not wait for that. */
  warm: Promise<void>;
  /** The same, or sooner if a job has come. */
  ready: Promise<void>;
  /** Lets a long job that is running be aborted by the next. */
  giveWay(controller: AbortController): void;
  /** Resolves once there has been no long job for a moment. */
  idle(): Promise<void>;
}

export async function createLanes(): Promise<Lanes> {
  const main = await openMainLane();
  let longJobs = 0;
  let longStarts = 0;
  let quickOnMain = 0;
  let yielding: AbortController | undefined;
  let side: Promise<Lane> | undefined;
  let sideJobs = 0;
  let lingering: ReturnType<typeof setTimeout> | undefined;

  const givingWay = new Set<AbortController>();

  // Background work gives way, and so never holds the main lane.
  const held = () => longJobs > 0 || (quickOnMain > 0 && main.busyMs > QUICK_MS);
  // The same build as the main lane's, which the browser has fetched and compiled.
  const connectSide = () => connectBest({ mostThreads: 1 });

  function endSideOnceUnused(): void {
    clearTimeout(lingering);
    lingering = setTimeout(() => {
      if (sideJobs > 0 || held()) return endSideOnceUnused();
      side?.then(({ connection }) => connection.end());
      side = undefined;
    }, LINGER_MS);
  }

  async function quickly<T>(work: (lane: Lane) => Promise<T>): Promise<T> {
    if (!held()) return work(main);
    side ??= connectSide().then(
      (connection) => createLane(connection, connectSide),
      (error) => {
        side = undefined;
        throw error;
      },
    );
    sideJobs += 1;
    return side.then(work).finally(() => {
      sideJobs -= 1;
      endSideOnceUnused();
    });
  }

  let noteUse = () => {};
  const used = new Promise<void>((resolve) => {
    noteUse = resolve;
  });

  function takePriority(): void {
    noteUse();
    for (const controller of givingWay) controller.abort();
  }

  const long = engineOn(main, (job, file, options) => {
    takePriority();
    yielding?.abort();
    longJobs += 1;
    longStarts += 1;
    return main.run(job, file, options).finally(() => {
      longJobs -= 1;
    });
  });
  const quick = engineOn(main, (job, file, options) => {
    takePriority();
    return quickly((lane) => {
      const count = Number(lane === main);
      quickOnMain += count;
      return lane.run(job, file, options).finally(() => {
        quickOnMain -= count;
      });
    });
  });
  quick.freshSeed = () => {
    takePriority();
    return quickly((lane) => lane.freshSeed());
  };
  const background: Engine = engineOn(main, async (job, file, options) => {
    const controller = following(options?.signal);
    const { signal } = controller;
    givingWay.add(controller);
    try {
      return await quickly((lane) => lane.run(job, file, { ...options, signal, abandon: true }));
    } catch (error) {
      if (!signal.aborted || options?.signal?.aborted) throw error;
    } finally {
      givingWay.delete(controller);
    }
    return background.run(job, file, options);
  });

  async function idle(): Promise<void> {
    const [wasFree, starts] = [longJobs === 0, longStarts];
    await new Promise((resolve) => setTimeout(resolve, IDLE_MS));
    if (!wasFree || starts !== longStarts) await idle();
  }

  function giveWay(controller: AbortController): void {
    yielding = controller;
    if (longJobs > 1) controller.abort();
  }

  const warm = main.warmUp();
  return { long, quick, background, warm, ready: Promise.race([warm, used]), giveWay, idle };
}

/** A controller that is also aborted when `signal` is. */
export function following(signal: AbortSignal | undefined): AbortController {
  const controller = new AbortController();
  if (signal?.aborted) controller.abort();
  signal?.addEventListener("abort", () => controller.abort());
  return controller;
}
