// An effect in words.

import type { AdjustmentSetsReport, Effect, Ratio } from "../../engine/index";
import {
  counted,
  fixed,
  formatChange,
  formatCount,
  formatPercent,
  formatSignificant,
} from "../../ui/numbers";
import { listed } from "../../ui/wording";
import type { Estimated } from "./effect";

/** An answer names at most so many variables, or sets of them. */
const MOST_NAMED = 10;
const MOST_SETS = 4;

/** A difference in probability is in percentage points. */
export function scaled({ report }: Estimated, value: number): number {
  return report.state === null ? value : 100 * value;
}

/** Every figure of one result goes to the same decimal place, which tells a hundredth of its estimate or interval. */
function formatMean({ report: { effects } }: Estimated, value: number): string {
  const reach = effects.flatMap(({ estimate, interval }) => interval ?? estimate ?? []);
  const decimals = Math.ceil(2 - Math.log10(Math.max(...reach.map(Math.abs))));
  const fits = decimals <= 8 && Math.abs(value) < 1e15;
  return fits ? fixed(value, Math.max(0, decimals)) : formatSignificant(value, 3);
}

export function formatEffect(made: Estimated, value: number | null): string {
  if (value === null) return "–";
  if (made.report.state !== null) return formatChange(scaled(made, value), 1);
  return (value > 0 ? "+" : "") + formatMean(made, value);
}

export function formatInterval(made: Estimated, { interval, adjustment }: Effect): string {
  if (adjustment.includes(made.job.outcome)) return "Assumed";
  return interval?.map((end) => formatEffect(made, end)).join(" to ") ?? "–";
}

export function changeOf({ job: { cause }, report: { from, to, ranked } }: Estimated): string {
  if (from !== null) return `changing ${cause} from ${from} to ${to}`;
  // Release 0.2.0 gave a slope.
  return `raising ${cause} by one ${ranked ? "normal score" : "unit"}`;
}

export function measureOf({ job: { outcome }, report: { state, ranked } }: Estimated): string {
  return state === null
    ? `the mean of ${outcome}${ranked ? ", in normal scores," : ""}`
    : `the chance that ${outcome} is ${state}`;
}

export function adjustmentOf(
  { job }: Estimated,
  { adjustment }: Effect,
  most = MOST_NAMED,
): string {
  if (adjustment.includes(job.outcome)) return `${job.outcome} comes before ${job.cause}`;
  if (adjustment.length === 0) return "with no adjustment";
  return `adjusted for ${adjustment.length > most ? counted(adjustment.length, "variable") : listed(adjustment)}`;
}

export function setsInWords({ sets, complete }: AdjustmentSetsReport): string {
  const [first] = sets;
  if (!first) return "In it, no set of measured variables gives this effect.";
  if (first.length === 0) return "In it, nothing needs to be adjusted for.";
  const named = sets.slice(0, MOST_SETS).map(listed).join("; or for ");
  const more = sets.length - MOST_SETS;
  const others =
    more > 0 ? ` There are ${complete ? "" : "over "}${counted(more, "more such set")}.` : "";
  return `In it, it is enough to adjust for ${named}.${others}`;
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
  if (!only || estimates.length === 0)
    return `The table cannot tell this effect. ${only?.reason ?? ""}${plain}`;
  if (effects.length > 1) {
    const [least, most] = [Math.min(...estimates), Math.max(...estimates)];
    return `The table leaves ${effects.length} possibilities open. ${start} anything from ${formatEffect(made, least)} to ${amount(most)}.${plain}`;
  }
  if (only.adjustment.includes(job.outcome))
    return `It is assumed that ${adjustmentOf(made, only)}, and so cannot be changed by it. Nothing was measured.`;
  const interval = only.interval ? ` (95% interval ${formatInterval(made, only)})` : "";
  const differs = formatEffect(made, only.estimate) !== formatEffect(made, unadjusted.estimate);
  return `${start} ${amount(only.estimate)}${interval}, ${adjustmentOf(made, only)}.${differs ? plain : ""}`;
}

