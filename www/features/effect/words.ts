// An effect in words.

import type { Effect } from "../../engine/index";
import { formatChange, formatSignificant } from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { Estimated } from "./effect";

export const ASSUMPTIONS =
  "This is an effect only if no common cause is missing from the table, and the network is right. The interval takes the network as given.";

/** A difference in probability is in percentage points. */
export function scaled({ report }: Estimated, value: number): number {
  return report.state === null ? value : 100 * value;
}

export function formatEffect(made: Estimated, value: number | null): string {
  if (value === null) return "–";
  if (made.report.state !== null) return formatChange(scaled(made, value), 1);
  return (value > 0 ? "+" : "") + formatSignificant(value, 3);
}

export function formatInterval(made: Estimated, { interval }: Effect): string {
  return interval?.map((end) => formatEffect(made, end)).join(" to ") ?? "–";
}

export function changeOf({ job: { cause }, report: { from, to, ranked } }: Estimated): string {
  if (from !== null) return `changing ${cause} from ${from} to ${to}`;
  return `raising ${cause} by one ${ranked ? "normal score" : "unit"}`;
}

export function measureOf({ job: { outcome }, report: { state, ranked } }: Estimated): string {
  return state === null
    ? `the mean of ${outcome}${ranked ? ", in normal scores," : ""}`
    : `the chance that ${outcome} is ${state}`;
}

export function adjustmentOf({ job }: Estimated, { adjustment }: Effect): string {
  if (adjustment.includes(job.outcome))
    return `${job.outcome} causes ${job.cause}, so there is no effect`;
  return adjustment.length === 0
    ? "with nothing to adjust for"
    : `adjusted for ${listed(adjustment)}`;
}

export function answerOf(made: Estimated): string {
  const { job, report } = made;
  const { effects, unadjusted } = report;
  const amount = (value: number | null) =>
    formatEffect(made, value) + (report.state === null ? "" : " percentage points");
  const start = `On ${changeOf(made)}, ${measureOf(made)} changes by`;
  const plain =
    unadjusted.estimate === null
      ? ""
      : ` Unadjusted, the table shows ${amount(unadjusted.estimate)}.`;
  const estimates = effects.flatMap(({ estimate }) => estimate ?? []);
  const [only] = effects;
  if (!only || estimates.length === 0) {
    return `The rows cannot tell this effect, since ${job.cause} does not vary among rows that are otherwise alike.${plain}`;
  }
  if (effects.length > 1) {
    const [least, most] = [Math.min(...estimates), Math.max(...estimates)];
    return `The table leaves ${effects.length} possibilities open. ${start} anything from ${formatEffect(made, least)} to ${amount(most)}.${plain}`;
  }
  if (only.adjustment.includes(job.outcome))
    return `In this network, ${adjustmentOf(made, only)}.${plain}`;
  const interval = only.interval ? ` (95% interval ${formatInterval(made, only)})` : "";
  return `${start} ${amount(only.estimate)}${interval}, ${adjustmentOf(made, only)}.${only.adjustment.length > 0 ? plain : ""}`;
}
