// A run's drawing with only the claims that resampling bears out.

import type { Arc, EdgeStrength, Mark, PagEdge, StrengthResult } from "../../engine/index";
import { wholePercent } from "../../ui/numbers";
import { type Drawing, type Edge, type LegendEntry, pairKey } from "../edges";

/** An edge holds if this share of the resamples has it, and its arrow if this share of those agrees. */
export const HOLDS = 0.75;

const UNSTEADY = { dash: "1.5 3.5" };
const LINE = { kind: "learned", directed: false } as const;

export type Resampled = (ends: string[]) => EdgeStrength | undefined;

export function resampledIn({ edges }: StrengthResult): Resampled {
  const byPair = new Map(edges.map((edge) => [pairKey([edge.from, edge.to]), edge]));
  return (ends) => byPair.get(pairKey(ends));
}

/** Among the resamples that have the edge. One that leaves its direction open counts half. */
export function sharePointing(found: EdgeStrength, [from]: Arc): number {
  return found.from === from ? found.direction : 1 - found.direction;
}

export const edgeHolds = (found: EdgeStrength | undefined) => (found?.strength ?? 0) >= HOLDS;

/** What the person's rules direct needs no more than that the resamples agree. */
export function arrowHolds({ from, to, directed, kind }: Edge, resampled: Resampled): boolean {
  const found = resampled([from, to]);
  if (!directed || !found) return false;
  return sharePointing(found, [from, to]) >= HOLDS && (kind === "known" || edgeHolds(found));
}

/** A tail or arrowhead becomes a circle unless most of the resamples with the edge have it. */
export function holdingMarks(pag: PagEdge[], resampled: Resampled): PagEdge[] {
  return pag.map(({ between, marks }) => {
    const found = resampled(between);
    const held = (end: 0 | 1): Mark => {
      const side = found?.from === between[end] ? 0 : 1;
      const agreeing = found?.kinds?.filter((kind) => kind.marks[side] === marks[end]) ?? [];
      return agreeing.reduce((sum, { share }) => sum + share, 0) > 0.5 ? marks[end] : "circle";
    };
    const [first, second] = [held(0), held(1)];
    // A tail says that one causes the other, which needs the arrowhead too.
    const kept = (own: Mark, other: Mark) => (own === "tail" && other !== "arrow" ? "circle" : own);
    return { between, marks: [kept(first, second), kept(second, first)] };
  });
}

const undirected = (edge: Edge): Edge => ({ ...edge, ...LINE, marks: undefined });

/** The entries on the widths and signs of lines. */
const strokesIn = ({ legend }: Drawing) => legend.filter(({ stroke }) => stroke);

/** Until the check has ended. */
export function uncheckedDrawing(drawing: Drawing): Drawing {
  return {
    ...drawing,
    edges: drawing.edges.map(undirected),
    legend: [{ ...LINE, label: "Arrows follow once they are checked" }, ...strokesIn(drawing)],
  };
}

/** Dots the edges that do not hold. */
export function withSupport(drawing: Drawing, resampled: Resampled): Drawing {
  const edges = drawing.edges.map((edge): Edge => {
    const found = resampled([edge.from, edge.to]);
    if (edgeHolds(found)) return edge;
    const note = [edge.note, `in ${wholePercent(found?.strength ?? 0)} of resamples`];
    return {
      ...edge,
      stroke: { ...edge.stroke, ...UNSTEADY },
      note: note.filter(Boolean).join(", "),
    };
  });
  const key: LegendEntry = { ...LINE, stroke: UNSTEADY, label: "Often missing in resamples" };
  const isDotted = edges.some(({ stroke }) => stroke?.dash === UNSTEADY.dash);
  return { ...drawing, edges, legend: isDotted ? [...drawing.legend, key] : drawing.legend };
}

/** Takes the arrowheads that do not hold from the drawing of a class. */
export function withHoldingArrows(drawing: Drawing, resampled: Resampled): Drawing {
  const edges = drawing.edges.map((edge) =>
    arrowHolds(edge, resampled) ? edge : undirected(edge),
  );
  const reasons = drawing.legend.filter(({ kind }) => kind !== "learned");
  const lines: LegendEntry[] = [
    { ...LINE, directed: true, label: "Direction holds in resamples" },
    ...reasons,
    { ...LINE, label: "Direction left open" },
  ];
  const isDrawn = ({ kind, directed }: LegendEntry) =>
    edges.some((edge) => edge.kind === kind && edge.directed === directed);
  return { ...drawing, edges, legend: [...lines.filter(isDrawn), ...strokesIn(drawing)] };
}
