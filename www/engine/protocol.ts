// Messages between the page and the engine's worker. Each request gets one reply, which progress
// messages may precede.

import type { Answer, Defaults, Failure, Progress } from "./generated/types";

export interface Call {
  job: unknown;
  file: File;
  /** A File loses its identity on the way to a worker; this number keeps it. */
  fileId: number;
}

export type Request =
  | { kind: "start"; threads: number }
  | { kind: "warm" }
  | { kind: "seed" }
  | ({ kind: "run" } & Call);

export type Reply =
  | { kind: "started"; defaults: Defaults; stopFlag: Int32Array | null }
  | { kind: "warmed"; isDone: boolean }
  | { kind: "seed"; seed: number }
  | { kind: "answer"; answer: Answer }
  | { kind: "crashed"; failure: Failure };

export type Message =
  | Reply
  | { kind: "progress"; progress: Progress }
  /** The module is downloaded and compiled, and its threads are about to start. */
  | { kind: "loaded" };
