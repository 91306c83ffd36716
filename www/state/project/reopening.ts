// Reading a stored table again, so that it gives what it gave, whatever this release would guess.

import type { Prepare, ReadChoice, VariableSummary } from "../../engine/index";
import type { Inputs } from "../../storage/result";
import { summarise } from "../../storage/summary";
import { recipeFrom, VERSION_1_READINGS } from "../../storage/version1Recipe";
import { sameData } from "../document/sameData";
import type { Document, Table } from "../document/store";
import type { Inspect, Inspected } from "../jobs/reading";

export type Reopened = Inspected & { file: File };

const outline = (variables: VariableSummary[]) =>
  variables.map(({ name, states, counts }) => [name, states, counts]);

/** Under the first recipe that still gives `variables`, from the one that was chosen on. */
async function asBefore(
  inspect: (prepare: Prepare) => ReturnType<Inspect>,
  chosen: Prepare,
  variables: VariableSummary[],
  spelledOut: Prepare,
): Promise<Inspected | null> {
  const read = (way: ReadChoice) => ({ ...spelledOut, read: { ...way, ...spelledOut.read } });
  for (const recipe of [chosen, spelledOut, ...VERSION_1_READINGS.map(read)]) {
    const found = await inspect(recipe).catch(() => undefined);
    if (found === null) return null;
    if (found && sameData(outline(found.report.variables), outline(variables))) return found;
  }
  // What was read wrongly before may be past repeating.
  return inspect(spelledOut);
}

/** `stored` has the summary in place of a report. Null if the user stops the reading. */
export async function reopened(stored: Table, file: File, inspect: Inspect) {
  const { prepare, report, resolved } = stored;
  const spelledOut = resolved ?? recipeFrom(summarise(report), prepare, report.variables);
  const found = await asBefore((way) => inspect(file, way), prepare, report.variables, spelledOut);
  return found && ({ ...found, resolved: resolved ?? found.resolved, file } satisfies Reopened);
}

type Made = Pick<Document, "results" | "drafts">;

/**
 * Resolves the recipes of the table's results and drafts that lack one, as those of version 1 do.
 * Gives the change as a function, since the document may have moved on meanwhile.
 */
export async function withRecipes(made: Made, stored: Table, found: Reopened, inspect: Inspect) {
  const summary = summarise(stored.report);
  const lacks = ({ table, recipe }: Inputs) => table === stored.id && !recipe;
  const recipes = new Map<string, Prepare | undefined>([
    [JSON.stringify(stored.prepare), found.resolved],
  ]);
  const drafts = Object.values(made.drafts).filter((draft) => draft !== undefined);
  const all = [...made.results, ...drafts.map(({ fields, inputs }) => ({ job: fields, inputs }))];
  for (const { job, inputs } of all) {
    const { prepare = {} } = job;
    const key = JSON.stringify(prepare);
    if (!lacks(inputs) || recipes.has(key)) continue;
    const spelledOut = recipeFrom(summary, prepare, inputs.variables);
    const read = asBefore((way) => inspect(found.file, way), prepare, inputs.variables, spelledOut);
    // The result itself is whole. A job that needs its recipe will say what is wrong with it.
    recipes.set(key, (await read.catch(() => null))?.resolved);
  }

  function completed<T extends { inputs: Inputs }>(one: T, prepare: Prepare = {}): T {
    const recipe = lacks(one.inputs) && recipes.get(JSON.stringify(prepare));
    return recipe ? { ...one, inputs: { ...one.inputs, recipe } } : one;
  }

  return ({ results, drafts }: Made): Made => ({
    results: results.map((result) => completed(result, result.job.prepare)),
    drafts: Object.fromEntries(
      Object.entries(drafts).map(([key, one]) => [key, one && completed(one, one.fields.prepare)]),
    ),
  });
}
