import { lazy, Suspense } from "react";
import type { Table } from "../../state/document/store";
import { currentDraft } from "../../state/session/editing";
import { learnForm } from "../../state/session/learning";
import { bestSoFar, currentRun, currentSearch, useStore } from "../../state/session/store";
import { LearnForm } from "./LearnForm";
import { OwnNetwork } from "./OwnNetwork";
import { RunList } from "./RunList";
import "./learn.css";

const EditPanel = lazy(() => import("./edit/EditPanel"));
const SearchCourse = lazy(() => import("./SearchCourse"));
const TraceChart = lazy(() => import("./TraceChart"));

/** A search that ends in a blink has no course to show. */
const POINTS_WORTH_A_CHART = 5;

export function LearnPanel({ table }: { table: Table }) {
  const settings = useStore(learnForm.of);
  const learning = useStore((state) => currentSearch(state) !== undefined);
  const trace = useStore(bestSoFar)?.trace;
  const run = useStore(currentRun);
  const draft = useStore(currentDraft);
  if (draft) return <EditPanel table={table} draft={draft} />;
  return (
    <div className="panel">
      {settings && <LearnForm table={table} settings={settings} />}
      <Suspense>{trace && trace.length > 1 && <TraceChart trace={trace} />}</Suspense>
      <RunList table={table} />
      {!learning && run && !run.origin && run.trace.length >= POINTS_WORTH_A_CHART && (
        <Suspense>
          <SearchCourse run={run} tableName={table.name} />
        </Suspense>
      )}
      <OwnNetwork table={table} />
    </div>
  );
}
