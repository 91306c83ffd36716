import type { Table } from "../../state/document/store";
import { currentRun, useStore } from "../../state/session/store";
import { StandInWarning } from "../../ui/MethodFindings";
import { Outdated } from "../../ui/Outdated";
import { Controls } from "./Controls";

export default function AskPanel({ table }: { table: Table }) {
  const run = useStore(currentRun);
  if (run) {
    return (
      <>
        <Outdated result={run} table={table} />
        <StandInWarning run={run} />
        <Controls key={run.id} subject={{ run, table }} />
      </>
    );
  }
  return (
    <div className="stack">
      <h2>Ask what if</h2>
      <p>
        Once there is a network, this view shows each variable's probabilities, and how they change
        when you observe or set others. Learn one first.
      </p>
    </div>
  );
}