/** What must be read with the answer, or it misleads. */
export function cautionsOf({ job, report }: Estimated, effect: Effect): string[] {
  const { cause, outcome } = job;
  const { overlap, reason, rows } = effect;
  const limits = overlap?.holdsFor.length
    ? `where ${listed(overlap.holdsFor)}`
    : "that could have been in either arm";
  const taken = (names: string[] = [], role: string, harm: string) =>
    names.length > 0 &&
    `The network takes ${listed(names)} for ${names.length > 1 ? `${role}s` : `a ${role}`}. ${harm}`;
  return [
    reason,
    overlap &&
      `This holds only for the ${formatCount(rows)} of ${counted(rows + overlap.rowsLeftOut, "row")} ${limits}. Among the others, hardly any row has its like in the other arm.`,
    report.beyond &&
      `The table has no such values of ${cause}, so the curve was carried on straight.`,
    taken(report.mediators, "mediator", "Adjusting for one takes away part of the effect itself."),
    taken(
      report.colliders,
      "collider",
      "Adjusting for a common effect can make a relation where there is none.",
    ),
    report.mayBeConfounded &&
      `The data cannot rule out a hidden common cause of ${cause} and ${outcome}, which no adjustment would remove.`,
    job.directions === "given" &&
      !effect.hasPath &&
      `Your network has no path from ${cause} to ${outcome}. If the interval leaves out 0, the rows go against that.`,
  ].filter((text) => typeof text === "string");
}

export function factsOf(made: Estimated, effect: Effect): [string, string][] {
  const { from, to, state } = made.report;
  const ratio = ({ estimate, interval }: Ratio) =>
    formatSignificant(estimate, 3) +
    (interval ? ` (${interval.map((end) => formatSignificant(end, 3)).join(" to ")})` : "");
  const mean = (value: number) => (state === null ? formatMean(made, value) : formatPercent(value));
  const facts: [string, string | null | undefined][] = [
    [
      `${state === null ? "Mean" : "Chance"} at ${from}, and at ${to}`,
      effect.means?.map(mean).join(" and "),
    ],
    ["Risk ratio", effect.riskRatio && ratio(effect.riskRatio)],
    ["Odds ratio", effect.oddsRatio && ratio(effect.oddsRatio)],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

export function rowsOf({ job, report }: Estimated, effect: Effect): string {
  const { rows, arms, units, rowsWithGaps, outliers, passedOver = [] } = effect;
  const split = arms
    ? `: ${formatCount(arms[0])} in which ${job.cause} is ${report.from}, and ${formatCount(arms[1])} in which it is ${report.to}`
    : "";
  return [
    `It rests on ${counted(rows, "row")}${split}.`,
    units && `They count as ${formatCount(units)} people or stretches of time.`,
    rowsWithGaps &&
      `In ${formatCount(rowsWithGaps)} of them, gaps were estimated from what else is known.`,
    outliers && `Left out for a far value: ${counted(outliers, "more row")}.`,
    passedOver.length &&
      `Too many variables came before the cause for so few rows, and ${formatCount(passedOver.length)} that bear clearly on neither it nor the outcome were passed over.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function assumptionOf(
  { job, report }: Estimated,
  { eValue, robustnessValue }: Effect,
): string {
  const both = `both ${job.cause} and ${job.outcome}`;
  const [found, format, none] = eValue
    ? [eValue, (own: number) => fixed(own, 2), 1]
    : [robustnessValue, formatPercent, 0];
  const needed = eValue
    ? `a risk ratio of ${format(eValue.estimate)} with ${both} (the E-value)`
    : found &&
      `to account for ${format(found.estimate)} of what is left of the variance of ${both} (the robustness value)`;
  const limit = found?.limit ?? none;
  return [
    report.mayBeConfounded === false
      ? "As far as the tests are right, the graph rules out a hidden common cause that adjusting cannot remove."
      : "This is an effect only if no common cause was left out.",
    needed &&
      `To explain it away, one would need ${needed}${limit > none ? `, and ${format(limit)} to bring the interval to no effect` : ""}.`,
  ]
    .filter(Boolean)
    .join(" ");
}
