// Which drawing of a run is shown, on the page and in the report alike.

import type { ArcSize, StrengthResult, VariableSummary } from "../../engine/index";
import { arcStyleOf, type DrawnAs } from "../../state/session/store";
import type { RunCheck } from "../../storage/result";
import { type Drawing, type Network, plainDrawing, runDrawing, strengthDrawing } from "../edges";
import {
  arrowHolds,
  edgeHolds,
  holdingMarks,
  resampledIn,
  uncheckedDrawing,
  withHoldingArrows,
  withSupport,
} from "./holding";
import { weightDrawing } from "./weights";

/** A smaller network reads well whatever its arrows. */
const FEWEST_TO_WEIGH = 15;
/** Arrows are few if less than this share of the edges has one that holds. */
const FEW_ARROWS = 0.4;

export interface Checked {
  network: Network;
  variables: VariableSummary[];
  /** Null while it is awaited, and absent for a network that is not checked. */
  check: RunCheck | null | undefined;
}

export function countHolding(network: Network, strength: StrengthResult) {
  const [resampled, { edges }] = [resampledIn(strength), plainDrawing(network, "class")];
  return {
    of: edges.length,
    edges: edges.filter(({ from, to }) => edgeHolds(resampled([from, to]))).length,
    arrows: edges.filter((edge) => arrowHolds(edge, resampled)).length,
  };
}

/** Time and hidden causes have lines of their own, which weights would replace. */
export function canWeigh({ network, variables, check }: Checked): boolean {
  const isPlain = !network.pag && !variables.some(({ lag }) => lag);
  return isPlain && (check === null || check?.weights !== undefined);
}

/** A weight has its usual meaning between numbers and scales, so most edges must join those. */
function suitsWeights({ network, variables, check }: Checked): boolean {
  if (!check?.strength) return false;
  const { of, arrows } = countHolding(network, check.strength);
  const numbers = new Set(variables.filter(({ continuous }) => continuous).map(({ name }) => name));
  const signed = network.arcs.filter((ends) => ends.every((end) => numbers.has(end))).length;
  return of >= FEWEST_TO_WEIGH && arrows < FEW_ARROWS * of && 2 * signed > of;
}

export function resolved(wanted: DrawnAs, checked: Checked): Exclude<DrawnAs, "automatic"> {
  if (wanted === "class" || wanted === "dag") return wanted;
  const isWeighed = wanted === "weights" || (wanted === "automatic" && suitsWeights(checked));
  if (isWeighed && canWeigh(checked)) return "weights";
  return checked.check === null || checked.check?.strength ? "holding" : "class";
}

/** With `sizes`, the widths of the lines follow them. */
export function drawingOf(wanted: DrawnAs, checked: Checked, sizes?: ArcSize[]): Drawing {
  const [{ network, variables, check }, drawnAs] = [checked, resolved(wanted, checked)];
  const style = arcStyleOf(drawnAs);
  const draw = (own: Network) =>
    sizes ? strengthDrawing(own, style, sizes, variables) : runDrawing(own, style);
  if (drawnAs === style) return draw(network);
  const resampled = check?.strength && resampledIn(check.strength);
  if (drawnAs === "weights" && check?.weights) return weightDrawing(check.weights, variables);
  if (network.pag && resampled)
    return withSupport(draw({ ...network, pag: holdingMarks(network.pag, resampled) }), resampled);
  const plain = draw(network);
  const drawing = resampled
    ? withSupport(withHoldingArrows(plain, resampled), resampled)
    : uncheckedDrawing(plain);
  // The class decides the layout, so that nothing moves when the check ends.
  return { ...drawing, arrows: plain.edges.filter(({ directed }) => directed).length };
}
