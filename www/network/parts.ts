// Which variables a large figure leaves out until they are asked for.

import type { Drawing } from "./edges";

/** A figure of so many variables reads well whole. */
const MOST_SHOWN_WHOLE = 12;
const FEWEST_FOLDED = 3;

export function unconnected(names: string[], drawings: Drawing[]): string[] {
  const joined = new Set(
    drawings.flatMap(({ edges }) => edges.flatMap(({ from, to }) => [from, to])),
  );
  return names.filter((name) => !joined.has(name));
}

/** Those outside the part that matters, or else those that no edge touches and nothing marks. */
export function foldedAway(names: string[], drawings: Drawing[]): string[] {
  const [{ part, looks } = { part: undefined, looks: undefined }] = drawings;
  const others = part
    ? names.filter((name) => !part.includes(name))
    : unconnected(names, drawings).filter((name) => !looks?.has(name));
  const isWorthIt = names.length > MOST_SHOWN_WHOLE && others.length >= FEWEST_FOLDED;
  return isWorthIt && others.length < names.length ? others : [];
}
