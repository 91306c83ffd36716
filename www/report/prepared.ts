// The table as one result had it, whatever has been done to its recipe since.

import type { Prepare, VariableSummary } from "../engine/index";
import { isAbsent } from "../state/document/absentFile";
import { dataChanged, isStranded, type Made, recipeOf } from "../state/document/results";
import type { Table } from "../state/document/store";
import { engine } from "../state/jobs/engine";
import { columnRecipe } from "../storage/columns";
import { preparationOf } from "../storage/summary";
import type { Preparation } from "../storage/values";

export interface Prepared {
  /** The recipe as it was chosen, and with its guesses written out. */
  chosen: Prepare;
  resolved: Prepare;
  variables: VariableSummary[];
  /** Absent if the result did not store it, and the table can no longer tell. */
  preparation?: Preparation;
}

/** A resolved recipe lists merged spellings among the merges that the user made. */
function spellingNotes(chosen: Prepare, { columns = {} }: Prepare): Preparation["notes"] {
  return Object.entries(columns).flatMap(([column, { merge = {} }]) => {
    const own = columnRecipe(chosen, column).merge ?? {};
    const isSpelling = ([text, state]: [string, string]) =>
      !Object.hasOwn(own, text.trim()) && Number(text) !== Number(state);
    return Object.entries(merge).some(isSpelling) ? { code: "merged-spellings", column } : [];
  });
}

async function inspected(made: Made, table: Table) {
  if (!dataChanged(made, table)) return table.report;
  if (isAbsent(table) || isStranded(made, table)) return undefined;
  return (await engine()).run({ task: "inspect", prepare: recipeOf(made, table) }, table.file);
}

export async function preparedFor(made: Made, table: Table): Promise<Prepared> {
  const { prepare: chosen = {} } = made.job;
  const { recipe: resolved = chosen, variables, preparation } = made.inputs;
  if (preparation) return { chosen, resolved, variables, preparation };
  const report = await inspected(made, table);
  const told = report && { ...preparationOf(report), notes: spellingNotes(chosen, resolved) };
  return { chosen, resolved, variables, preparation: told };
}
