// Cross-validating a prediction, and applying it to new cases.

import type { Algorithm } from "../../engine/index";
import { dataChanged, recipeOf } from "../../state/document/results";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { inTurn } from "../../state/jobs/reading";
import { defineTableForm } from "../../state/session/forms";
import { learnForm, searchFields } from "../../state/session/learning";
import { currentRun, type State } from "../../state/session/store";
import { startTask } from "../../state/session/tasks";
import { PREDICTION, type Prediction } from "./prediction";

export const RUN_IN_VIEW = "run";

/** `network` is a learner, `RUN_IN_VIEW`, or a blank for the engine's choice. */
export const predictForm = defineTableForm("predict", { target: "", network: "", folds: "" });

/** The run in view, if its arcs still name the table's variables. */
export function usableRun(state: State, table: Table) {
  const run = currentRun(state);
  return run && !dataChanged(run, table) ? run : undefined;
}

export function predict(): Promise<unknown> {
  return startTask(PREDICTION, (table, state) => {
    const settings = learnForm.of(state);
    const { target, network, folds } = predictForm.of(state, table.id);
    const structure =
      network === RUN_IN_VIEW
        ? { arcs: usableRun(state, table)?.report.arcs }
        : { algorithm: (network || undefined) as Algorithm | undefined };
    if (!settings) return null;
    const fields = { ...tableFields(table), ...searchFields(table, settings), ...structure };
    const job = { task: "predict", ...fields, target, folds: typedNumber(folds) } as const;
    return {
      steps: (run) =>
        run(table, job, { usable: (report) => report.folds > 0 || report.status === "finished" }),
    };
  });
}

export interface Predicted {
  name: string;
  rows: number;
  text: string;
  notes: string[];
}

/** The cases and their predictions are handed on, and never stored. */
export function predictCases(
  file: File,
  made: Prediction,
  table: Table,
  done: (found: Predicted) => void,
) {
  const { name } = file;
  return inTurn(
    { name, opening: true },
    `Could not predict the cases in ${name}`,
    async (_, options) => {
      const { run } = await engine();
      const { text: newRows, rows } = await run({ task: "table-text" }, file, options);
      const { target, score, seed } = made.job;
      const model = { target, score, seed, arcs: made.report.arcs, prepare: recipeOf(made, table) };
      const job = { task: "predict", ...model, folds: 0, newRows, asTable: true } as const;
      const { text = "", notes = [] } = await run(job, table.file, options);
      done({ name, rows, text, notes });
    },
  );
}
