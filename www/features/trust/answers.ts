// The sentences that the reports support. None claims more than the statuses do.

import { learnerOf } from "../../engine/catalogue";
import type {
  EdgeVerdict,
  MoreRows,
  SizeResult,
  SweepResult,
  TrustReport,
  Verdict,
} from "../../engine/index";
import type { Concluded } from "../../state/session/conclusions";
import { counted, formatCount } from "../../ui/numbers";
import { capitalised, inSentence, listed } from "../../ui/wording";
import { formatEss, span, variedIn } from "./words";

const VERDICT_PHRASES: [Verdict | null, one: string, several?: string][] = [
  ["solid", "solid"],
  ["required", "required"],
  ["depends-on-prior", "depends on the prior", "depend on the prior"],
  ["fragile", "fragile"],
  [null, "not settled"],
];

const isUnjudged = ({ verdict, unsettled }: EdgeVerdict) => verdict === null && !unsettled;

/** A stored report may be from a release that judged by any number of resamples. */
export function hasTooFewResamples({ strength, rule }: TrustReport): boolean {
  return strength.replicates < (rule.replicates ?? 20);
}

export function verdictHeadline(report: TrustReport, running: boolean): string {
  const { edges, strength } = report;
  const own = edges.filter(({ inNetwork }) => inNetwork);
  if (own.length === 0) return "The network has no edges";
  if (own.some(isUnjudged)) {
    return running
      ? `Checking ${counted(own.length, "edge")}…`
      : `Stopped before ${counted(own.length, "edge")} could be judged`;
  }
  if (hasTooFewResamples(report)) {
    return `Too few resamples (${strength.replicates}) to call any of ${counted(own.length, "edge")} solid`;
  }
  const parts = VERDICT_PHRASES.flatMap(([wanted, one, several = one]) => {
    const count = own.filter(({ verdict }) => verdict === wanted).length;
    return count === 0 ? [] : [`${count} ${count === 1 ? one : several}`];
  });
  return `${counted(own.length, "edge")}: ${parts.join(", ")}`;
}

const STOPS = {
  user: "You stopped the check.",
  time: "The budget ran out.",
  memory: "Memory ran out.",
};

/** Why a check ended early, and what it had done. Empty if it did everything. */
export function stopAccount(report: TrustReport): string {
  const { status, stoppedBy, costs, sweep, strength, edges } = report;
  // One part can use up its share of the budget while the job as a whole finishes.
  const unjudged = edges.some(isUnjudged);
  if (status === "finished" && !unjudged) return "";
  const done = [
    `${costs.edges.filter(({ cost }) => cost !== null).length} of ${counted(costs.edges.length, "cost")}`,
    ...(sweep ? [`${sweep.points.length} of ${counted(sweep.grid.length, "prior")}`] : []),
    counted(strength.replicates, "resample"),
  ];
  return [
    stoppedBy
      ? STOPS[stoppedBy]
      : status === "stopped"
        ? "The check was interrupted."
        : "Part of the check ran out of time or memory; try a larger budget.",
    `What was done is kept: ${listed(done)}.`,
    unjudged && "Verdicts need every prior and every resample.",
  ]
    .filter(Boolean)
    .join(" ");
}

const best = (proved: boolean) => (proved ? "best network" : "best network found");

export function priorAnswer(
  { study, priorInfluence }: Concluded<"sweep">,
  own: number | undefined,
): string {
  const { points, classes, pointsInterval, intervalStatus } = study;
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || !pointsInterval) return "";
  const { name } = variedIn(study);
  const network = best(intervalStatus === "optimal");
  if (!priorInfluence) return `One ${name}, ${formatEss(first.ess)}, is too few to say.`;
  const range = span([first.ess, last.ess]);
  if (priorInfluence === "no") {
    return `Not from ${name} ${range}: the ${network} is the same at every value tried, so that whole range is its robustness interval (RI_f).`;
  }
  const counts = points.map(({ arcs }) => arcs.length);
  const [fewest, most] = [Math.min(...counts), Math.max(...counts)];
  const sizes = fewest === most ? counted(most, "arc") : `${fewest} to ${counted(most, "arc")}`;
  const kinds = new Set(classes.map((stretch) => stretch.class)).size;
  const [low, high] = pointsInterval;
  const yours =
    own === undefined
      ? ""
      : ` Your ${name}, ${formatEss(own)}, is ${low <= own && own <= high ? "inside" : "outside"} it.`;
  const longest =
    low === high
      ? `No two neighbouring values agree, so the robustness interval (RI_f) is ${span(pointsInterval)}.`
      : `The ${network} stays the same longest from ${span(pointsInterval)}, its robustness interval (RI_f).`;
  return `${priorInfluence === "yes" ? "Yes" : "Perhaps"}. ${capitalised(name)} ${range} gives ${kinds} different networks, of ${sizes}. ${longest}${yours}`;
}

