import { lazy, Suspense, useState } from "react";
import type { Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { startEditing } from "../../state/session/editing";
import { searchFrom } from "../../state/session/givenRuns";
import { once } from "../../ui/presses";

const ExportDialog = lazy(() => import("../../network/ExportDialog"));

/** What can be done with the run in view. */
export function RunActions({ run, table }: { run: Run; table: Table }) {
  const [exporting, setExporting] = useState(false);
  return (
    <div className="actions">
      {run.origin && (
        <button
          type="button"
          title="Start a local search from this network, with the settings under Learn"
          onClick={once(() => searchFrom(run))}
        >
          Search from here
        </button>
      )}
      <button type="button" onClick={() => startEditing(table, run)}>
        Edit
      </button>
      <button type="button" onClick={() => setExporting(true)}>
        Export
      </button>
      <Suspense>
        {exporting && <ExportDialog subject={{ run, table }} onClose={() => setExporting(false)} />}
      </Suspense>
    </div>
  );
}
