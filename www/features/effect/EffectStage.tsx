import { useMemo } from "react";
import { type Drawing, LOOKS, nodeEntry, plainDrawing } from "../../network/edges";
import type { NodeLook } from "../../network/geometry";
import { ResultFigure } from "../../network/ResultFigure";
import type { Table } from "../../state/document/store";
import { currentRun, useStore } from "../../state/session/store";
import { type Estimated, effectOnRun } from "./effect";

function adjustmentDrawing({ job, report }: Estimated): Drawing {
  const drawing = plainDrawing({ ...report, arcs: job.arcs }, "class");
  const adjusted = report.effects.flatMap(({ adjustment }) => adjustment);
  const looks = new Map<string, NodeLook>(adjusted.map((name) => [name, LOOKS.held]));
  return {
    ...drawing,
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
  const drawing = useMemo(() => result && adjustmentDrawing(result), [result]);
  if (!result || !drawing) return null;
  return (
    <ResultFigure
      {...{ table, result, drawing }}
      headline={`From ${result.job.cause} to ${result.job.outcome}, in run ${run?.id}`}
      note="Holding the parents of the cause fixed closes every path that runs into it (the back-door paths)."
    />
  );
}
