// What stands above the figure: a search in progress, or a finished run.

import { lazy, type ReactNode, Suspense, useEffect, useState } from "react";
import { hasLimit, learnerOf, solverOf } from "../../engine/catalogue";
import { parentsOf } from "../../network/edges";
import { countRules } from "../../state/document/constraints";
import { keepsNumbers } from "../../state/document/recipe";
import { changesSince } from "../../state/document/results";
import type { LearnedRun, Run } from "../../state/document/runs";
import { assumptionsIn, measureOf, provedRival } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { stopWork } from "../../state/jobs/runner";
import type { Work } from "../../state/jobs/store";
import { useStore } from "../../state/session/store";
import { titleOf } from "../../storage/result";
import { Facts } from "../../ui/Facts";
import { Icon } from "../../ui/Icon";
import { useShowingWork } from "../../ui/JobProgress";
import { counted, formatCount, formatGap, formatScore, formatSeconds } from "../../ui/numbers";
import { RowsInUse } from "../../ui/RowsInUse";
import {
  againstProof,
  capitalised,
  describeOrigin,
  describeScore,
  limitOf,
  verdict,
} from "../../ui/wording";
import { ProofNote, useProof } from "./ProofNote";
import { RunActions } from "./RunActions";

const MethodFindings = lazy(() => import("../../ui/MethodFindings"));

const UNKNOWN = "–";
const UNPROVED = {
  status: "heuristic",
  headline: "The best network found, not yet proved best",
  detail: "",
} as const;

/** Counts on by itself, because one step of a search can be silent for seconds. */
function useSeconds(reported: number | undefined): number {
  const [since, setSince] = useState({ reported, seconds: 0 });
  useEffect(() => {
    if (reported === undefined) return;
    let seconds = 0;
    const timer = setInterval(() => setSince({ reported, seconds: ++seconds }), 1000);
    return () => clearInterval(timer);
  }, [reported]);
  return Math.floor(reported ?? 0) + (since.reported === reported ? since.seconds : 0);
}

export function LearningSummary({ work, best }: { work: Work; best?: LearnedRun["report"] }) {
  useShowingWork(work);
  const { progress, phase } = work;
  const seconds = useSeconds(progress?.seconds);
  const score = progress?.score ?? best?.score ?? null;
  const bound = progress?.upperBound ?? null;
  return (
    <>
      <div className="spread">
        <h2 className="headline phase">{phase}…</h2>
        <button type="button" onClick={() => stopWork(work)}>
          <Icon name="stopped" />
          Stop
        </button>
      </div>
      <Facts
        facts={[
          ["Best score so far", score === null ? UNKNOWN : formatScore(score)],
          ["No network can pass", bound === null ? UNKNOWN : formatScore(bound)],
          [
            "Still to gain, at most",
            bound === null || score === null ? UNKNOWN : formatGap(bound - score),
          ],
          ["Time", best ? `${seconds} of ${best.settings.timeLimit} s` : `${seconds} s`],
        ]}
      />
      <progress
        className="learning-progress"
        aria-label={phase}
        value={progress?.fraction ?? undefined}
      />
    </>
  );
}

/** What a run claims, and how it was made. */
function account(run: Run) {
  const label = capitalised(titleOf(run));
  if (run.origin) {
    const headline = `${run.origin.kind === "derived" ? run.origin.name : { edited: "Made by hand", imported: "Imported" }[run.origin.kind]}; a better network may exist`;
    const facts: [string, string][] = [[label, describeOrigin(run.origin)]];
    return { status: "given" as const, headline, detail: "", facts };
  }
  const { job, report } = run;
  const { algorithm } = report.settings;
  const solver =
    report.solver && report.solver !== algorithm ? `, by ${solverOf(report.solver).name}` : "";
  const facts: [string, string][] = [
    ["Time", formatSeconds(report.seconds)],
    [label, learnerOf(algorithm).name + solver],
  ];
  return { status: report.status, ...verdict(report, countRules(job.constraints) > 0), facts };
}

/** What a claim about the prepared table leaves unsaid about the real one. */
function reservations(run: Run): (string | false)[] {
  const { inputs, report } = run;
  const columns = Object.values(inputs.recipe?.columns ?? {});
  const binned = columns.filter((column) => column?.bins).length;
  const search = run.origin || !keepsNumbers(inputs.variables) ? null : run.report;
  const mayBind = search && hasLimit(search.settings.algorithm) && !search.coversAllNetworks;
  const limit = mayBind && limitOf(search);
  const full = report.variables.filter((name) => parentsOf(name, report.arcs).length === limit);
  return [
    binned > 0 &&
      `This is for the table with ${counted(binned, "column")} of numbers cut into bins.`,
    full.length > 0 &&
      `A higher parent limit may score better, since it is reached by ${counted(full.length, "variable")}.`,
  ];
}

export function RunSummary({
  run,
  table,
  children,
}: {
  run: Run;
  table: Table;
  children?: ReactNode;
}) {
  const { report } = run;
  const isProving = useProof(run) !== undefined;
  const { status, headline, detail, facts } = { ...account(run), ...(isProving && UNPROVED) };
  const rival = useStore((state) => provedRival(state, run));
  const changes = changesSince(run, table);
  const small = [detail, ...reservations(run)].filter(Boolean).join(" ");
  return (
    <>
      <h2 className="headline verdict" data-status={status}>
        <Icon name={status} />
        {rival && !run.origin ? againstProof(run, rival) : headline}
      </h2>
      <RowsInUse result={run} />
      <ProofNote run={run} />
      {small !== "" && <p className="note">{small}</p>}
      <Suspense>
        {(report.conflicts || report.eliminationOrder) && <MethodFindings run={run} />}
      </Suspense>
      {changes.length > 0 && (
        <p className="note">You have changed {changes.join(" and ")} since this run.</p>
      )}
      {children}
      <div className="run-facts">
        <Facts
          facts={[
            [
              `Score (${describeScore(measureOf(run))})`,
              formatScore(report.score),
              "higher is better",
            ],
            report.pag
              ? ["Edges", formatCount(report.pag.length)]
              : ["Arcs", formatCount(assumptionsIn(report).arcs.length)],
            ["Parameters", formatCount(report.parameters)],
            ...facts,
          ]}
        />
        <RunActions run={run} table={table} />
      </div>
    </>
  );
}
