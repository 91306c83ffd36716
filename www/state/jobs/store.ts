// What the engine is doing, and what went wrong. Nothing here is saved. This folder imports the
// document, and knows nothing of what is in view.

import { create } from "zustand";
import type { Defaults, Prepare, Progress, ReadChoice } from "../../engine/index";
import type { Table } from "../document/store";

/** A kind of long work, whose results pile up under its name. */
export interface Kind {
  /** Such as "check". Projects store it, so it never changes. */
  name: string;
  /** Follows "Stop", such as "checking". */
  doing: string;
  /** Heads the message if the work is refused. */
  failure: string;
  /** Whether one press can cover several tables, so that its list is the same on all of them. */
  acrossTables?: boolean;
}

/** One press of a button, from the queue to its last job. */
export interface Work {
  key: number;
  kind: Kind;
  tables: number[];
  /** Of its results. Null until there is one. */
  id: number | null;
  phase: string;
  /** Of all its jobs together. Null while it is unknown. */
  fraction: number | null;
  /** The present job's last message. */
  progress: Progress | null;
}

/** The search for a proof of a run that is in use already. */
export interface Proof {
  runId: number;
  /** False while it gives way to other work. */
  isRunning: boolean;
  upperBound: number | null;
  stop(): void;
}

/** A job that was meant to be quick. */
export interface SlowJob {
  key: number;
  progress: Progress | null;
  stop(): void;
}

export interface Reading {
  name: string;
  /** False when a table that is already open gets another recipe. */
  opening: boolean;
  progress: Progress | null;
}

/** A way of reading a file that the engine refused. */
export interface Unread extends Pick<Table, "name" | "credit" | "truth" | "file"> {
  /** The recipe to start from, for a file that is not open yet. */
  prepare?: Prepare;
  read: ReadChoice;
  /** The table that was to be read again, if the file is open already. */
  tableId: number | null;
  message: string;
}

export interface Problem {
  title: string;
  message: string;
  /** Whether it is a refused change to a table. Work must then wait, or it would pass for accepted. */
  stands?: boolean;
}

export interface Jobs {
  /** Null until the engine is ready. */
  threads: number | null;
  defaults: Defaults | null;
  /** The first is running, and the others wait for it. */
  works: Work[];
  /** The oldest first. */
  slowJobs: SlowJob[];
  proofs: Proof[];
  reading: Reading | null;
  unread: Unread | null;
  problem: Problem | null;
}

export const useJobs = create<Jobs>(() => ({
  threads: null,
  defaults: null,
  works: [],
  slowJobs: [],
  proofs: [],
  reading: null,
  unread: null,
  problem: null,
}));

export const workOf = ({ works }: Jobs, { name }: Kind) =>
  works.find(({ kind }) => kind.name === name);
