// Reading files. Readings take turns, so that each change builds on the one before.

import { isStop } from "../../engine/failure";
import type { Prepare, Progress, RunOptions } from "../../engine/index";
import type { Table } from "../document/store";
import { engine } from "./engine";
import { attempt, refusalStands } from "./problems";
import { useJobs } from "./store";

let turn: Promise<void> = Promise.resolve();
let controller: AbortController | undefined;

export type Inspected = Required<Pick<Table, "prepare" | "resolved" | "report">>;

/** Resolves to null if the user stops it. */
export type Inspect = (file: File, prepare: Prepare) => Promise<Inspected | null>;

export async function inspect(
  file: File,
  prepare: Prepare,
  options?: RunOptions,
): Promise<Inspected> {
  const { run } = await engine();
  const report = await run({ task: "inspect", prepare }, file, options);
  const { prepare: resolved } = await run({ task: "resolve-recipe", prepare }, file, options);
  return { prepare, report, resolved };
}

/** `options` are for any further job that is part of the reading. */
export function inTurn(
  { name, opening }: { name: string; opening: boolean },
  failure: string,
  work: (inspect: Inspect, options: RunOptions) => Promise<void>,
): Promise<void> {
  turn = turn.then(async () => {
    controller = new AbortController();
    const { signal } = controller;
    const stopped = new Promise<null>((end) => signal.addEventListener("abort", () => end(null)));
    const onProgress = (progress: Progress | null) => {
      if (!signal.aborted) useJobs.setState({ reading: { name, opening, progress } });
    };
    // A reading has nothing to give until it is done, so Stop abandons it.
    const options = { signal, onProgress, abandon: true };
    const unlessStopped = (error: unknown) => {
      if (!isStop(error)) throw error;
    };
    onProgress(null);
    await attempt(failure, () =>
      work(
        (file, prepare) => Promise.race([stopped, inspect(file, prepare, options)]),
        options,
      ).catch(unlessStopped),
    );
    useJobs.setState(({ problem }) => ({
      reading: null,
      problem: problem && { ...problem, stands: !opening },
    }));
  });
  return turn;
}

/** Waits for every change asked for so far, and gives false if the last was refused. */
export async function changesAccepted(): Promise<boolean> {
  await turn;
  return !refusalStands();
}

export function stopReading(): void {
  controller?.abort();
}
