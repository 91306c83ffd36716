// Checking a table's network: the `trust` job, then a sweep under the user's order if there is one.

import { learnerOf, STUDIES, scoreOf } from "../../engine/catalogue";
import type { Algorithm, Job, Varied } from "../../engine/index";
import { changesSince } from "../../state/document/results";
import { sameData } from "../../state/document/sameData";
import type { Table } from "../../state/document/store";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { reportProblem } from "../../state/jobs/problems";
import type { Steps } from "../../state/jobs/runner";
import { conclude } from "../../state/session/conclusions";
import { defineForm, defineTableForm } from "../../state/session/forms";
import type { Settings } from "../../state/session/learning";
import { learnForm, scoreFor, searchFields } from "../../state/session/learning";
import { startTask } from "../../state/session/tasks";
import type { Trusted } from "./check";
import { CHECK } from "./check";

/** Numbers stay as they were typed, so that the engine is the one to judge them. */
export interface TrustPlan {
  from: string;
  to: string;
  step: string;
  log: boolean;
  /** Takes the place of `step` on a logarithmic grid. */
  points: string;
  subsamples: boolean;
  replicates: string;
  algorithm: string;
  /** Seconds for everything together. A blank sets no limit. */
  budget: string;
}

type TrustJob = Extract<Job, { task: "trust" }>;

export const trustForm = defineForm(
  "trust",
  ({ ess, replicates }): TrustPlan => ({
    from: String(ess.from),
    to: String(ess.to),
    step: String(ess.step),
    log: false,
    points: "",
    subsamples: true,
    replicates: String(replicates),
    algorithm: STUDIES.resampler,
    budget: String(STUDIES.trustBudget),
  }),
);

/** Whether to sweep under an order too, and the variables that the user put first in it. */
export const ownOrder = defineTableForm("trust", { ordered: false, first: [] as string[] });

/** Those of `first` that are still in use, and the table's other variables. */
export function splitOrder(table: Table, first: string[]): [first: string[], rest: string[]] {
  const names = table.report.variables.map(({ name }) => name);
  return [
    first.filter((name) => names.includes(name)),
    names.filter((name) => !first.includes(name)),
  ];
}

/** What a check will vary. */
export function sweepOf(table: Table, settings: Settings): Varied | null {
  const score = scoreFor(table, settings);
  const { hasPrior, hasPenalty, takes } = scoreOf(score);
  if (hasPrior) return "ess";
  return score === "" || (hasPenalty && takes !== "categories") ? "penalty" : null;
}

/** While the Learn view allows for hidden causes, so do the resamples. */
export function resamplerOf(plan: TrustPlan, { algorithm }: Settings): string {
  return learnerOf(algorithm).allowsHidden ? algorithm : plan.algorithm;
}

function trustJob(table: Table, settings: Settings, plan: TrustPlan): TrustJob {
  const { log, subsamples } = plan;
  const spacing = log
    ? { log, points: typedNumber(plan.points) }
    : { step: typedNumber(plan.step) };
  return {
    task: "trust",
    ...tableFields(table),
    ...searchFields(table, settings),
    ess:
      sweepOf(table, settings) === "penalty"
        ? { log: true }
        : { from: typedNumber(plan.from), to: typedNumber(plan.to), ...spacing },
    subsamples,
    algorithm: resamplerOf(plan, settings) as Algorithm,
    replicates: typedNumber(plan.replicates),
    budget: typedNumber(plan.budget),
  };
}

/** What the user has changed since a check, of the things that decide the best network. */
export function changesSinceCheck(trusted: Trusted, table: Table, settings: Settings): string[] {
  const { score, maxParents } = searchFields(table, settings);
  return [
    ...changesSince(trusted, table),
    !sameData(trusted.job.score, score) && "the score",
    trusted.job.maxParents !== maxParents && "the parent limit",
  ].filter((change) => change !== false);
}

function check(table: Table, whole: TrustJob, order: string[] | null): Steps {
  const share = order ? 1 - STUDIES.orderShare : 1;
  // A negative budget goes as it is, for the engine to refuse.
  const { budget } = whole;
  const job = { ...whole, budget: budget && budget > 0 ? budget * share : budget };
  return async (run, signal) => {
    const report = await run(table, job, {
      span: [0, share],
      usable: ({ costs }) => costs.network !== null,
    });
    if (signal.aborted) return;
    if (!report) throw new Error("Time ran out before any network was learned. Raise the budget.");
    if (report.sweep) await conclude("sweep", report.sweep);
    if (!order) return;
    const { subsamples: _subsamples, replicates: _replicates, ...shared } = job;
    const ordered = {
      ...shared,
      task: "prior-sweep",
      order,
      algorithm: report.sweep?.algorithm,
      budget: budget && Math.max(budget - report.seconds, budget * STUDIES.orderShare),
    } as const;
    await run(table, ordered, {
      label: "Under your order. ",
      span: [share, 1],
      usable: ({ points }) => points.length > 0,
    }).catch((error) => reportProblem("Could not vary the prior under your order", error));
  };
}

export function checkTrust(): Promise<unknown> {
  return startTask(CHECK, (table, state) => {
    const [settings, plan] = [learnForm.of(state), trustForm.of(state)];
    if (!settings || !plan) return null;
    const { ordered, first } = ownOrder.of(state, table.id);
    const order = ordered && sweepOf(table, settings) ? splitOrder(table, first).flat() : null;
    return { steps: check(table, trustJob(table, settings, plan), order) };
  });
}
