import { lazy, Suspense, useMemo } from "react";
import { Columns } from "../features/data/Columns";
import { KnowledgeNotices } from "../features/knowledge/KnowledgeNotices";
import { OverlaySummary } from "../features/learn/OverlaySummary";
import { LearningSummary, RunSummary } from "../features/learn/summaries";
import { TruthSummary } from "../features/learn/TruthSummary";
import { EdgeFindings } from "../network/ArcCard";
import type { Overlaid } from "../network/edges";
import { NetworkView } from "../network/NetworkView";
import { VariableQuestions } from "../network/VariableCard";
import { isAbsent } from "../state/document/absentFile";
import { isOwn } from "../state/document/runs";
import type { Table } from "../state/document/store";
import { useRunCheck } from "../state/session/runCheck";
import { bestSoFar, currentRun, currentSearch, useStore } from "../state/session/store";
import { useRecovery } from "../state/session/useRecovery";
import { Guard } from "../ui/Guard";
import { Lead } from "./lead/Lead";
import { Questions } from "./lead/questions";
import { currentView, resultsInView } from "./views";

const OwnStage = lazy(() => import("../features/learn/OwnStage"));
const EdgeTrust = lazy(() => import("../features/trust/EdgeTrust"));

/** The network, or the table's variables until there is one. */
function RunStage({ table }: { table: Table }) {
  const learning = useStore(currentSearch);
  const best = useStore(bestSoFar);
  const run = useStore(currentRun);
  const overlay = useStore((state) => (currentSearch(state) ? null : state.overlay));
  const made = best ?? run;
  const recovery = useRecovery(table);
  const check = useRunCheck(learning || overlay || recovery ? undefined : run, table);
  const overlaid = useMemo((): Overlaid | null => {
    if (recovery)
      return { ...recovery, labels: [`run ${run?.id}`, "the truth"], againstTruth: true };
    return (
      overlay && { ...overlay, labels: [`run ${overlay.first.id}`, `run ${overlay.second.id}`] }
    );
  }, [overlay, recovery, run]);

  function summary() {
    if (learning) return <LearningSummary work={learning} best={best?.report} />;
    if (overlay) return <OverlaySummary overlay={overlay} />;
    if (run && recovery) return <TruthSummary run={run} recovery={recovery} />;
    if (run)
      return (
        <RunSummary run={run} table={table}>
          <Lead {...{ table, run, check }} />
        </RunSummary>
      );
    return (
      <>
        <h2 className="headline">
          {table.name} {isAbsent(table) ? "as it was last read" : "is ready"}
        </h2>
        <p className="note">These are its variables and their states, as they will be analysed.</p>
      </>
    );
  }

  function subject(): string {
    if (overlay) return `runs ${overlay.first.id} and ${overlay.second.id}`;
    if (recovery) return `run ${run?.id} and the truth`;
    return run && !learning ? `run ${run.id}` : "best so far";
  }

  const announcement = (
    <p key="announcement" className="unseen" aria-live="polite">
      {run && !learning && `Showing run ${run.id}.`}
    </p>
  );
  if (isOwn(run) && !learning && !overlaid) {
    return (
      <>
        <OwnStage run={run} table={table} />
        {announcement}
      </>
    );
  }
  return (
    <>
      <section className="summary stack" aria-label="Result">
        {summary()}
      </section>
      {announcement}
      {made ? (
        <NetworkView
          table={table}
          report={made.report}
          prepare={made.job.prepare}
          variables={made.inputs.variables}
          constraints={made.job.constraints}
          overlay={overlaid}
          check={learning ? null : check}
          finished={!best}
          subject={subject()}
        />
      ) : (
        <Columns table={table} />
      )}
    </>
  );
}

/** The centre of the page. */
export function Stage({ table }: { table: Table }) {
  const Shown = useStore((state) => {
    const { Wide, wideWhen, needsTable } = currentView(state) ?? {};
    if (needsTable && isAbsent(table)) return RunStage;
    return Wide && (wideWhen?.(state) ?? true) ? Wide : RunStage;
  });
  const showing = useStore(resultsInView);
  return (
    <div className="stage">
      <KnowledgeNotices table={table} />
      <Guard what="this figure" showing={showing}>
        <Suspense>
          <EdgeFindings value={EdgeTrust}>
            <VariableQuestions value={Questions}>
              <Shown table={table} />
            </VariableQuestions>
          </EdgeFindings>
        </Suspense>
      </Guard>
    </div>
  );
}
