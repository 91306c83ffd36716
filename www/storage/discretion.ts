// What of a recipe may be stored without its table. Merges, orders, markers and cuts quote a
// column's values, so those of a left-out column stay only where they decide something about rows.

import type { ColumnChoice, Condition, Prepare } from "../engine/index";
import type { Summary } from "./values";

function withoutValues({ merge, order, missingMarkers, standsFor, bins, ...rest }: ColumnChoice) {
  const quotes = merge ?? order ?? missingMarkers ?? standsFor ?? bins?.cuts;
  return quotes && { ...rest, include: false };
}

/** A range is judged by the places of all the states, and a list only by those that it names. */
function forConditions(column: ColumnChoice, conditions: Condition[]): ColumnChoice {
  if (column.order && conditions.some(({ min, max }) => (min ?? max) !== undefined)) return column;
  const named = new Set(conditions.flatMap((one) => one.in ?? []).map((state) => state.trim()));
  const merges = Object.entries(column.merge ?? {});
  const needed = merges.filter((states) => states.some((state) => named.has(state.trim())));
  if (needed.length === merges.length && !column.order) return column;
  return { ...column, include: false, merge: Object.fromEntries(needed), order: undefined };
}

/** `variables` and `columns` are what the recipe gave. */
export function withoutLeftOutValues(
  recipe: Prepare,
  { variables, columns = [] }: Pick<Summary, "variables"> & Partial<Summary>,
): Prepare {
  if (!recipe.columns) return recipe;
  const { where = [], group } = recipe;
  const used = new Set(variables.map(({ name }) => name));
  const reviews = new Map(columns.map((column) => [column.source, column]));

  function kept(source: string, column: ColumnChoice): ColumnChoice {
    const { include, name = source, missingMarkers } = column;
    const review = reviews.get(source);
    // Nobody left out a column that has one value in the chosen rows. It returns with the others.
    const isResting = where.length > 0 && review?.flag === "constant";
    if (include !== false && (isResting || (review?.included ?? used.has(name)))) return column;
    const conditions = where.filter((one) => one.column === source || one.column === name);
    if (conditions.length > 0) return forConditions(column, conditions);
    const bare = withoutValues(column);
    return bare ? { ...bare, ...(source === group && { missingMarkers }) } : column;
  }

  const all = Object.entries(recipe.columns).map(([source, one]) => [source, kept(source, one)]);
  return { ...recipe, columns: Object.fromEntries(all) };
}
