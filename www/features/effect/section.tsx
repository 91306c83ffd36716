// This view's part of the printed report.

import type { AdjustmentSetsReport, Effect, EffectEstimator } from "../../engine/index";
import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { isAbsent } from "../../state/document/absentFile";
import { isStranded } from "../../state/document/results";
import { isOwn } from "../../state/document/runs";
import { setsOf } from "../../state/session/ownNetwork";
import { currentRun } from "../../state/session/store";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { EFFECT, type Estimated, effectOnRun } from "./effect";
import { EffectFindings } from "./Findings";
import { adjustmentOf, changeOf, measureOf, setsInWords } from "./words";

const ESTIMATORS: Record<EffectEstimator, string> = {
  "doubly-robust": `augmented inverse probability weighting ${cite("robins")}, which is right if either the model of the outcome or that of the cause is`,
  regression: "averaging a regression's predictions over the rows (standardisation)",
  within: "least squares within people, without their own levels and any shared trend",
};

function basisOf({ job }: Estimated): string {
  if (job.adjust) return "That set was chosen by hand.";
  return job.directions === "given"
    ? "The set follows from the network, whose arrows were taken as given."
    : `The set is all that was stated to come before the cause. ${constraintSentence(job.constraints)}`;
}

function estimatorSentences(made: Estimated, effect: Effect): string {
  const { estimator, replicates, state } = made.report;
  if (effect.estimate === null || effect.noInterval === "ruled-out") {
    return `We asked for the effect of ${changeOf(made)} on ${measureOf(made)}. ${effect.reason}`;
  }
  return sentences(
    `We estimated the effect of ${changeOf(made)} on ${measureOf(made)}, ${adjustmentOf(made, effect, Infinity)}, by ${ESTIMATORS[estimator]}.`,
    basisOf(made),
    `${effect.passedOver.length > 0 ? "Those variables, and their curves" : "Curves"} and products were taken where they predict the cause or the outcome ${cite("belloni")}.`,
    effect.overlap !== null && "Rows that could hardly have been in one of the arms were left out.",
    effect.rowsWithGaps > 0 &&
      `Gaps were imputed ${counted(replicates, "time")} by chained regressions, and the results pooled by Rubin's rules.`,
    effect.interval !== null &&
      `Intervals are from sandwich standard errors${effect.units === null ? "" : " that keep rows which belong together whole"}${state === null ? "" : ", with Wilson's limits for each risk"}.`,
    effect.eValue !== null && `We give the E-value ${cite("vanderweele")}.`,
    effect.robustnessValue !== null && `We give the robustness value ${cite("cinelli")}.`,
  );
}

function effectSentences(
  made: Estimated,
  isOnRun: boolean,
  sets: AdjustmentSetsReport | undefined,
): string {
  const { job, report } = made;
  const [effect] = report.effects;
  // Release 0.2.0 had one estimator, and did not name it.
  const method =
    report.estimator && effect
      ? estimatorSentences(made, effect)
      : `We estimated the effect of ${changeOf(made)} on ${measureOf(made)} by adjusting for each set of parents that the network's class allows the cause ${cite("maathuis")}. ${constraintSentence(job.constraints)} Intervals are percentiles of ${counted(report.replicates, "bootstrap resample")}.`;
  return sentences(
    method,
    sets && setsInWords(sets).replace("In it,", "In that network,"),
    !isOnRun &&
      (job.directions === "given" || !report.estimator) &&
      "That network is not the one drawn above.",
    stopSentence(report, "resampling"),
  );
}

export const section: SectionOf = async ({ state, table, shown }) => {
  const [made, run] = [shown(EFFECT).find(isOf("effect")), currentRun(state)];
  if (!made) return undefined;
  const [{ cause, outcome }, isOnRun] = [made.job, effectOnRun(state) !== undefined];
  const canAsk = isOnRun && isOwn(run) && !isAbsent(table) && !isStranded(run, table);
  return {
    ...{ name: "Effect", made },
    methods: effectSentences(
      made,
      isOnRun,
      canAsk ? await setsOf(run, table, { cause, outcome }) : undefined,
    ),
    body: <EffectFindings made={made} tableName={table.name} />,
  };
};
