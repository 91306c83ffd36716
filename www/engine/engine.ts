// The library's engine: one lane, with every thread.

import { connectBest } from "./connection";
import type { Defaults, Job } from "./generated/types";
import { createLane, type Lane, type ReportOf } from "./lane";
import type { RunOptions } from "./supervise";

export type { ReportOf };

export interface Engine {
  readonly threads: number;
  /** What a job gets for the fields that it leaves out. */
  readonly defaults: Defaults;
  /** Jobs run one at a time, in order. A refused or crashed job rejects with an EngineError. */
  run<J extends Job>(job: J, file: File, options?: RunOptions): Promise<ReportOf<J>>;
  freshSeed(): Promise<number>;
}

export async function openMainLane(): Promise<Lane> {
  return createLane(await connectBest(), connectBest);
}

export function engineOn(lane: Lane, run: Engine["run"] = lane.run): Engine {
  return {
    get threads() {
      return lane.connection.threads;
    },
    defaults: lane.connection.defaults,
    run,
    freshSeed: lane.freshSeed,
  };
}

export async function createEngine(): Promise<Engine> {
  const lane = await openMainLane();
  await lane.warmUp();
  return engineOn(lane);
}
