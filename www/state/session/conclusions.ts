// The engine's answers to the questions that a study was run for. They are not saved: the
// `conclude` task gives them again for any stored report, finished or not.

import { useEffect, useRef, useState } from "react";
import type { ConcludeReport, Job } from "../../engine/index";
import { engine, NO_FILE } from "../jobs/engine";
import { reportProblem } from "../jobs/problems";

type Studies = Required<
  Pick<Extract<Job, { task: "conclude" }>, "sweep" | "curve" | "comparisons">
>;

/** A conclusion with the very report that it is about, so that a sentence cannot mix two. */
export interface Concluded<K extends keyof Studies> extends ConcludeReport {
  study: Studies[K];
}

const known = new WeakMap<object, ConcludeReport>();

/** Work that awaits this before it ends has its sentences on the screen as it does. */
export async function conclude<K extends keyof Studies>(
  kind: K,
  study: Studies[K],
): Promise<Concluded<K>> {
  const job = { task: "conclude", [kind]: study } as const;
  const conclusion = known.get(study) ?? (await (await engine()).run(job, NO_FILE));
  known.set(study, conclusion);
  return { ...conclusion, study };
}

type Given<K extends keyof Studies> = Studies[K] | null | undefined;

/**
 * The conclusion of each study. While a running one's latest report awaits its own, the one before
 * stands, so the calling component must be keyed by the result that it shows.
 */
export function useConclusions<K extends keyof Studies>(
  kind: K,
  studies: Given<K>[],
): (Concluded<K> | undefined)[] {
  const [asked, setAsked] = useState<Given<K>[]>([]);
  const asking = useRef(false);
  const isKnown = (study: Given<K>) => !study || known.has(study);

  // Reports that come while the engine is asked are passed over, so that requests cannot pile up.
  useEffect(() => {
    if (asking.current || studies.every((study, at) => !study || study === asked[at])) return;
    asking.current = true;
    Promise.all(studies.map((study) => study && conclude(kind, study)))
      .catch((error) => reportProblem("Could not sum up the results", error))
      .finally(() => {
        asking.current = false;
        setAsked(studies);
      });
  });

  return studies.map((latest, at) => {
    const study = isKnown(latest) ? latest : asked[at];
    const conclusion = study && known.get(study);
    return conclusion ? { ...conclusion, study } : undefined;
  });
}
