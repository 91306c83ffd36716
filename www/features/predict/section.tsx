// This view's part of the printed report.

import { learnerOf } from "../../engine/catalogue";
import { cite } from "../../report/citations";
import { constraintSentence, sentences } from "../../report/dataMethods";
import { Figure } from "../../report/Figure";
import { scorePhrase } from "../../report/searchMethods";
import { type SectionOf, stopSentence } from "../../report/section";
import { keepsNumbers } from "../../state/document/recipe";
import { isOf } from "../../storage/result";
import { counted } from "../../ui/numbers";
import { capitalised, describeLimit, listed } from "../../ui/wording";
import { PredictionFindings } from "./Findings";
import { PREDICTION, type Prediction } from "./prediction";
import { baselineOf, blanketDrawing } from "./words";

function predictionSentences(made: Prediction): string {
  const { job, report } = made;
  const { learning, folds, knownRows, states } = report;
  const { variables, preparation } = made.inputs;
  const isBinned = preparation?.columns.some((one) => one.included && one.bins && !one.continuous);
  const parts = [
    (isBinned ?? !keepsNumbers(variables)) && "bins",
    preparation?.gaps.cells !== 0 && "gaps",
    learning && "arcs",
    keepsNumbers(variables) ? "parameters" : "probabilities",
  ];
  const learned = capitalised(listed(parts.filter((part) => typeof part === "string")));
  return sentences(
    `We ${report.forecast ? `forecast ${job.target} one step ahead` : `predicted ${job.target} from the other variables`}, and tested that by ${folds}-fold cross-validation on the ${counted(knownRows, "row")} in which it is known.`,
    learning
      ? `${learned} were learned within each fold, the arcs by ${learnerOf(learning.algorithm).phrase} under ${scorePhrase(learning.score)}, with ${describeLimit(job.maxParents ?? learning.maxParents)} per variable.`
      : `${learned} were learned within each fold, but the arcs were given.`,
    report.targetLast &&
      "The target was given no children. Its parents were chosen by forward selection at a false discovery rate of 0.3, so the arrows into it claim no cause.",
    learning && constraintSentence(job.constraints),
    report.standIns !== undefined &&
      `In ${counted(report.standIns, "fold")} no DAG had the class that was found, and a stand-in predicted.`,
    `The baseline always guesses ${report.forecast ? baselineOf(report) : `the training rows' ${states ? "shares of the states" : "mean"}`}. Intervals are from the jackknife over folds, corrected for overlapping training sets ${cite("nadeau")}.`,
    stopSentence(report, "cross-validation"),
  );
}

export const section: SectionOf = async ({ table, shown, pictured }) => {
  const made = shown(PREDICTION).find(isOf("predict"));
  if (!made) return undefined;
  return {
    ...{ name: "Prediction", made, ignoresRules: made.job.arcs !== undefined },
    methods: predictionSentences(made),
    body: (
      <>
        <PredictionFindings made={made} tableName={table.name} />
        <Figure
          title="The Markov blanket"
          picture={await pictured(blanketDrawing(made), made)}
          caption="The network of all the rows."
        />
      </>
    ),
  };
};
