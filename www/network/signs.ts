// A sign depends on which state of a category counts as high, so it is said with the states' names.

import type { Arc, VariableSummary } from "../engine/index";
import { GAP_STATE } from "../storage/columns";
import { counted } from "../ui/numbers";
import { listed } from "../ui/wording";

const MOST_NAMED = 3;

/** A category's lowest and highest state. A number or a scale has none. */
function endStates(variables: VariableSummary[], name: string): (string | undefined)[] {
  const own = variables.find((variable) => variable.name === name);
  const states = own && !own.continuous ? own.states.filter((state) => state !== GAP_STATE) : [];
  return [states[0], states.at(-1)];
}

/** Such as "sex = male goes with higher weight". */
export function goesWith(variables: VariableSummary[], [a, b]: Arc, rises: boolean): string {
  const side = (name: string, isHigh: boolean) => {
    const state = endStates(variables, name)[Number(isHigh)];
    return state === undefined ? `${isHigh ? "higher" : "lower"} ${name}` : `${name} = ${state}`;
  };
  return `${side(a, true)} goes with ${side(b, rises)}`;
}

/** A line for each state that counts as high among the ends of some signed edges. */
export function highStates(variables: VariableSummary[], ends: string[]): string[] {
  const byState = new Map<string, string[]>();
  for (const name of new Set(ends)) {
    const [, high] = endStates(variables, name);
    if (high !== undefined) byState.set(high, [...(byState.get(high) ?? []), name]);
  }
  return [...byState].map(([state, names]) => {
    const where = names.length > MOST_NAMED ? counted(names.length, "variable") : listed(names);
    return `“${state}” counts as high in ${where}.`;
  });
}
