// A run without its arrows, each edge weighted by its partial correlation.

import type { EdgeWeight, EdgeWeightsReport, VariableSummary } from "../../engine/index";
import { fixed } from "../../ui/numbers";
import type { Drawing, Edge, LegendEntry } from "../edges";
import { goesWith, highStates } from "../signs";

const LINE = { kind: "learned", directed: false } as const;
const SIGNS = {
  Positive: { colour: "var(--accent)" },
  Negative: { colour: "var(--second)", dash: "7 3" },
  "No sign: several categories": { colour: "var(--outline)" },
};

/** Light edges fade, so that the heavy ones show the clusters. */
const lineOf = (size: number) => ({
  width: 0.4 + 11 * Math.min(size, 0.6),
  opacity: Math.min(1, 0.12 + 16 * size ** 2),
});

function signOf({ weight, signed }: EdgeWeight): keyof typeof SIGNS {
  if (!signed || weight === null) return "No sign: several categories";
  return weight < 0 ? "Negative" : "Positive";
}

export const formatWeight = (weight: number | null) => (weight === null ? "–" : fixed(weight, 2));

export const formatInterval = ({ interval }: EdgeWeight) =>
  interval?.map(formatWeight).join(" to ") ?? "–";

/** Such as "0.31 (0.27 to 0.35): higher A2 goes with higher A3". */
export function weightInWords(edge: EdgeWeight, variables: VariableSummary[]): string {
  const { between, weight, signed, interval } = edge;
  if (weight === null) return "unknown";
  const sign = signed ? `: ${goesWith(variables, between, weight >= 0)}` : "";
  return `${formatWeight(weight)}${interval ? ` (${formatInterval(edge)})` : ""}${sign}`;
}

export function heaviestFirst({ edges }: EdgeWeightsReport): EdgeWeight[] {
  return edges.toSorted((a, b) => Math.abs(b.weight ?? 0) - Math.abs(a.weight ?? 0));
}

export function weightDrawing(report: EdgeWeightsReport, variables: VariableSummary[]): Drawing {
  // The heaviest are drawn last, and so on top.
  const weighed = heaviestFirst(report).reverse();
  const edges = weighed.map(
    (own): Edge => ({
      ...{ ...LINE, from: own.between[0], to: own.between[1], weighed: own },
      stroke: { ...SIGNS[signOf(own)], ...lineOf(Math.abs(own.weight ?? 0)) },
      note: `weight ${weightInWords(own, variables)}`,
    }),
  );
  const signs = Object.entries(SIGNS).filter(([name]) =>
    weighed.some((own) => signOf(own) === name),
  );
  const legend: LegendEntry[] = [
    ...signs.map(([label, stroke]) => ({ ...LINE, label, stroke: { ...stroke, width: 2 } })),
    ...[0.1, 0.4].map((size) => ({
      ...LINE,
      label: `Weight ${size}`,
      stroke: lineOf(size),
    })),
  ];
  return {
    edges,
    legend,
    arcs: weighed.map(({ between }) => between),
    pulls: weighed.map(({ weight }) => Math.abs(weight ?? 0)),
    notes: highStates(
      variables,
      weighed.flatMap(({ between, signed }) => (signed ? between : [])),
    ),
    caption: "Weights are partial correlations. They are not causes.",
  };
}
