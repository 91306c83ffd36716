// What PC and a bound on treewidth have to say about a run.

import type { Run } from "../state/document/runs";
import { counted } from "./numbers";

function standIn({ hasDag, pag, unmeasured }: Run["report"]): string | false | undefined {
  if (pag)
    return "Scores, probabilities and answers use the DAG that the tests started from, which allows for no hidden cause.";
  if (unmeasured)
    return "Scores, probabilities and answers leave out the unmeasured variables and their arcs.";
  return (
    hasDag === false &&
    "No DAG within the parent limit and your rules has this class. Scores, answers and exports use a stand-in with nearly the same edges."
  );
}

/** Belongs wherever a run's arcs are used as a DAG. */
export function StandInWarning({ run }: { run: Run | undefined }) {
  const text = run && standIn(run.report);
  return text && <p className="warning">{text}</p>;
}

export default function MethodFindings({ run }: { run: Run }) {
  const { conflicts = [], eliminationOrder } = run.report;
  return (
    <>
      <StandInWarning run={run} />
      {conflicts.length > 0 && (
        <details className="note">
          <summary>The tests disagree about {counted(conflicts.length, "pair")} of arrows</summary>
          They call for {conflicts.map(([a, b, c]) => `${a} → ${b} ← ${c}`).join("; ")}, which
          stronger arrows or your rules prevent. Too few rows or a hidden common cause can do that.
        </details>
      )}
      {eliminationOrder && !run.origin && (
        <details className="note">
          <summary>Its treewidth is at most {run.job.maxTreewidth}</summary>
          This order of elimination shows it: {eliminationOrder.join(", ")}.
        </details>
      )}
    </>
  );
}