export function orderAnswer(free: SweepResult, ordered: SweepResult | undefined): string {
  const { averageInterval, orderings } = free;
  const unproved = (proved: boolean) => (proved ? "" : ", not proved");
  return [
    averageInterval &&
      `With the variables held in a random order, the interval is ${span(averageInterval)}, averaged over ${counted(orderings.length, "order")} (RI_o${unproved(orderings.every(({ status }) => status === "optimal"))}).`,
    ordered?.pointsInterval &&
      `Under your order it is ${span(ordered.pointsInterval)}${unproved(ordered.intervalStatus === "optimal")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** What keeps a sweep's interval from being proved, if anything. */
export function sweepDoubts({ points, grid, algorithm }: SweepResult, estimated = false): string {
  const unproved = points.filter(({ status }) => status !== "optimal").length;
  const method = learnerOf(algorithm);
  return [
    points.length < grid.length &&
      `Only ${points.length} of the ${grid.length} values are done, so the interval may change.`,
    estimated &&
      "Nothing here is proved, since gaps were estimated. A change may also come from the search.",
    !estimated &&
      !method.proves &&
      `Nothing here is proved. Exact search could not prove even one network in time, so ${inSentence(method)} stood in, and a change may come from the search and not from the prior.`,
    method.proves &&
      unproved > 0 &&
      `The search stopped without a proof at ${unproved} of ${counted(points.length, "value")}, so the interval is not proved, and a change may come from the search. A larger budget or time limit may help.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The subsamples on which the whole grid was swept. */
export function finishedSizes({ sizes, grid }: SweepResult): SizeResult[] {
  return sizes.filter(({ arcCounts }) => arcCounts.length === grid.length);
}

const ROWS_VERDICTS: Record<Exclude<MoreRows, "none-to-remove">, string> = {
  removes: "Here it does: with the most rows, every value tried agrees.",
  weakens: "It weakens the influence, but does not remove it.",
  mixed: "It does not remove it, and the signs of a change are mixed.",
  "no-better": "Not here.",
};

/** Compares the fewest rows with the most. Empty with fewer than two sizes. */
export function rowsAnswer({ study: sweep, moreRows, valuesHeld }: Concluded<"sweep">): string {
  const sizes = finishedSizes(sweep);
  const [few, many] = [sizes[0], sizes.at(-1)];
  if (!moreRows || !few || !many) return "";
  const rows = `${formatCount(few.rows)} to ${counted(many.rows, "row")}`;
  const proved = sizes.every(({ intervalStatus }) => intervalStatus === "optimal");
  const doubt = proved ? "" : " Not all of these networks were proved best, so take it as a hint.";
  if (moreRows === "none-to-remove") {
    return `There is none to remove: from ${rows}, every ${variedIn(sweep).name} tried gives the same network.${doubt}`;
  }
  const course = (before: string, after: string) =>
    before === after ? `is ${after} at both` : `goes from ${before} to ${after}`;
  const covers = course(String(valuesHeld[0]), String(valuesHeld.at(-1)));
  const spread = course(String(few.arcSpread), String(many.arcSpread));
  return `${ROWS_VERDICTS[moreRows]} From ${rows}, the number of ${variedIn(sweep).name} values in the interval ${covers} (of ${sweep.grid.length}), and the spread in arcs ${spread}.${doubt}`;
}
