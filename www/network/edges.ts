// The lines that a run or an overlay is drawn with, and what each kind of line means.

import type {
  Arc,
  ArcSize,
  Change,
  DistanceReport,
  EdgeWeight,
  LearnReport,
  Mark,
  PagEdge,
  ScoreChoice,
  Slope,
  VariableSummary,
} from "../engine/index";
import type { ArcStyle } from "../state/session/store";
import { fixed, formatChange } from "../ui/numbers";
import { listed } from "../ui/wording";
import type { NodeLook } from "./geometry";
import { goesWith, highStates } from "./signs";

export type EdgeKind =
  Change | "learned" | "known" | "shaped" | "added" | "removed" | "refused" | "cycle" | "hidden";

export interface Stroke {
  /** A theme token, such as `var(--accent)`. */
  colour: string;
  width: number;
  dash?: string;
  opacity?: number;
}

export interface Edge {
  from: string;
  to: string;
  directed: boolean;
  kind: EdgeKind;
  /** In a graph that allows for hidden causes: at `from`, and at `to`. */
  marks?: [Mark, Mark];
  /** Departures from the kind's own line. */
  stroke?: Partial<Stroke>;
  /** Follows the edge's name in its tooltip. */
  note?: string;
  /** If it comes from an earlier step of `from`: that step's name, and how far back it lies. */
  lag?: { name: string; steps: number };
  /** In a weighted drawing. */
  weighed?: EdgeWeight;
}

export interface LegendEntry extends Pick<Edge, "kind" | "directed" | "marks" | "stroke" | "lag"> {
  label: string;
  /** What holds for a single line of this kind, where the label also counts them. */
  meaning?: string;
  /** Makes it stand for a kind of node. */
  look?: NodeLook;
}

export function nodeEntry(label: string, look: NodeLook): LegendEntry {
  return { kind: "learned", directed: false, label, look };
}

/** For the variables that a question is about, and those that bear on it. */
export const LOOKS: Record<"asked" | "lit" | "held", NodeLook> = {
  asked: { fill: "var(--accent)", outline: "var(--accent)", ink: "var(--on-accent)" },
  lit: { fill: "var(--accent-wash)", outline: "var(--accent)", weight: 2 },
  held: { fill: "var(--warning-wash)", outline: "var(--second)", weight: 2, dash: "5 2" },
};

export interface Drawing {
  edges: Edge[];
  legend: LegendEntry[];
  /** The arcs that a layout should follow. */
  arcs: Arc[];
  /** For each of them, how closely it draws its ends together, from 0 to 1. */
  pulls?: number[];
  /** How many edges a layout should take as directed, if not those that are drawn so. */
  arrows?: number;
  /** The variables that matter to its question, which a large figure shows alone at first. */
  part?: string[];
  /** Sentences that the legend needs. */
  notes?: string[];
  /** By variable. */
  looks?: Map<string, NodeLook>;
  /** What its arrows claim, if that is more than dependence. */
  caption?: string;
}

export const NOT_CAUSES = "Arcs show dependence in this table. They are not causes.";

export type Structure = Pick<
  LearnReport,
  "arcs" | "cpdag" | "pdag" | "directedByShape" | "pag" | "unmeasured"
>;

/** A network that was not learned on the whole table has no local scores to show. */
export type Network = Structure &
  Pick<LearnReport, "variables" | "rows"> &
  Partial<Pick<LearnReport, "families" | "slopes" | "shapes" | "settings" | "measure">>;

/** Its fits follow the score that it was found by, if that is known. */
export function scoreOfNetwork({
  settings,
  measure,
}: Pick<Network, "settings" | "measure">): ScoreChoice | undefined {
  return settings?.score ?? measure;
}

/** Two networks drawn as one. */
export interface Overlaid {
  /** Such as "run 2". */
  labels: [first: string, second: string];
  variables: string[];
  distance: DistanceReport;
  /** Whether the second is the network that the rows were drawn from. */
  againstTruth?: boolean;
}

const FALLING = { colour: "var(--second)", dash: "6 3" };

export function slopeOf({ slopes }: Pick<Network, "slopes">, ends: string[]): Slope | undefined {
  return slopes?.find((slope) => joins(slope, ends));
}

/** Such as "curved, depends on sex", for an edge that no one slope describes. */
export function shapeOf({ shapes }: Pick<Network, "shapes">, ends: string[]): string | undefined {
  const shape = shapes?.find((own) => joins(own, ends));
  if (!shape) return undefined;
  const depends = shape.dependsOn.length > 0 && `depends on ${listed(shape.dependsOn)}`;
  return [shape.curved && "curved", depends].filter(Boolean).join(", ");
}

