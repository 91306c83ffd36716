// The last step of the chain, which needs the table: what a recipe from version 1 or 2 may have
// meant. It runs when such a table is first opened, and the recipe that fits is then stored.

import type { InspectReport, Prepare } from "../../engine/index";
import type { Summary } from "../values";
import { earlierForms } from "./lostMerges";
import { recipeFrom, VERSION_1_READINGS } from "./version1Recipe";

/** Empty rows among the titles. Each number that is tried is a reading of the table. */
const MOST_EMPTY_ROWS = 20;

export interface StoredRecipe {
  prepare: Prepare;
  resolved?: Prepare;
  variables: Summary["variables"];
  /** No more than its conditions let in. */
  rows: number;
}

function* withEmptyRows(recipe: Prepare) {
  const { titleRows } = recipe.read ?? {};
  for (let empty = 1; titleRows && empty <= MOST_EMPTY_ROWS; empty++)
    yield { ...recipe, read: { ...recipe.read, titleRows: titleRows + empty } };
}

/** The likeliest first. `review` reads the table, and gives nothing if the recipe is refused. */
export async function* earlierRecipes(
  { prepare, resolved, variables, rows }: StoredRecipe,
  summary: Summary,
  review: (recipe: Prepare) => Promise<InspectReport | undefined>,
): AsyncGenerator<Prepare> {
  const spelledOut = resolved ?? recipeFrom(summary, prepare, variables);
  if (!resolved) {
    yield spelledOut;
    for (const way of VERSION_1_READINGS)
      yield { ...spelledOut, read: { ...way, ...spelledOut.read } };
  }
  yield* earlierForms(prepare, rows, review);
  yield* withEmptyRows(spelledOut);
}

/** Whether a migrated recipe that was resolved may no longer give what it gave. */
export function isInDoubt({ where = [], read }: Prepare): boolean {
  return where.length > 0 || Boolean(read?.titleRows);
}
