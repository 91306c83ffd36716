import { useMemo } from "react";
import type { Arc } from "../../engine/index";
import {
  childrenOf,
  type Drawing,
  LOOKS,
  nodeEntry,
  parentsOf,
  plainDrawing,
} from "../../network/edges";
import type { NodeLook } from "../../network/geometry";
import { namesIn, ownDrawing } from "../../network/own/drawing";
import { ResultFigure } from "../../network/ResultFigure";
import type { Run } from "../../state/document/runs";
import type { Table } from "../../state/document/store";
import { currentRun, useStore } from "../../state/session/store";
import { type Estimated, effectOnRun } from "./effect";

/** Of a longer set, only the neighbours of the cause and the outcome are shown at first. */
const MOST_ADJUSTED_SHOWN = 12;

function reached(start: string, next: (name: string) => string[]): Set<string> {
  const found = new Set([start]);
  for (const name of found) for (const other of next(name)) found.add(other);
  return found;
}

/** The two, whatever lies on a path from one to the other, their neighbours, and what is adjusted for. */
function partOf({ cause, outcome }: Estimated["job"], arcs: Arc[], adjusted: string[]): string[] {
  const after = reached(cause, (name) => childrenOf(name, arcs));
  const between = [...reached(outcome, (name) => parentsOf(name, arcs))].filter((name) =>
    after.has(name),
  );
  const beside = [cause, outcome].flatMap((name) => [
    ...parentsOf(name, arcs),
    ...childrenOf(name, arcs),
  ]);
  return [
    cause,
    outcome,
    ...between,
    ...beside,
    ...(new Set(adjusted).size > MOST_ADJUSTED_SHOWN ? [] : adjusted),
  ];
}

function adjustmentDrawing({ job, report }: Estimated, { report: network }: Run): Drawing {
  const { cpdag, pdag } = report;
  const drawing =
    job.directions === "given"
      ? ownDrawing(network)
      : plainDrawing({ ...network, cpdag, pdag }, "class");
  const adjusted = report.effects.flatMap(({ adjustment }) => adjustment);
  const looks = new Map<string, NodeLook>(drawing.looks);
  for (const name of adjusted) looks.set(name, LOOKS.held);
  return {
    ...drawing,
    part: partOf(job, drawing.arcs, adjusted),
    looks: looks.set(job.cause, LOOKS.asked).set(job.outcome, LOOKS.lit),
    legend: [
      ...drawing.legend,
      nodeEntry("Cause", LOOKS.asked),
      nodeEntry("Outcome", LOOKS.lit),
      nodeEntry(report.effects.length > 1 ? "May be adjusted for" : "Adjusted for", LOOKS.held),
    ],
  };
}

/** The run in view, with the cause, the outcome and what is adjusted for. */
export default function EffectStage({ table }: { table: Table }) {
  const result = useStore(effectOnRun);
  const run = useStore(currentRun);
  const drawing = useMemo(() => result && run && adjustmentDrawing(result, run), [result, run]);
  if (!result || !run || !drawing) return null;
  return (
    <ResultFigure
      {...{ table, result, drawing }}
      names={namesIn(run.report)}
      unmeasured={run.report.unmeasured}
      headline={`From ${result.job.cause} to ${result.job.outcome}, in run ${run.id}`}
      note="Adjusting is meant to close every path that runs into the cause and on to the outcome (the back-door paths)."
    />
  );
}
