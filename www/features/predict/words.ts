// What a prediction's figures mean, in words.

import type { MeasureName } from "../../engine/index";
import { type Drawing, LOOKS, nodeEntry, plainDrawing } from "../../network/edges";
import { lagsOf } from "../../network/steps";
import { counted, fixed, formatPercent, formatSignificant } from "../../ui/numbers";
import type { Prediction } from "./prediction";

const decimals = (value: number) => fixed(value, 3);

export const MEASURES: {
  id: MeasureName;
  name: string;
  meaning: string;
  format(value: number): string;
}[] = [
  {
    id: "accuracy",
    name: "Accuracy",
    meaning: "the share predicted rightly",
    format: formatPercent,
  },
  {
    id: "logLoss",
    name: "Log loss",
    meaning: "the surprise at the truth; lower is better",
    format: decimals,
  },
  {
    id: "auc",
    name: "AUC",
    meaning: "how well it ranks cases; 0.5 is chance, 1 is perfect",
    format: decimals,
  },
  {
    id: "rmse",
    name: "RMSE",
    meaning: "the typical error, in the target's units",
    format: (value) => formatSignificant(value, 3),
  },
  {
    id: "r2",
    name: "R²",
    meaning: "the share of the variance that is predicted",
    format: decimals,
  },
];

/** What the baseline always guesses. */
export function baselineOf({ forecast, states }: Prediction["report"]): string {
  if (forecast) return "the same as last time";
  return states ? "the commonest state" : "the mean";
}

export function nextOf({ job, report: { next } }: Prediction): string | undefined {
  if (!next) return undefined;
  const { prediction: value, probabilities } = next;
  const chance = probabilities?.[value];
  const expected = typeof value === "number" ? `about ${formatSignificant(value, 4)}` : value;
  return `In the step after the last row, it expects ${job.target} to be ${expected}${chance === undefined ? "" : `, with a probability of ${formatPercent(chance)}`}.`;
}

export function verdictOf({ job, report }: Prediction): string {
  const { crossValidated: own, baseline, folds } = report;
  const onRows = `${report.forecast ? "One step ahead, on" : "On"} rows that it had not seen, the network`;
  if (own.accuracy !== undefined && baseline.accuracy !== undefined) {
    return `${onRows} predicts ${job.target} rightly for ${formatPercent(own.accuracy)}. Always guessing ${baselineOf(report)} is right for ${formatPercent(baseline.accuracy)}.`;
  }
  if (own.rmse === undefined || baseline.rmse === undefined) {
    return folds === 0 ? "No fold was tested." : "The folds are too small to tell.";
  }
  return `${onRows} typically misses ${job.target} by ${formatSignificant(own.rmse, 3)}. Always guessing ${baselineOf(report)} misses it by ${formatSignificant(baseline.rmse, 3)}.`;
}

export function cautionsOf({ job, report }: Prediction): string[] {
  const { status, folds, stoppedSearches, sampledRows, standIns = 0, hasDag } = report;
  return [
    status === "stopped" && `These figures rest on the ${counted(folds, "fold")} done so far.`,
    job.arcs !== undefined &&
      "The arcs were kept as given. If they were learned from these rows, the figures flatter the network.",
    stoppedSearches > 0 &&
      `A limit ended ${stoppedSearches} of the searches, which count with the best network found.`,
    (standIns > 0 || hasDag === false) &&
      "No DAG has the class that was found, in some folds or on all the rows. A stand-in with nearly the same edges predicts there.",
    sampledRows > 0 &&
      `The gaps in ${counted(sampledRows, "row")} were sampled, so their predictions are approximate.`,
  ].filter((caution) => caution !== false);
}

export function blanketDrawing({ job, report, inputs }: Prediction): Drawing {
  const drawing = plainDrawing(report, report.targetLast ? "dag" : "class");
  const lags = lagsOf(inputs.variables);
  const lit = report.blanket.flatMap((name) => [name, lags.get(name)?.[0] ?? name]);
  return {
    ...drawing,
    part: [job.target, ...lit],
    looks: new Map([...lit.map((name) => [name, LOOKS.lit] as const), [job.target, LOOKS.asked]]),
    legend: [
      ...drawing.legend,
      nodeEntry("Target", LOOKS.asked),
      nodeEntry("Predicts it (Markov blanket)", LOOKS.lit),
    ],
  };
}
