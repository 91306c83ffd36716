import { useMemo } from "react";
import { learnerOf } from "../../engine/catalogue";
import { ResultFigure } from "../../network/ResultFigure";
import type { Table } from "../../state/document/store";
import { useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { PREDICTION } from "./prediction";
import { blanketDrawing } from "./words";

/** The network of all the rows, with the target's Markov blanket lit. */
export default function PredictStage({ table }: { table: Table }) {
  const result = useShown(PREDICTION).find(isOf("predict"));
  const drawing = useMemo(() => result && blanketDrawing(result), [result]);
  if (!result || !drawing) return null;
  const { job, report } = result;
  const averages = job.algorithm && learnerOf(job.algorithm).averages;
  const { length } = report.blanket;
  return (
    <ResultFigure
      {...{ table, result, drawing }}
      headline={
        length === 0
          ? `No variable helps to predict ${job.target}`
          : `${job.target} is predicted from ${counted(length, "variable")}`
      }
      note={
        report.forecast
          ? "Each is taken at its earlier steps. Nothing of the step itself is known when it is forecast."
          : `Its parents, its children and their other parents, in ${averages ? "any of the networks that are averaged; the best of them is drawn" : "the network of all the rows"}. The rest help only where one of these is blank.`
      }
    />
  );
}