/** An edge between numbers is thicker the steeper its slope, and dashed if that is negative. */
export function runDrawing(network: Network, style: ArcStyle): Drawing {
  const drawing = plainDrawing(network, style);
  // The slopes are those of the DAG, which a hidden cause would bias.
  if (network.pag && style === "class") return drawing;
  const edges = drawing.edges.map((edge): Edge => {
    const slope = slopeOf(network, [edge.from, edge.to])?.standardized;
    if (slope === undefined) return { ...edge, note: shapeOf(network, [edge.from, edge.to]) };
    const stroke = { width: 0.8 + 2.4 * Math.min(1, Math.abs(slope)), ...(slope < 0 && FALLING) };
    return { ...edge, stroke, note: `slope ${formatChange(slope)} in standard deviations` };
  });
  if (!network.slopes?.length) return { ...drawing, edges };
  const line = { kind: "learned", directed: false } as const;
  const falls = network.slopes.some(({ slope }) => slope < 0);
  const legend = [
    ...drawing.legend,
    { ...line, stroke: { width: 3 }, label: "Steeper slope" },
    ...(falls ? [{ ...line, stroke: { ...FALLING, width: 1.8 }, label: "Negative slope" }] : []),
  ];
  return { ...drawing, edges, legend };
}

/** Each edge is thicker the stronger it is, and dashed if its variables move in opposite ways. */
export function strengthDrawing(
  network: Structure,
  style: ArcStyle,
  sizes: ArcSize[],
  variables: VariableSummary[],
): Drawing {
  const drawing = plainDrawing(network, style);
  const width = (size: number) => 0.7 + 3.6 * size;
  const edges = drawing.edges.map((edge): Edge => {
    const own = sizes.find(({ from, to }) => joins(edge, [from, to]));
    if (!own) return edge;
    const stroke = { width: width(own.size), ...(own.rises === false && FALLING) };
    const sign =
      own.rises === null ? "" : `, ${goesWith(variables, [own.from, own.to], own.rises)}`;
    return { ...edge, stroke, note: `strength ${fixed(own.size, 2)}${sign}` };
  });
  const line = { kind: "learned", directed: false } as const;
  const negative = { ...line, stroke: { ...FALLING, width: 1.8 }, label: "Negative" };
  const legend = [
    ...drawing.legend,
    ...[0.2, 0.8].map((size) => ({
      ...line,
      stroke: { width: width(size) },
      label: `Strength ${size}`,
    })),
    ...(sizes.some(({ rises }) => rises === false) ? [negative] : []),
  ];
  const signed = sizes.flatMap(({ from, to, rises }) => (rises === null ? [] : [from, to]));
  return { ...drawing, edges, legend, notes: highStates(variables, signed) };
}

/** The same for an edge whichever way it points. */
export function pairKey(ends: string[]): string {
  return JSON.stringify(ends.toSorted());
}

export function joins({ from, to }: Pick<Edge, "from" | "to">, ends: string[]): boolean {
  return ends.includes(from) && ends.includes(to);
}

/** What an edge says if common causes may be hidden. */
export function inWords({ between: [a, b], marks: [atA, atB] }: PagEdge): string {
  if (atA === "arrow" && atB !== "arrow") return inWords({ between: [b, a], marks: [atB, atA] });
  if (atA === "tail") return `${a} causes ${b}`;
  if (atA === "arrow") return `${a} and ${b} share a hidden cause`;
  const cause = atB === "arrow" ? `${a} causes ${b}` : `One of ${a} and ${b} causes the other`;
  return `${cause}, or they share a hidden cause`;
}

export function markedEdge(edge: PagEdge): Edge {
  const [[from, to], { marks }] = [edge.between, edge];
  if (marks[0] === "arrow" && marks[1] !== "arrow")
    return markedEdge({ between: [to, from], marks: [marks[1], marks[0]] });
  const kind = marks[0] === "arrow" ? "hidden" : "learned";
  return { from, to, marks, kind, directed: marks[0] !== marks[1], note: inWords(edge) };
}

