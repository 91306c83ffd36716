// The jobs behind a table's results, as `dagsmith run` takes them.

import type { Job } from "../../engine/index";
import { type Result, titleOf } from "../../storage/result";
import { belongsTo } from "./results";

const STOPPED_WITHIN = /"(status|intervalStatus)":"stopped"|"stoppedReplicates":[1-9]/;

export interface Repeatable {
  /** Such as "run 2". */
  subject: string;
  job: Job;
  /** The clock or the user ended it, so another go may get further or less far. */
  stopped: boolean;
}

/** What was left to the defaults or guessed is written out, in case a later release differs. */
export function repeatable(result: Result): Repeatable {
  const { job, inputs, report } = result;
  const { chosen, ...own } = report;
  const { settings, seed, timeLimit }: Partial<Job> & { settings?: object } = own;
  const used = settings ?? (seed === undefined ? {} : { seed, timeLimit });
  return {
    subject: titleOf(result),
    job: { ...job, ...chosen?.fields, prepare: inputs.recipe ?? job.prepare, ...used },
    // A study can finish although one of its many searches ran out of time.
    stopped: STOPPED_WITHIN.test(JSON.stringify(report)),
  };
}

/** A later job of the same press is told apart by its task. */
export function repeatables(results: Result[], tableId: number): Repeatable[] {
  const own = results
    .filter(({ inputs, status }) => inputs.table === tableId && status !== "running")
    .sort((a, b) => a.kind.localeCompare(b.kind));
  return own.map((result) => {
    const made = repeatable(result);
    if (own.find(belongsTo(result)) === result) return made;
    return { ...made, subject: `${made.subject}, ${result.job.task.replaceAll("-", " ")}` };
  });
}
