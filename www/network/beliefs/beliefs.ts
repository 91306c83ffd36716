// An answer arranged for drawing: each variable's states, with their probabilities now and before.

import type { Beyond, NamedStates, NumberBelief, QueryReport } from "../../engine/index";
import type { Finding } from "../../state/document/models";
import { formatChange } from "../../ui/numbers";
import { listed } from "../../ui/wording";

export interface StateBelief {
  state: string;
  /** Null while there is no answer. */
  probability: number | null;
  before: number | null;
  /** 95%, for a network that was fitted here. */
  interval?: [number, number];
}

export interface NumberBeliefs {
  now?: NumberBelief;
  before?: NumberBelief;
  /** Of an ordered scale, lowest first. */
  levels: string[];
  /** If it is a time of day. */
  dayStart?: number;
}

export interface Belief {
  name: string;
  /** None for a number. */
  states: StateBelief[];
  number?: NumberBeliefs;
  finding?: Finding;
}

export function beliefsOf(
  variables: NamedStates[],
  findings: Finding[],
  answer: QueryReport | null,
  before: QueryReport | null,
): Belief[] {
  return variables.map(({ name, states, continuous, dayStart }) => ({
    name,
    number: continuous
      ? { now: answer?.numbers?.[name], before: before?.numbers?.[name], levels: states, dayStart }
      : undefined,
    finding: findings.find(({ variable }) => variable === name),
    states: (continuous ? [] : states).map((state) => ({
      state,
      probability: answer?.marginals[name]?.[state] ?? null,
      before: before?.marginals[name]?.[state] ?? null,
      interval: answer?.intervals?.[name]?.[state],
    })),
  }));
}

export function changeOf({ probability, before }: StateBelief): number {
  return probability === null || before === null ? 0 : probability - before;
}

/** In percentage points, or nothing if it would print as zero. */
export function changeText(belief: StateBelief): string {
  const change = 100 * changeOf(belief);
  return Math.abs(change) < 0.05 ? "" : formatChange(change, 1);
}

export function stateName(state: string): string {
  return state === "" ? "(blank)" : state;
}

export function findingText({ variable, state, kind }: Finding): string {
  return `${variable} ${kind === "set" ? "set to" : "="} ${stateName(state)}`;
}

/** For findings that lie outside the table. */
export function beyondText(beyond: Beyond[]): string {
  const ranges = beyond.map(({ variable, range }) => `${variable} runs from ${range.join(" to ")}`);
  return `No row is like this: in the table, ${listed(ranges)}. The answer is an extrapolation.`;
}
