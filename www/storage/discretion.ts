// What of a recipe may be stored without its table.

import type { ColumnChoice, Prepare } from "../engine/index";

/** Merges, orders, markers and cuts quote a column's values, and do nothing once it is left out. */
export function withoutLeftOutValues(recipe: Prepare, variables: { name: string }[]): Prepare {
  if (!recipe.columns) return recipe;
  const used = new Set(variables.map(({ name }) => name));
  const columns = Object.entries(recipe.columns).map(([source, column]): [string, ColumnChoice] => {
    const { include, name, kind, merge, order, missingMarkers, bins } = column;
    const quotes = merge ?? order ?? missingMarkers ?? bins?.cuts;
    const leftOut = include === false || !used.has(name ?? source);
    return [source, quotes && leftOut ? { include: false, name, kind } : column];
  });
  return { ...recipe, columns: Object.fromEntries(columns) };
}

