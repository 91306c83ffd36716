import { assumptionsIn } from "../../state/document/runs";
import { sameData } from "../../state/document/sameData";
import type { Kind } from "../../state/jobs/store";
import { currentRun, type State } from "../../state/session/store";
import { resultsOf, shownId } from "../../state/session/tasks";
import { isOf, type Result } from "../../storage/result";

export const EFFECT: Kind = {
  name: "effect",
  doing: "estimating",
  failure: "Could not estimate the effect",
};

export type Estimated = Result<"effect">;

/** The effect in view, if it rests on the network of the run in view. */
export function effectOnRun(state: State): Estimated | undefined {
  const made = resultsOf(state, EFFECT, shownId(state, EFFECT)).find(isOf("effect"));
  const run = currentRun(state);
  return run && sameData(made?.job.arcs, assumptionsIn(run.report).arcs) ? made : undefined;
}
