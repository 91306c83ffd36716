import type { Arc, VariableSummary } from "../../engine/index";
import type { RunCheck } from "../../storage/result";
import { wholePercent } from "../../ui/numbers";
import { pairKey } from "../edges";
import { resampledIn } from "./holding";
import { weightInWords } from "./weights";

interface Props {
  arc: Arc;
  check: RunCheck;
  variables: VariableSummary[];
}

/** What the check behind a run says of one edge. */
export function EdgeCheck({ arc, check: { strength, weights }, variables }: Props) {
  const found = strength && resampledIn(strength)(arc);
  const weighed = weights?.edges.find(({ between }) => pairKey(between) === pairKey(arc));
  return (
    <p className="note">
      {weighed && `Its weight is ${weightInWords(weighed, variables)}. `}
      {strength &&
        `It is in ${wholePercent(found?.strength ?? 0)} of ${strength.replicates} resamples`}
      {found &&
        !found.kinds &&
        `, which favour ${found.from} → ${found.to} by ${wholePercent(found.direction)}`}
      {strength && "."}
    </p>
  );
}
