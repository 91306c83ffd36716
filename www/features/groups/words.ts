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
import type { Grouped } from "./groups";

/** Rounded up, so that it never passes a level that it does not. */
export const formatP = (p: number | null) =>
  p === null ? "–" : fixed(Math.ceil(p * 1000 - 1e-9) / 1000, 3);

export function groupName({ job }: Grouped, { name }: GroupNetwork): string {
  return `${job.by} = ${name}`;
}

export function verdictOf({ report: { pValue, differs } }: Grouped): string {
  if (pValue === null) return "The difference has not been tested";
  return `${differs ? "More" : "No more"} different than random splits of these sizes`;
}

export function answerOf(made: Grouped): string {
  const { pValue, differs, differingEdges, usualDifferences, permutations, edges } = made.report;
  const own = `The networks differ in ${counted(differingEdges, "edge")}`;
  if (!usualDifferences) return `${verdictOf(made)}. ${own}, which may well be chance.`;
  const standing = edges.filter((edge) => edge.differs).length;
  return [
    `${verdictOf(made)} (p = ${formatP(pValue)}).`,
    `${own}, and 95% of ${counted(permutations, "random split")} in ${[...new Set(usualDifferences)].join(" to ")}.`,
    differs &&
      standing > 0 &&
      `The dependence itself differs for ${counted(standing, "pair")} of variables.`,
    differs && standing === 0 && "No single edge stands out.",
    !differs && "That does not show that the groups are alike.",
  ]
    .filter(Boolean)
    .join(" ");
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
