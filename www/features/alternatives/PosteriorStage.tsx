import { useMemo } from "react";
import { ResultFigure } from "../../network/ResultFigure";
import type { Table } from "../../state/document/store";
import { useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { POSTERIOR } from "./kinds";
import { methodNote, posteriorDrawing, posteriorHeadline } from "./posterior";

/** The edges by their probability, in the place of the run in view. */
export default function PosteriorStage({ table }: { table: Table }) {
  const made = useShown(POSTERIOR).find(isOf("arc-posterior"));
  const drawing = useMemo(() => made && posteriorDrawing(made), [made]);
  if (!made || !drawing) return null;
  const note = made.report.arcs.length > 0 ? methodNote(made) : "";
  return (
    <ResultFigure {...{ table, drawing, note }} result={made} headline={posteriorHeadline(made)} />
  );
}
