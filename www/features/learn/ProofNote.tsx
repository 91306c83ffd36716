// What has become of the search behind a run.

import { betterRun, type Run } from "../../state/document/runs";
import type { Proof } from "../../state/jobs/store";
import { useStore } from "../../state/session/store";
import { showRun } from "../../state/session/view";
import { formatGap, formatScore } from "../../ui/numbers";

export function useProof({ id }: Run): Proof | undefined {
  return useStore(({ proofs }) => proofs.find(({ runId }) => runId === id));
}

export function ProofNote({ run }: { run: Run }) {
  const [proof, better] = [useProof(run), useStore((state) => betterRun(state, run))];
  if (better) {
    return (
      <p className="note" role="status">
        The search went on, and found a network that scores{" "}
        {formatScore(better.report.score - run.report.score)} higher.{" "}
        <button type="button" className="link" onClick={() => showRun(better.id)}>
          Show run {better.id}
        </button>
      </p>
    );
  }
  if (!proof) return null;
  const { isRunning, upperBound, stop } = proof;
  return (
    <p className="note">
      {isRunning
        ? "The proof goes on, and you need not wait for it."
        : "The proof waits for your other work."}{" "}
      {upperBound !== null &&
        `No network scores more than ${formatGap(upperBound - run.report.score)} higher. `}
      <button type="button" className="link" onClick={stop}>
        End the proof
      </button>
    </p>
  );
}
