// The answer to a question of d-separation, in words and as lines.

import type { Arc } from "../engine/index";
import type { Separation } from "../state/session/separation";
import { listed } from "../ui/wording";
import { joins, type LegendEntry } from "./edges";

export const OPEN_PATH: LegendEntry = { kind: "added", directed: true, label: "An open path" };

export function isOnPath(path: string[] | null | undefined, [from, to]: Arc): boolean {
  return path?.some((_, index) => joins({ from, to }, path.slice(index, index + 2))) ?? false;
}

export function separationSentences(
  answer: Separation,
  arcs: Arc[],
  labelOf = (name: string) => name,
): string[] {
  const { first, second, given, path, colliders } = answer;
  const known = given.length > 0 ? `given ${listed(given.map(labelOf))}` : "with nothing given";
  const pair = `${labelOf(first)} and ${labelOf(second)}`;
  if (!path)
    return [
      `${pair} are independent ${known}: every path between them is blocked (they are d-separated).`,
    ];
  const arrow = (a?: string, b?: string) =>
    arcs.some(([from, to]) => from === a && to === b) ? " → " : " ← ";
  const steps = path.map(
    (name, index) => (index > 0 ? arrow(path[index - 1], name) : "") + labelOf(name),
  );
  const opened = colliders.map(
    (name) =>
      `Two arrows meet at ${labelOf(name)}, which opens the path because ${given.includes(name) ? "it" : "one of its descendants"} is given.`,
  );
  return [
    `${pair} can depend on each other ${known}, along the open path ${steps.join("")}.`,
    ...opened,
  ];
}
