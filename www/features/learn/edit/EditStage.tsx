import { useEffect, useMemo } from "react";
import type { Arc } from "../../../engine/index";
import { NetworkFigure } from "../../../network/NetworkFigure";
import { namesIn } from "../../../network/own/drawing";
import type { Draft } from "../../../state/document/models";
import { sameData } from "../../../state/document/sameData";
import type { Table } from "../../../state/document/store";
import {
  applyEdit,
  arcsAt,
  currentDraft,
  dismissRefusal,
  hasArc,
  reportAt,
  stepBy,
  turned,
} from "../../../state/session/editing";
import { useStore } from "../../../state/session/store";
import { selectArc } from "../../../state/session/view";
import { Facts } from "../../../ui/Facts";
import { formatChange, formatCount, formatScore } from "../../../ui/numbers";
import { describeScore } from "../../../ui/wording";
import { draftDrawing, editName } from "./drawing";
import "./edit.css";

function useShortcuts(table: Table, arcs: Arc[]): void {
  useEffect(() => {
    function press(event: KeyboardEvent): void {
      if (
        event.target instanceof Element &&
        event.target.closest("input, select, textarea, dialog")
      )
        return;
      const key = event.key.toLowerCase();
      const picked = useStore.getState().arc;
      const arc = picked && [picked, turned(picked)].find((way) => hasArc(arcs, way));
      if (event.ctrlKey || event.metaKey) {
        if (key !== "z" && key !== "y") return;
        stepBy(table, key === "y" || event.shiftKey ? 1 : -1);
      } else if (arc && (key === "delete" || key === "backspace"))
        applyEdit(table, { verb: "delete", arc });
      else if (arc && key === "r") applyEdit(table, { verb: "reverse", arc });
      else if (key === "escape") dismissRefusal(table);
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [table, arcs]);
}

function LastStep({ draft }: { draft: Draft }) {
  const selected = useStore(({ variable }) => variable);
  const step = draft.steps[draft.done - 1];
  if (selected !== null) return `Now pick the variable that ${selected} should point to.`;
  if (draft.refused) {
    const { edit, message } = draft.refused;
    return (
      <span className="refusal">
        <strong>Refused: {editName(edit)}.</strong> {message}
      </span>
    );
  }
  if (!step)
    return "Pick one variable and then another to add an arc. Pick an arc to reverse or delete it.";
  const before = reportAt(draft, draft.done - 1);
  const equivalent =
    !before.unmeasured && !step.report.unmeasured && sameData(before.cpdag, step.report.cpdag)
      ? " The two networks are equivalent."
      : "";
  return `${editName(step.edit)}: ${formatChange(step.report.score - before.score)}.${equivalent}`;
}

function Editor({ table, draft }: { table: Table; draft: Draft }) {
  const { runId, start, done, steps, fields, inputs } = draft;
  const { variables } = inputs;
  const report = reportAt(draft, done);
  const drawing = useMemo(() => draftDrawing(draft), [draft]);
  const arcs = useMemo(() => arcsAt(draft), [draft]);
  useShortcuts(table, arcs);

  function join(arc: Arc): void {
    if (hasArc(arcs, arc)) selectArc(arc);
    else if (hasArc(arcs, turned(arc))) applyEdit(table, { verb: "reverse", arc: turned(arc) });
    else applyEdit(table, { verb: "add", arc });
  }

  return (
    <>
      <section className="summary stack editing" aria-label="Result">
        <h2 className="headline">
          {runId === null ? "Drawing a network" : `Editing run ${runId}`}
        </h2>
        <Facts
          facts={[
            [`Score (${describeScore(fields.score)})`, formatScore(report.score)],
            [
              runId === null ? "Against no arcs" : `Against run ${runId}`,
              formatChange(report.score - start.score),
            ],
            ["Arcs", formatCount(arcs.length)],
            ["Parameters", formatCount(report.parameters)],
          ]}
        />
        <p className="last-step" role="status">
          <LastStep draft={draft} />
        </p>
      </section>
      <NetworkFigure
        {...{ table, variables, drawing }}
        prepare={fields.prepare}
        constraints={fields.constraints}
        names={namesIn(report)}
        families={report}
        finished
        subject="edited"
        onJoin={join}
        tools={
          <fieldset aria-label="History">
            <button
              type="button"
              className="quiet"
              aria-disabled={done === 0}
              onClick={() => stepBy(table, -1)}
            >
              Undo
            </button>
            <button
              type="button"
              className="quiet"
              aria-disabled={done === steps.length}
              onClick={() => stepBy(table, 1)}
            >
              Redo
            </button>
          </fieldset>
        }
      />
    </>
  );
}

/** The network being edited, in the place of its run. */
export default function EditStage({ table }: { table: Table }) {
  const draft = useStore(currentDraft);
  return draft && <Editor table={table} draft={draft} />;
}
