// Release 0.2.0 saved a condition on a left-out column without that column's merges and gap markers.
// The states that it took in are found again by their rows.

import type { ColumnChoice, Condition, InspectReport, Prepare } from "../../engine/index";
import { columnRecipe, GAP_STATE, withColumns } from "../columns";

/** Each set that is tried is a reading of the table. */
const MOST_TRIED = 24;
const MOST_WEIGHED = 40_000;

interface States {
  names: string[];
  rows: number;
}

/** Sets of states with at least `rows` rows together. The nearest come first, and then the smallest. */
function setsReaching(states: { name: string; rows: number }[], rows: number): States[] {
  const sets = [{ names: [] as string[], rows: 0, next: 0 }];
  for (const set of sets) {
    if (sets.length > MOST_WEIGHED) break;
    for (const [place, state] of states.entries()) {
      if (place < set.next) continue;
      sets.push({
        names: [...set.names, state.name],
        rows: set.rows + state.rows,
        next: place + 1,
      });
    }
  }
  return sets.filter((set) => set.rows >= rows).sort((a, b) => a.rows - b.rows);
}

/** Where the condition names several states, nothing says which took in which, so it lists them all. */
function takingIn(
  recipe: Prepare,
  condition: Condition,
  states: string[],
  gaps: string[],
): Prepare {
  const { column, in: [only, second] = [] } = condition;
  if (only === undefined || second !== undefined) {
    const gap = condition.in?.filter((state) => state === GAP_STATE) ?? [];
    const listing = { column, in: [...states, ...gap] };
    return { ...recipe, where: recipe.where?.map((one) => (one === condition ? listing : one)) };
  }
  const restored: ColumnChoice =
    only === GAP_STATE
      ? { missingMarkers: [...gaps, ...states] }
      : { merge: Object.fromEntries(states.map((state) => [state, only])) };
  return withColumns(recipe, [column], restored);
}

type Review = (recipe: Prepare) => Promise<InspectReport | undefined>;

/** The lowest and the highest numbers are the likeliest to have marked gaps. */
async function* withLostMarkers(recipe: Prepare, source: string, review: Review) {
  const counted = { ...withColumns(recipe, [source], { kind: "category" }), where: undefined };
  const column = (await review(counted))?.columns.find((one) => one.source === source);
  const gaps = column?.missingMarkers.map(({ text }) => text) ?? [];
  const states = (column?.states ?? []).toSorted((a, b) => Number(a.name) - Number(b.name));
  const ends = [...new Set([...states.slice(0, 2), ...states.slice(-2)])];
  for (const { names } of setsReaching(ends, 1))
    yield withColumns(recipe, [source], { missingMarkers: [...gaps, ...names] });
}

async function* withLostStates(recipe: Prepare, lost: Condition, rows: number, review: Review) {
  const others = { ...recipe, where: recipe.where?.filter((one) => one !== lost) };
  const column = (await review(others))?.columns.find(({ source }) => source === lost.column);
  if (!column) return;
  const gaps = column.missingMarkers.map(({ text }) => text);
  const wanted = rows - (lost.in?.includes(GAP_STATE) ? column.gaps : 0);
  for (const { names } of setsReaching(column.states, wanted).slice(0, MOST_TRIED))
    yield takingIn(recipe, lost, names, gaps);
}

/** What `recipe` may have been, if its conditions let in at least `rows` rows. */
export async function* earlierForms(recipe: Prepare, rows: number, review: Review) {
  for (const condition of recipe.where ?? []) {
    const { include, merge, missingMarkers } = columnRecipe(recipe, condition.column);
    if (include !== false || merge || missingMarkers) continue;
    yield* condition.in
      ? withLostStates(recipe, condition, rows, review)
      : withLostMarkers(recipe, condition.column, review);
  }
}
