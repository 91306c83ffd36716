// A table's recipe as data: looking into it and editing it. The engine judges the result.

import type {
  Arc,
  ColumnChoice,
  ColumnReview,
  InspectReport,
  Prepare,
  VariableSummary,
} from "../../engine/index";
import { columnRecipe, withColumns } from "../../storage/columns";
import { sameData } from "./sameData";

/** Takes back every choice that names a column. */
export const NO_COLUMNS = {
  columns: undefined,
  counts: undefined,
  group: undefined,
  level: undefined,
  time: undefined,
  lags: undefined,
  interventions: undefined,
  join: undefined,
  where: undefined,
};

/** Lays a warning's remedy over a recipe. */
export function withRemedy(prepare: Prepare, { read, join, columns, ...rest }: Prepare): Prepare {
  const whole = {
    ...prepare,
    ...rest,
    ...(read && { read: { ...prepare.read, ...read } }),
    ...(join && { join: { ...prepare.join, ...join } }),
  };
  return Object.entries(columns ?? {}).reduce<Prepare>(
    (recipe, [source, change]) => withColumns(recipe, [source], change),
    whole,
  );
}

/** The choices in which all of these columns agree. */
export function sharedRecipe(prepare: Prepare, sources: string[]): ColumnChoice {
  const recipes = sources.map((source) => new Map(Object.entries(columnRecipe(prepare, source))));
  const isShared = ([key, value]: [string, unknown]) =>
    recipes.every((recipe) => sameData(recipe.get(key), value));
  return Object.fromEntries([...(recipes[0] ?? [])].filter(isShared));
}

/** Several columns as one, whose states and gap markers are theirs together. */
export function pooled(columns: ColumnReview[]): ColumnReview | undefined {
  const states = new Map<string, ColumnReview["states"][number]>();
  const markers = new Map<string, number>();
  const joined = (a: string[] = [], b: string[]) => [...new Set([...a, ...b])];
  // The column with the most states knows most of their order.
  const [fullest] = columns.toSorted((a, b) => b.states.length - a.states.length);
  for (const column of new Set(fullest ? [fullest, ...columns] : [])) {
    for (const { name, rows, spellings, mergedFrom } of column.states) {
      const known = states.get(name);
      states.set(name, {
        name,
        rows: (known?.rows ?? 0) + rows,
        spellings: joined(known?.spellings, spellings),
        mergedFrom: joined(known?.mergedFrom, mergedFrom),
      });
    }
    for (const { text, rows } of column.missingMarkers)
      markers.set(text, (markers.get(text) ?? 0) + rows);
  }
  const missingMarkers = [...markers].map(([text, rows]) => ({ text, rows }));
  return fullest && { ...fullest, flag: null, states: [...states.values()], missingMarkers };
}

/** Without those that were made from others. */
export function columnsOfFile<C extends Pick<ColumnReview, "source" | "role">>(
  columns: C[],
  { join = {} }: Prepare,
): C[] {
  const stems = columns.flatMap(({ source, role }) => (role === "split" ? `${source}: ` : []));
  const marks = new Set(columns.map(({ source }) => blankMarkOf(source)));
  const isMade = ({ source, role }: C) =>
    role === "lag" ||
    Object.hasOwn(join, source) ||
    marks.has(source) ||
    stems.some((stem) => source.startsWith(stem));
  return columns.filter((column) => !isMade(column));
}

/** A lag follows its column in everything, so it has no choices of its own. */
export function withoutLags(columns: ColumnReview[]): ColumnReview[] {
  return columns.filter(({ role }) => role !== "lag");
}

/** The column that the engine makes to say where a number is blank. */
export function blankMarkOf(source: string): string {
  return `${source}: blank`;
}

/** A bin's label is rounded, and its count tells it better. */
const INTERVAL = /^[[(][-\d.]+, [-\d.]+\]$|^-?\d*\.\d{7,}$/;

export function sameVariables(a: VariableSummary[], b: VariableSummary[]): boolean {
  const outline = (all: VariableSummary[]) =>
    all.map(({ name, states, counts }) => [
      name,
      states.map((own) => own.replace(INTERVAL, "")),
      counts,
    ]);
  return sameData(outline(a), outline(b));
}

export function keepsNumbers(variables: VariableSummary[]): boolean {
  return variables.some(({ continuous }) => continuous);
}

/** Whether the engine scores it by regressions, as it does numbers and rows with a level to take out. */
export function isRegressed({
  variables,
  design,
}: Pick<InspectReport, "variables" | "design">): boolean {
  return keepsNumbers(variables) || design?.level === "within" || design?.hasTrend === true;
}

export function keepingColumns(prepare: Prepare, keep: (source: string) => boolean): Prepare {
  const kept = Object.entries(prepare.columns ?? {}).filter(([source]) => keep(source));
  return { ...prepare, columns: Object.fromEntries(kept) };
}

/** Gives `states` one name. Merges never chain, so what was merged into them is pointed on. */
export function mergingStates(
  { merge = {}, order }: ColumnChoice,
  states: ColumnReview["states"],
  into: string,
): ColumnChoice {
  const originals = states.flatMap(({ name, mergedFrom }) =>
    Object.hasOwn(merge, name) ? mergedFrom : [name, ...mergedFrom],
  );
  const renamed = (state: string) => (states.some(({ name }) => name === state) ? into : state);
  return {
    merge: { ...merge, ...Object.fromEntries(originals.map((state) => [state, into])) },
    order: order && [...new Set(order.map(renamed))],
  };
}

export function splittingState(
  { merge = {}, order }: ColumnChoice,
  { name, mergedFrom }: ColumnReview["states"][number],
): ColumnChoice {
  return {
    merge: Object.fromEntries(Object.entries(merge).filter(([, into]) => into !== name)),
    order: order?.flatMap((state) => (state === name ? mergedFrom : [state])),
  };
}

/** The name that a variable has in the file. */
export function sourceOf({ columns = {} }: Prepare, variable: string): string {
  const renamed = (name: string) =>
    Object.entries(columns).find(
      ([, column]) => column?.name === name && column.include !== false,
    )?.[0];
  const [, present = variable, lag = ""] = variable.match(/^(.*)( \(t-\d+\))$/s) ?? [];
  return renamed(variable) ?? `${renamed(present) ?? present}${lag}`;
}

/** Arcs that were named under one recipe, by the names under another. Those to absent variables go. */
export function arcsUnder(arcs: Arc[], before: Prepare, columns: ColumnReview[]): Arc[] {
  const names = new Map(columns.flatMap((one) => (one.included ? [[one.source, one.name]] : [])));
  return arcs
    .map((arc) => arc.flatMap((end) => names.get(sourceOf(before, end)) ?? []))
    .filter((ends): ends is Arc => ends.length === 2);
}

type Named = Pick<ColumnReview, "source" | "name" | "included">;

/** What each variable of one report is called in another. Those left out of it are absent. */
export function renaming(before: Named[], after: Named[]): Map<string, string> {
  const used = (columns: Named[]) => columns.filter(({ included }) => included);
  const names = new Map(used(after).map(({ source, name }) => [source, name]));
  return new Map(
    used(before).flatMap(({ source, name }) => {
      const next = names.get(source);
      return next === undefined ? [] : [[name, next]];
    }),
  );
}
