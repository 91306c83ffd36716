import { useMemo } from "react";
import { ResultFigure } from "../../network/ResultFigure";
import type { Table } from "../../state/document/store";
import { methodNote, posteriorDrawing, posteriorHeadline } from "./posterior";
import { usePosterior } from "./usePosterior";

/** The edges by their probability, in the place of the run in view. */
export default function PosteriorStage({ table }: { table: Table }) {
  const made = usePosterior();
  const drawing = useMemo(() => made && posteriorDrawing(made), [made]);
  if (!made || !drawing) return null;
  const note = made.report.arcs.length > 0 ? methodNote(made) : "";
  return (
    <ResultFigure {...{ table, drawing, note }} result={made} headline={posteriorHeadline(made)} />
  );
}
