// One column's part of a recipe.

import type { ColumnChoice, Prepare } from "../engine/index";

/** How the engine names a gap that is kept as a state. */
export const GAP_STATE = "(missing)";

/** Only own entries count, because a column may be called `constructor`. */
export function columnRecipe({ columns = {} }: Prepare, source: string): ColumnChoice {
  return (Object.hasOwn(columns, source) && columns[source]) || {};
}

/** As a function, it builds on each column's own choices as they are when it is made. */
export type ColumnChange = ColumnChoice | ((own: ColumnChoice) => ColumnChoice);

export function withColumns(prepare: Prepare, sources: string[], change: ColumnChange): Prepare {
  const changed = sources.map((source) => {
    const own = columnRecipe(prepare, source);
    return [source, { ...own, ...(typeof change === "function" ? change(own) : change) }];
  });
  return { ...prepare, columns: { ...prepare.columns, ...Object.fromEntries(changed) } };
}