/** Its legend has the kinds of edge that occur. */
export function pagDrawing(pag: PagEdge[]): Omit<Drawing, "arcs"> {
  const edges = pag.map(markedEdge);
  const kinds = new Map(edges.map((edge) => [String(edge.marks), edge]));
  const legend = [...kinds.values()].flatMap(({ kind, directed, marks }) =>
    marks ? { kind, directed, marks, label: inWords({ between: ["A", "B"], marks }) } : [],
  );
  return {
    edges,
    legend: legend.sort((a, b) => a.label.length - b.label.length),
    caption: "A cause may be indirect. All this holds only as far as the tests are right.",
  };
}

export function plainDrawing(network: Structure, style: ArcStyle): Drawing {
  const { arcs, cpdag, pdag, directedByShape = [] } = network;
  const lines = (pairs: Arc[], directed: boolean) =>
    pairs.map(([from, to]): Edge => ({ from, to, directed, kind: "learned" }));
  if (style === "dag") {
    const label = "Parent to child; some directions are arbitrary";
    return { arcs, edges: lines(arcs, true), legend: [{ kind: "learned", directed: true, label }] };
  }
  if (network.pag) return { ...pagDrawing(network.pag), arcs };
  const kinds = new Map<string, EdgeKind>([
    ...cpdag.directed.map((arc) => [JSON.stringify(arc), "learned"] as const),
    ...directedByShape.map((arc) => [JSON.stringify(arc), "shaped"] as const),
  ]);
  const directed = lines(pdag.directed, true).map(
    (edge): Edge => ({ ...edge, kind: kinds.get(JSON.stringify([edge.from, edge.to])) ?? "known" }),
  );
  const reasons: LegendEntry[] = [
    { kind: "known", directed: true, label: "Follows from your rules" },
    { kind: "shaped", directed: true, label: "Direction told only by a curve" },
  ];
  return {
    arcs,
    edges: [...directed, ...lines(pdag.undirected, false)],
    legend: [
      { kind: "learned", directed: true, label: "Direction fixed within its class" },
      ...reasons.filter((reason) => directed.some(({ kind }) => kind === reason.kind)),
      { kind: "learned", directed: false, label: "Direction left open" },
    ],
  };
}

export function overlayDrawing(overlay: Overlaid, style: ArcStyle): Drawing {
  const {
    labels: [first, second],
    distance,
    againstTruth,
  } = overlay;
  const changes = style === "dag" ? distance.arcs : distance.edges;
  const labels: [Change, string][] = [
    ["shared", againstTruth ? "Correct" : "The same in both"],
    ["first-only", againstTruth ? "Extra" : `Only in ${first}`],
    ["second-only", againstTruth ? "Missing" : `Only in ${second}`],
    ["reversed", againstTruth ? "Reversed" : `In both, reversed in ${second}`],
    ["orientation", againstTruth ? "Directed in only one" : "In both, directed in one"],
  ];
  const edges = changes.map(({ change, ...ends }): Edge => ({ ...ends, kind: change }));
  return {
    edges,
    arcs: distance.arcs.map(({ from, to }) => [from, to]),
    legend: labels
      .filter(([kind]) => style === "class" || kind !== "orientation")
      .map(([kind, label]) => ({
        kind,
        directed: kind === "reversed",
        meaning: label,
        label: `${label} (${edges.filter((edge) => edge.kind === kind).length})`,
      })),
  };
}

/** The variables that it really joins. */
export function endsOf({ from, to, lag }: Pick<Edge, "from" | "to" | "lag">): Arc {
  return [lag?.name ?? from, to];
}

/** At its start, and at its end. */
export function marksOf({ directed, marks }: Pick<Edge, "directed" | "marks">): [Mark, Mark] {
  return marks ?? ["tail", directed ? "arrow" : "tail"];
}

export function edgeName(edge: Pick<Edge, "from" | "to" | "directed" | "marks" | "lag">): string {
  const [start, end] = marksOf(edge);
  const sign = { tail: "–", circle: "–o", arrow: start === "arrow" ? "↔" : "→" }[end];
  return endsOf(edge).join(` ${start === "circle" ? "o" : ""}${sign} `);
}

export function parentsOf(variable: string, arcs: Arc[]): string[] {
  return arcs.filter(([, to]) => to === variable).map(([from]) => from);
}

export function childrenOf(variable: string, arcs: Arc[]): string[] {
  return arcs.filter(([from]) => from === variable).map(([, to]) => to);
}

/** A variable with its Markov blanket: its parents, its children and their other parents. */
export function neighbourhood(variable: string, arcs: Arc[]): Set<string> {
  const families = [variable, ...childrenOf(variable, arcs)];
  return new Set(families.flatMap((child) => [child, ...parentsOf(child, arcs)]));
}
