import { RecoveryFacts } from "../../network/RecoveryFacts";
import type { Run } from "../../state/document/runs";
import type { Recovery } from "../../state/session/sampling";
import { showTruth } from "../../state/session/sampling";
import { arcStyleOf, useStore } from "../../state/session/store";
import { counted } from "../../ui/numbers";

export function TruthSummary({ run, recovery: { distance } }: { run: Run; recovery: Recovery }) {
  const style = useStore((state) => arcStyleOf(state.drawnAs));
  return (
    <>
      <div className="spread">
        <h2 className="headline">
          Run {run.id}{" "}
          {distance.shd === 0
            ? "is equivalent to the true network"
            : `differs from the true network in ${counted(distance.shd, "edge")}`}
        </h2>
        <button type="button" onClick={() => showTruth(false)}>
          End overlay
        </button>
      </div>
      <RecoveryFacts distance={distance} style={style} />
    </>
  );
}
