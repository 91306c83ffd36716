// The Trust view's names and numbers.

import type { Status, SweepResult, Verdict } from "../../engine/index";
import type { Stroke } from "../../network/edges";
import { wholePercent } from "../../ui/numbers";
import type { Interval } from "./sweep";

/** From the most trusted to the least. Each has a dash as well as a colour. */
export const VERDICTS: Record<Verdict, { name: string } & Omit<Stroke, "width">> = {
  solid: { name: "Solid", colour: "var(--accent)" },
  required: { name: "Required", colour: "var(--turned)", dash: "12 3 3 3" },
  "depends-on-prior": { name: "Depends on the prior", colour: "var(--second)", dash: "8 4" },
  fragile: { name: "Fragile", colour: "var(--arc)", dash: "2 3" },
};

export const UNSETTLED = { name: "Not settled", colour: "var(--arc)" };

export const PROOFS: Record<Status, string> = {
  optimal: "proved best",
  heuristic: "not proved",
  stopped: "stopped, not proved",
};

export const UNKNOWN = "–";

/** Rounds down, so that a share just short of a threshold, or of all, never seems to reach it. */
export function percent(share: number | null): string {
  return share === null ? UNKNOWN : wholePercent(share);
}

// Made once, because every step of the slider prints hundreds of these.
export const formatEss = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 4 }).format;

export function span([low, high]: Interval): string {
  return low === high ? `${formatEss(low)} alone` : `${formatEss(low)} to ${formatEss(high)}`;
}

const VARIED = {
  ess: { name: "ESS", axis: "Prior (ESS)", noun: "prior" },
  penalty: { name: "penalty", axis: "Penalty", noun: "penalty" },
};

export type Varied = (typeof VARIED)["ess"];

/** A score of numbers has no ESS, and its penalty for each arc plays the prior's part. */
export function variedIn(sweep: SweepResult | null): Varied {
  return VARIED[sweep?.varies ?? "ess"];
}
