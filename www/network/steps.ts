// Drawing a table with a study design: each variable once, or its steps side by side.

import type { Arc, VariableSummary } from "../engine/index";
import type { Drawing, Edge, LegendEntry } from "./edges";
import type { NodeShape, PlacedNode } from "./geometry";

const [STEP_GAP, ROW_GAP] = [110, 26];
/** Each generation within the present step stands this much further right, so that its edges clear the nodes. */
const INDENT = 64;

type Lags = Map<string, [present: string, steps: number]>;

export function lagsOf(variables: VariableSummary[]): Lags {
  return new Map(variables.flatMap(({ name, lag }) => (lag ? [[name, lag]] : [])));
}

/** Time needs no rule to direct an edge, and the design stands beside the rules in directing the others. */
export function withDesign(drawing: Drawing, variables: VariableSummary[]): Drawing {
  const [lags, isSet] = [lagsOf(variables), variables.some((own) => own.isSet)];
  const traits = new Set(variables.flatMap(({ name, isTrait }) => (isTrait ? name : [])));
  if (lags.size === 0 && traits.size === 0 && !isSet) return drawing;
  const isEarlier = ({ from, to }: Edge) => lags.has(from) || (traits.has(from) && !traits.has(to));
  const edges = drawing.edges.map(
    (edge): Edge =>
      edge.kind === "known" && isEarlier(edge) ? { ...edge, kind: "learned" } : edge,
  );
  const label = `Follows from ${isSet ? "the experiments" : "what comes first"}, or your rules`;
  const relabelled = (entry: LegendEntry) => {
    if (entry.kind !== "known") return entry;
    return edges.some(({ kind }) => kind === "known") ? { ...entry, label } : [];
  };
  return { ...drawing, edges, legend: drawing.legend.flatMap(relabelled) };
}

/** With each variable once. An edge from an earlier step starts at the variable itself. */
export function folded(whole: Drawing, variables: VariableSummary[]): Drawing {
  const [drawing, lags] = [withDesign(whole, variables), lagsOf(variables)];
  if (lags.size === 0) return drawing;
  const present = (name: string) => lags.get(name)?.[0] ?? name;
  const edges = drawing.edges.flatMap((edge): Edge | [] => {
    // An edge that is drawn without a direction may name its lag second.
    const [from, to] = lags.has(edge.to) ? [edge.to, edge.from] : [edge.from, edge.to];
    const steps = lags.get(from)?.[1];
    if (steps === undefined) return edge;
    return {
      ...edge,
      from: present(from),
      to: present(to),
      directed: true,
      lag: { name: from, steps },
    };
  });
  const arcs = new Map(
    drawing.arcs
      .map(([from, to]): Arc => [present(from), present(to)])
      .filter(([from, to]) => from !== to)
      .map((arc) => [JSON.stringify(arc.toSorted()), arc]),
  );
  const lagged: LegendEntry = {
    ...{ kind: "learned", directed: true, lag: { name: "", steps: 1 } },
    label: "From so many steps before; a loop is a variable's own past",
  };
  const legend = edges.some(({ lag }) => lag) ? [...drawing.legend, lagged] : drawing.legend;
  return { ...drawing, edges, arcs: [...arcs.values()], legend };
}

export function presentNames(names: string[], variables: VariableSummary[]): string[] {
  const lags = lagsOf(variables);
  return names.filter((name) => !lags.has(name));
}

/** How many arcs lead up to each of some variables, among themselves. `order` has parents first where it can. */
function generations(order: string[], arcs: Arc[]): Map<string, number> {
  const depths = new Map<string, number>();
  for (const name of order) {
    const above = arcs.flatMap(([from, to]) => (to === name ? (depths.get(from) ?? []) : []));
    depths.set(name, Math.max(-1, ...above) + 1);
  }
  return depths;
}

/** A column for each step, with the earliest on the left. Whatever has no steps stands on the right. */
export function inSteps(
  shapes: NodeShape[],
  variables: VariableSummary[],
  order: string[],
  arcs: Arc[],
): PlacedNode[] {
  const lags = lagsOf(variables);
  const changing = new Set([...lags.values()].map(([name]) => name));
  const [rows = [], others = []] = [true, false].map((wanted) =>
    order.filter((name) => changing.has(name) === wanted),
  );
  const depths = generations(rows, arcs);
  const across = Math.max(...shapes.map(({ width }) => width)) + STEP_GAP;
  const down = Math.max(...shapes.map(({ height }) => height)) + ROW_GAP;
  return shapes.map((shape) => {
    const [name, steps] = lags.get(shape.name) ?? [shape.name, 0];
    const column = changing.has(name) ? rows : others;
    const present = INDENT * (depths.get(name) ?? Math.max(0, ...depths.values()));
    const x = steps > 0 ? -steps * across : present + (changing.has(name) ? 0 : across);
    return { ...shape, x, y: (column.indexOf(name) - (column.length - 1) / 2) * down };
  });
}
