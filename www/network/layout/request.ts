import type { Arc } from "../../engine/index";
import type { Layers } from "../../state/document/store";
import type { NodeShape } from "../geometry";

/** Parts up to this size read best in layers, whatever their edges. */
export const MOST_IN_LAYERS = 12;
/** The distance between the rows that larger parts stand on. */
export const ROW = 64;

export interface LayoutRequest {
  shapes: NodeShape[];
  arcs: Arc[];
  /** For each arc, how closely it draws its ends together, from 0 to 1. With these, nothing is in layers. */
  pulls?: number[];
  /** Width over height of the space to fill. */
  aspect: number;
  /** `layers` runs whichever way fits the space. Left out, only small parts are in layers. */
  manner?: Layers["direction"] | "layers" | "compact";
  /** In layers, each tier gets layers of its own. */
  tiers?: string[][];
}

/** The arcs as indices into `shapes`. */
export function numberArcs({ shapes, arcs }: LayoutRequest): [number, number][] {
  const index = new Map(shapes.map(({ name }, position) => [name, position]));
  return arcs.map(([from, to]) => [index.get(from) ?? 0, index.get(to) ?? 0]);
}
