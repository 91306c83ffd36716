// Reading a stored table again, so that it gives what it gave, whatever this release would guess.

import { EngineError, isFatal, isStop, stoppedByUser } from "../../engine/failure";
import type { Prepare } from "../../engine/index";
import {
  earlierRecipes,
  isInDoubt,
  type StoredRecipe,
} from "../../storage/migrations/earlierRecipes";
import type { Inputs } from "../../storage/result";
import { summarise } from "../../storage/summary";
import { sameVariables } from "../document/recipe";
import type { Document, Table } from "../document/store";
import type { Inspect, Inspected } from "../jobs/reading";

export type Reopened = Inspected & Pick<Table, "file" | "unmatched" | "migrated">;

/** Resolves to nothing if the engine refuses the recipe. */
type Read = (prepare: Prepare) => Promise<Inspected | undefined>;

function reader(file: File, inspect: Inspect): Read {
  return async (prepare) => {
    const found = await inspect(file, prepare).catch((error) => {
      if (!(error instanceof EngineError) || isFatal(error) || isStop(error)) throw error;
      return undefined;
    });
    if (found === null) throw stoppedByUser();
    return found;
  };
}

/** Under the recipe that was chosen if that still gives the stored variables, or else the resolved one. */
async function asStored(read: Read, table: Table, stored: StoredRecipe, migrated = false) {
  const { prepare, resolved, variables } = stored;
  async function giving(recipe: Prepare | undefined): Promise<Inspected | undefined> {
    const found = recipe && (await read(recipe));
    return found && sameVariables(found.report.variables, variables) ? found : undefined;
  }

  const found = (await giving(prepare)) ?? (await giving(resolved));
  if (found) {
    const holds = resolved && (!migrated || !isInDoubt(resolved) || (await giving(resolved)));
    return holds ? { ...found, resolved } : found;
  }
  if (!migrated) return undefined;
  const review = async (recipe: Prepare) => (await read(recipe))?.report;
  for await (const recipe of earlierRecipes(stored, summarise(table.report), review)) {
    const mended = await giving(recipe);
    if (mended) return mended;
  }
  return undefined;
}

/** `stored` has the summary in place of a report. */
export async function reopened(stored: Table, file: File, inspect: Inspect): Promise<Reopened> {
  const { prepare, report, resolved } = stored;
  const { variables, sourceRows: rows } = report;
  const read = reader(file, inspect);
  const found = await asStored(
    read,
    stored,
    { prepare, resolved, variables, rows },
    stored.migrated,
  );
  if (found) return { ...found, file, migrated: undefined };

  // As much of the recipe as the engine still accepts, for the user to mend.
  const unmatched = { prepare, resolved, report };
  for (const recipe of [prepare, { ...prepare, where: undefined }, { read: prepare.read }, {}]) {
    const nearest = await read(recipe);
    if (nearest) return { ...nearest, file, unmatched, migrated: undefined };
  }
  throw new Error("This release cannot read it as a table.");
}

type Made = Pick<Document, "results" | "drafts">;

/**
 * Makes sure of the recipes of the table's results and drafts, where they are in doubt. Gives the
 * change as a function, since the document may have moved on meanwhile.
 */
export async function withRecipes(made: Made, stored: Table, found: Reopened, inspect: Inspect) {
  const read = reader(found.file, inspect);
  const isDoubtful = ({ table, migrated, unrepeatable }: Inputs) =>
    table === stored.id && (migrated || unrepeatable || found.unmatched);
  const keyOf = (prepare: Prepare, { recipe, variables }: Pick<Inputs, "recipe" | "variables">) =>
    JSON.stringify([prepare, recipe, variables.map(({ counts }) => counts)]);
  const own = keyOf(stored.prepare, {
    recipe: stored.resolved,
    variables: stored.report.variables,
  });
  const recipes = new Map<string, Inspected | undefined>([
    [own, found.unmatched ? undefined : found],
  ]);

  const drafts = Object.values(made.drafts).filter((draft) => draft !== undefined);
  const all = [...made.results, ...drafts.map(({ fields, inputs }) => ({ job: fields, inputs }))];
  for (const { job, inputs } of all) {
    const { prepare = {} } = job;
    const { recipe: resolved, variables } = inputs;
    if (!isDoubtful(inputs) || recipes.has(keyOf(prepare, inputs))) continue;
    const totals = variables.map(({ counts }) => counts.reduce((sum, rows) => sum + rows, 0));
    const wanted = { prepare, resolved, variables, rows: Math.max(...totals) };
    const same = await asStored(read, stored, wanted, inputs.migrated);
    const isMended = sameVariables(variables, found.report.variables);
    recipes.set(keyOf(prepare, inputs), same ?? (isMended ? found : undefined));
  }

  function checked<J extends { prepare?: Prepare }>(job: J, inputs: Inputs): [J, Inputs] {
    const key = keyOf(job.prepare ?? {}, inputs);
    if (!isDoubtful(inputs) || !recipes.has(key)) return [job, inputs];
    const same = recipes.get(key);
    if (!same) return [job, { ...inputs, unrepeatable: true, migrated: undefined }];
    return [
      job.prepare?.where?.length ? { ...job, prepare: same.prepare } : job,
      { ...inputs, recipe: same.resolved, unrepeatable: undefined, migrated: undefined },
    ];
  }

  return ({ results, drafts }: Made): Made => ({
    results: results.map((result) => {
      const [job, inputs] = checked(result.job, result.inputs);
      return inputs === result.inputs ? result : { ...result, job, inputs };
    }),
    drafts: Object.fromEntries(
      Object.entries(drafts).map(([key, draft]) => {
        if (!draft) return [key, draft];
        const [fields, inputs] = checked(draft.fields, draft.inputs);
        return [key, { ...draft, fields, inputs }];
      }),
    ),
  });
}
