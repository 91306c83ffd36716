// The document's results: finding them, keeping them, and the data that each was made from.

import type { Job, Prepare } from "../../engine/index";
import type { Inputs, Result } from "../../storage/result";
import { preparationOf } from "../../storage/summary";
import { sameVariables } from "./recipe";
import { sameData } from "./sameData";
import { type Document, type Table, useDocument } from "./store";

/** Names all the results of one press. */
export type ResultId = Pick<Result, "kind" | "id">;

export const belongsTo =
  ({ kind, id }: ResultId) =>
  (result: ResultId) =>
    result.kind === kind && result.id === id;

/** The first result of each press, the oldest first. With `tableId`, only those on that table. */
export function listOf({ results }: Document, kind: string, tableId?: number | null): Result[] {
  const found = results.filter(
    (result) => result.kind === kind && (tableId === undefined || result.inputs.table === tableId),
  );
  return found.filter((result, index) => found[index - 1]?.id !== result.id);
}

/** Adds results, in the place of earlier forms of them. The list stays sorted by id and step. */
export function putResults(...added: Result[]): void {
  const replaced = (old: Result) =>
    added.some((result) => belongsTo(result)(old) && result.step === old.step);
  useDocument.setState(({ results }) => ({
    results: inOrder([...results.filter((old) => !replaced(old)), ...added]),
  }));
}

export function inOrder(results: Result[]): Result[] {
  return results.toSorted((a, b) => a.id - b.id || a.step - b.step);
}

export function inputsFrom({ id, resolved, report }: Table): Inputs {
  const { variables } = report;
  return { table: id, recipe: resolved, variables, preparation: preparationOf(report) };
}

export interface Made {
  job: Pick<Job, "prepare" | "constraints">;
  inputs: Inputs;
}

/**
 * The recipe for a further job on a result's own dataset. Where the table's present one gives the
 * same, that is used, since the engine has it prepared.
 */
export function recipeOf(made: Made, table: Table): Prepare | undefined {
  const { recipe, unrepeatable } = made.inputs;
  if (isStranded(made, table)) {
    throw new Error(
      "The table no longer gives the rows that this result was made from. Mend its recipe under Data, or compute the result again.",
    );
  }
  if (unrepeatable) return table.prepare;
  if (!recipe) return made.job.prepare;
  return sameData(recipe, table.resolved) ? table.prepare : recipe;
}

/** Whether neither its own recipe nor the table's gives a result's dataset. */
export function isStranded({ inputs }: Made, { report }: Table): boolean {
  return inputs.unrepeatable === true && !sameVariables(inputs.variables, report.variables);
}

export function dataChanged(made: Made, table: Table): boolean {
  if (isStranded(made, table)) return true;
  return !sameData(made.job.prepare, table.prepare) && recipeOf(made, table) !== table.prepare;
}

/** What the user has changed about a table since a result was made on it. */
export function changesSince(made: Made, table: Table): string[] {
  return [
    dataChanged(made, table) && "the data",
    !sameData(made.job.constraints, table.constraints) && "your knowledge",
  ].filter((change) => change !== false);
}
