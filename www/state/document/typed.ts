// A network that is typed in, as data. Each change carries over the probabilities that still apply.

import type { Arc } from "../../engine/index";
import type { Typed } from "./models";
import type { Point } from "./store";

export type Variables = Typed["variables"];
export type Variable = Variables[number];

/** The places of the parents' states in each row of a table, the last parent's changing fastest. */
export function configurations(arities: number[]): number[][] {
  return arities.reduce<number[][]>(
    (all, arity) =>
      all.flatMap((start) => Array.from({ length: arity }, (_, state) => [...start, state])),
    [[]],
  );
}

export function statesOf(all: Variables, variable: string): string[] {
  return all.find(({ name }) => name === variable)?.states ?? [];
}

export function arcsOf(all: Variables): Arc[] {
  return all.flatMap(({ name, parents }) => parents.map((parent): Arc => [parent, name]));
}

export function changed(
  all: Variables,
  name: string,
  change: (variable: Variable) => Partial<Variable>,
): Variables {
  return all.map((variable) =>
    variable.name === name ? { ...variable, ...change(variable) } : variable,
  );
}

/**
 * Gives each table of `after` a row for each configuration, copied from `before`. A parent that has
 * gone counts as in its first state. `earlier` gives the place that a parent's state had.
 */
function withRows(
  before: Variables,
  after: Variables,
  earlier = (_parent: string, state: number) => state,
): Variables {
  return after.map((variable) => {
    const oldParents = before.find(({ name }) => name === variable.name)?.parents ?? [];
    const arities = variable.parents.map((parent) => statesOf(after, parent).length);
    const rows = configurations(arities).map((states) => {
      const row = oldParents.reduce((index, parent) => {
        const state = earlier(parent, states[variable.parents.indexOf(parent)] ?? 0);
        return index * statesOf(before, parent).length + state;
      }, 0);
      return variable.rows[row] ?? [];
    });
    return { ...variable, rows };
  });
}

function unused(stem: string, taken: string[]): string {
  let number = taken.length + 1;
  while (taken.includes(`${stem} ${number}`)) number++;
  return `${stem} ${number}`;
}

export function withVariable(all: Variables, at: Point): Variables {
  const name = unused(
    "Variable",
    all.map((variable) => variable.name),
  );
  return [...all, { name, states: ["yes", "no"], parents: [], rows: [["0.5", "0.5"]], ...at }];
}

export function withoutVariable(all: Variables, gone: string): Variables {
  const kept = all.filter(({ name }) => name !== gone);
  return withRows(
    all,
    kept.map((one) => ({ ...one, parents: one.parents.filter((parent) => parent !== gone) })),
  );
}

export function withName(all: Variables, before: string, after: string): Variables {
  const follow = (name: string) => (name === before ? after : name);
  return all.map((one) => ({ ...one, name: follow(one.name), parents: one.parents.map(follow) }));
}

export function withArc(all: Variables, [from, to]: Arc, present: boolean): Variables {
  const after = changed(all, to, ({ parents }) => ({
    parents: [...parents.filter((parent) => parent !== from), ...(present ? [from] : [])],
  }));
  return withRows(all, after);
}

export function withState(all: Variables, name: string): Variables {
  const after = changed(all, name, ({ states, rows }) => ({
    states: [...states, unused("state", states)],
    rows: rows.map((row) => [...row, "0"]),
  }));
  return withRows(all, after, (parent, state) => Math.min(state, statesOf(all, parent).length - 1));
}

export function withoutState(all: Variables, name: string, gone: number): Variables {
  const after = changed(all, name, ({ states, rows }) => ({
    states: states.toSpliced(gone, 1),
    rows: rows.map((row) => row.toSpliced(gone, 1)),
  }));
  return withRows(all, after, (parent, state) => state + Number(parent === name && state >= gone));
}

/** Enough digits for any row to sum to 1, and too few to show the rounding of doubles. */
export const asTyped = (probability: number) => String(Number(probability.toPrecision(10)));

export const sumOf = (row: string[]) => row.reduce((sum, text) => sum + Number(text), 0);

/** Of two states, the second follows the first. */
export function withProbability(row: string[], state: number, text: string): string[] {
  const rest = 1 - Number(text);
  return row.length === 2 && state === 0 && rest >= 0 && rest <= 1
    ? [text, asTyped(rest)]
    : row.with(state, text);
}

export function normalised(row: string[]): string[] {
  const sum = sumOf(row);
  return row.map((text) => asTyped(sum > 0 ? Number(text) / sum : 1 / row.length));
}
