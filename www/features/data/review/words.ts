// How the review describes a column.

import type { ColumnReview } from "../../../engine/index";

export const FLAGS: Record<NonNullable<ColumnReview["flag"]>, string> = {
  identifier: "Identifier",
  date: "Dates",
  text: "Free text",
  constant: "Constant",
  empty: "Empty",
  "too-many-states": "Too many states",
};

export const KINDS: Record<ColumnReview["kind"], string> = {
  category: "Category",
  number: "Number",
  ordered: "Ordered scale",
};

export const ROLES: Record<NonNullable<ColumnReview["role"]>, string> = {
  counts: "Counts",
  group: "Groups",
  time: "Time",
  condition: "Conditions",
  lag: "Earlier step",
  split: "Split",
  joined: "Joined",
};

/** For changes after which the states that these name no longer exist. */
export const FRESH_STATES = { merge: undefined, order: undefined };

/** States that the user merged bring a spelling each, which does not count. */
export function hasMergedSpellings(states: ColumnReview["states"]): boolean {
  return states.some(
    ({ spellings, mergedFrom }) => spellings.length > Math.max(1, mergedFrom.length),
  );
}

/** Whatever deserves a second look. */
export function remarks({ flag, duplicateOf, states }: ColumnReview): string[] {
  return [
    flag && FLAGS[flag],
    duplicateOf !== null && `Same as ${duplicateOf}`,
    hasMergedSpellings(states) && "Spellings merged",
  ].filter((remark) => typeof remark === "string");
}

export function cellText(text: string): string {
  return text === "" ? "blank" : `“${text}”`;
}
