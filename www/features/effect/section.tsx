// This view's part of the printed report.

import type { Arc } from "../../engine/index";
import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { sameData } from "../../state/document/sameData";
import { currentRun } from "../../state/session/store";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { EFFECT, type Estimated } from "./effect";
import { EffectFindings } from "./Findings";
import { changeOf, measureOf } from "./words";

function effectSentences(made: Estimated, drawn: Arc[] | undefined): string {
  const { effects, replicates } = made.report;
  const sets =
    effects.length > 1
      ? `each of the ${effects.length} sets of parents that the network's class allows it`
      : "its parents in the network";
  return sentences(
    `We estimated the effect of ${changeOf(made)} on ${measureOf(made)} by adjusting for ${sets} ${cite("maathuis")}.`,
    drawn &&
      !sameData(made.job.arcs, drawn) &&
      `That network, of ${counted(made.job.arcs.length, "arc")}, is not the one drawn above.`,
    constraintSentence(made.job.constraints),
    `Intervals are percentiles of ${counted(replicates, "bootstrap resample")}.`,
    stopSentence(made.report, "resampling"),
  );
}

export const section: SectionOf = async ({ state, table, shown }) => {
  const made = shown(EFFECT).find(isOf("effect"));
  if (!made) return undefined;
  return {
    ...{ name: "Effect", made },
    methods: effectSentences(made, currentRun(state)?.report.arcs),
    body: <EffectFindings made={made} tableName={table.name} />,
  };
};
