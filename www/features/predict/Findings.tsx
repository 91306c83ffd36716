import { useState } from "react";
import { type Entry, FigureTable } from "../../ui/FigureTable";
import { Choice } from "../../ui/fields";
import { counted } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem } from "../../ui/save";
import { Calibration, Confusion, Ranking, Roc } from "./charts";
import type { Prediction } from "./prediction";
import { baselineOf, cautionsOf, MEASURES, nextOf, verdictOf } from "./words";

function Measures({ made: { report }, stem }: { made: Prediction; stem: string }) {
  const { crossValidated, intervals, baseline, folds, knownRows } = report;
  const measures = MEASURES.filter(({ id }) => crossValidated[id] !== undefined);
  const rows = measures.map(({ id, name, meaning, format }): Entry[] => {
    const text = (value?: number) => (value === undefined ? "–" : format(value));
    return [
      [name, meaning],
      text(crossValidated[id]),
      intervals[id]?.map(format).join(" to ") ?? "–",
      text(baseline[id]),
    ];
  });
  const table = () => [
    ["measure", "network", "low", "high", "baseline"],
    ...measures.map(({ id, name }) => [
      name,
      crossValidated[id] ?? null,
      ...(intervals[id] ?? [null, null]),
      baseline[id] ?? null,
    ]),
  ];
  return (
    <FigureTable
      {...{ stem, rows, table }}
      title={`Tested in ${counted(folds, "fold")} of ${counted(knownRows, "row")}`}
      headings={["Measure", "Network", "95% interval", ["Baseline", baselineOf(report)]]}
    />
  );
}

/** It reads no store, so the report can hold it too. */
export function PredictionFindings({ made, tableName }: { made: Prediction; tableName: string }) {
  const { job, report } = made;
  const { states, confusion, ranking, blanket, folds } = report;
  const [shown, setShown] = useState((states?.length ?? 1) - 1);
  const stem = fileStem(tableName, `prediction ${made.id}`);
  const curves = report.curves[shown];
  const event = states ? `${job.target} = ${states[shown]}` : job.target;
  return (
    <>
      <Question text={`How well can ${job.target} be predicted?`}>
        <p className="answer">{verdictOf(made)}</p>
        {report.next && <p>{nextOf(made)}</p>}
        {cautionsOf(made).map((caution) => (
          <p key={caution} className="warning">
            {caution}
          </p>
        ))}
        {folds > 0 && <Measures {...{ made, stem }} />}
        {folds > 0 && states && <Confusion {...{ states, stem }} counts={confusion} />}
        {folds > 0 && states && states.length > 2 && (
          <Choice
            label="Curves for the state"
            value={shown}
            options={[...states.entries()]}
            onChange={setShown}
          />
        )}
        {folds > 0 && curves && (
          <div className="chart-pair">
            {curves.roc.length > 0 && <Roc {...{ curves, event, stem }} />}
            <Calibration {...{ curves, event, stem }} />
          </div>
        )}
      </Question>
      {ranking.length > 0 && (
        <Question text={`Which variables tell most about ${job.target}?`}>
          <Ranking {...{ ranking, blanket, stem }} />
          {report.targetLast && (
            <p className="note">
              Whatever helps to predict {job.target} has an arrow into it, cause or not.
            </p>
          )}
        </Question>
      )}
    </>
  );
}
