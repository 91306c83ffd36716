// A comparison of groups, in words and as lines.

import type { GroupNetwork } from "../../engine/index";
import {
  type Drawing,
  type Edge,
  joins,
  type LegendEntry,
  plainDrawing,
} from "../../network/edges";
import { counted, fixed } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { Grouped } from "./groups";

const MOST_NAMED = 6;

/** Rounded up, so that it never passes a level that it does not. */
export const formatP = (p: number | null) =>
  p === null ? "–" : fixed(Math.ceil(p * 1000 - 1e-9) / 1000, 3);

export function groupName({ job }: Grouped, { name }: GroupNetwork): string {
  return `${job.by} = ${name}`;
}

/** Results from before the test of dependence as such have no `levels`, and no `conclusive`. */
export const testsLevelsToo = ({ report }: Grouped) => report.levels === undefined;

export function isConclusive({ report }: Grouped): boolean {
  return report.conclusive ?? report.permutations >= 19;
}

export function verdictOf(made: Grouped): string {
  const { pValue, differs, permutations, status } = made.report;
  if (pValue === null) return "The difference has not been tested";
  if (!isConclusive(made))
    return `Too few random splits (${permutations}) to tell whether the groups differ`;
  const soFar =
    status === "stopped" ? `, from the ${counted(permutations, "split")} done so far` : "";
  return `${differs ? "More" : "No more"} different than random splits of these sizes${soFar}`;
}

export function answerOf(made: Grouped): string {
  const { pValue, differs, largest, permutations, edges } = made.report;
  if (pValue === null || !isConclusive(made)) return `${verdictOf(made)}.`;
  const standing = edges.filter((edge) => edge.differs).length;
  return [
    `${verdictOf(made)} (p = ${formatP(pValue)}).`,
    largest &&
      `The dependence differs most for ${largest.between.join(" – ")}, by ${fixed(largest.standardErrors, 1)} standard errors. In 95% of ${counted(permutations, "random split")}, no pair passes ${fixed(largest.byChance, 1)}.`,
    standing > 1 && `In all, ${standing} pairs differ.`,
    !differs && "That does not show that the dependence is the same.",
  ]
    .filter(Boolean)
    .join(" ");
}

export function levelsAnswer({ report: { levels } }: Grouped): string {
  const names = levels.filter(({ differs }) => differs).map(({ variable }) => variable);
  if (names.length === 0) return "No variable's level differs by more than chance gives.";
  const named = names.length > MOST_NAMED ? counted(names.length, "variable") : listed(names);
  return `The level of ${named} differs. That has no part in the test of dependence.`;
}

/** The count of edges that only some of the networks have. */
export function networksNote({ report: { differingEdges, usualDifferences } }: Grouped): string {
  const usual =
    usualDifferences &&
    `, and those of most random splits in ${[...new Set(usualDifferences)].join(" to ")}`;
  return `The groups' networks differ in ${counted(differingEdges, "edge")}${usual ?? ""}. That count also follows the groups' levels.`;
}

const BEYOND_CHANCE = { width: 4 };

function marked({ report }: Grouped, drawing: Drawing): Drawing {
  const differing = report.edges.filter(({ differs }) => differs);
  const edges = drawing.edges.map((edge): Edge => {
    const own = differing.find(({ between }) => joins(edge, between));
    return own
      ? {
          ...edge,
          stroke: BEYOND_CHANCE,
          note: `differs beyond chance, p = ${formatP(own.pValue)}`,
        }
      : edge;
  });
  const key: LegendEntry = {
    kind: "learned",
    directed: false,
    stroke: BEYOND_CHANCE,
    label: "Differs beyond chance",
  };
  return { ...drawing, edges, legend: [...drawing.legend, ...(differing.length > 0 ? [key] : [])] };
}

const lacks = ({ arcs }: GroupNetwork, edge: Edge) => !arcs.some((arc) => joins(edge, arc));

/** One group's network, with what the others lack set apart. */
export function groupDrawing(made: Grouped, group: GroupNetwork): Drawing {
  const edges = plainDrawing(group, "class").edges.map(
    (edge): Edge => ({
      ...edge,
      kind: made.report.groups.some((other) => lacks(other, edge)) ? "first-only" : "shared",
    }),
  );
  const legend: LegendEntry[] = [
    { kind: "shared", directed: false, label: "In every group" },
    { kind: "first-only", directed: false, label: "Not in every group" },
  ];
  return marked(made, { edges, legend, arcs: group.arcs });
}

/** An edge that both have keeps its arrow only if both give it the same. */
export function overlaidGroups(made: Grouped, first: GroupNetwork, second: GroupNetwork): Drawing {
  const [own, others] = [plainDrawing(first, "class").edges, plainDrawing(second, "class").edges];
  const agreed = (edge: Edge) =>
    edge.directed &&
    others.some((other) => other.directed && other.from === edge.from && other.to === edge.to);
  const added = others.filter((edge) => lacks(first, edge));
  const edges = [
    ...own.map(
      (edge): Edge =>
        lacks(second, edge)
          ? { ...edge, kind: "first-only" }
          : { ...edge, kind: "shared", directed: agreed(edge) },
    ),
    ...added.map((edge): Edge => ({ ...edge, kind: "second-only" })),
  ];
  const entry = (kind: Edge["kind"], meaning: string): LegendEntry => ({
    ...{ kind, meaning, directed: false },
    label: `${meaning} (${edges.filter((edge) => edge.kind === kind).length})`,
  });
  const legend = [
    entry("shared", "In both"),
    entry("first-only", `Only where ${groupName(made, first)}`),
    entry("second-only", `Only where ${groupName(made, second)}`),
  ];
  return marked(made, { edges, legend, arcs: first.arcs });
}
