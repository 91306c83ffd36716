// Cross-validating a prediction, and applying it to new cases.

import { learnerOf } from "../../engine/catalogue";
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
  rows: number;
  text: string;
  notes: string[];
}

export interface Cases {
  file: File;
  /** Those of a workbook that hold a table, if there are several. One must then be chosen. */
  sheets: string[];
  sheet?: string;
  predicted?: Predicted;
}

/** The model that was tested. An average of many networks is not kept, so its seed draws it again. */
function modelOf(made: Prediction, table: Table) {
  const { job, report } = made;
  const prepare = recipeOf(made, table);
  if (job.algorithm && learnerOf(job.algorithm).averages) return { ...job, prepare };
  const { task, target, score = report.learning?.score, seed } = job;
  return { task, target, score, seed, prepare, arcs: report.arcs };
}

/** The cases and their predictions are handed on, and never stored. */
export function predictCases(
  { file, sheet, sheets }: Cases,
  made: Prediction,
  table: Table,
  done: (found: Cases) => void,
) {
  const { name } = file;
  return inTurn(
    { name, opening: true },
    `Could not predict the cases in ${name}`,
    async (_, options) => {
      const { run } = await engine();
      const cases = await run({ task: "table-text", prepare: { read: { sheet } } }, file, options);
      if (cases.sheets.length > 0) return done({ file, sheets: cases.sheets });
      const job = { ...modelOf(made, table), folds: 0, newRows: cases.text, asTable: true };
      const { text, notes = [], stoppedSearches } = await run(job, table.file, options);
      if (text === undefined || stoppedSearches > 0)
        throw new Error("The time or memory allowed ran out before the model was ready.");
      const predicted = { rows: cases.rows, text, notes: [...cases.notes, ...notes] };
      done({ file, sheet, sheets, predicted });
    },
  );
}
