// One run of a job by the native command.

import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../../scripts/steps.mjs";

const PROGRAM = join(root, "target", "release", "dagsmith");
const GNU_TIME = ["time", "-f", "peak %M"];
/** Node cannot ask for a child's peak memory, so without GNU time it goes unreported. */
const wrapper = spawnSync(GNU_TIME[0], [...GNU_TIME.slice(1), "true"]).status === 0 ? GNU_TIME : [];

/** A report that has no `seconds` of its own is timed as a whole process, reading included. */
export function runNative({ job, file, threads }) {
  const [command, ...args] = [...wrapper, PROGRAM, "run", "-", file, "--threads", `${threads}`];
  const started = performance.now();
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    input: JSON.stringify(job),
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  const wall = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(stderr || error?.message || "the command was killed");
  const report = JSON.parse(stdout);
  const peakMb = (Number(/^peak (\d+)$/m.exec(stderr)?.[1]) * 1024) / 1e6;
  return { seconds: report.seconds ?? wall, report, threads, peakMb };
}

/** The job's report, and its phases' seconds as they would be on so many threads. */
export function replayNative(job, file, threads) {
  const args = ["run", "-", file, "--replay", `${threads}`];
  return JSON.parse(execFileSync(PROGRAM, args, { input: JSON.stringify(job), encoding: "utf8" }));
}
