import { BASELINE, LEARNERS } from "../../engine/catalogue";
import type { Table } from "../../state/document/store";
import { typedNumber } from "../../state/jobs/fields";
import { useStore } from "../../state/session/store";
import { useBusy, useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { Choice, Form, NameChoice, NumberField } from "../../ui/fields";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { LearnSettingsNote, TaskPanel } from "../../ui/TaskPanel";
import { PredictionFindings } from "./Findings";
import { NewCases } from "./NewCases";
import { predict, predictForm, RUN_IN_VIEW, usableRun } from "./predicting";
import { PREDICTION } from "./prediction";

function PredictForm({ table }: { table: Table }) {
  const { target, network, folds } = useStore((state) => predictForm.of(state, table.id));
  const run = useStore((state) => usableRun(state, table));
  const usualFolds = useStore(({ defaults }) => defaults?.folds.toString());
  const names = table.report.variables.map(({ name }) => name);
  const ready = !useBusy(PREDICTION) && names.includes(target);
  const networks: [string, string][] = [
    ["", "Automatic"],
    ...LEARNERS.filter(({ id }) => id !== BASELINE).map(({ id, name }): [string, string] => [
      id,
      name,
    ]),
  ];
  if (run) networks.push([RUN_IN_VIEW, `Keep the arcs of run ${run.id}`]);
  return (
    <Form className="job-start even" onSubmit={() => ready && predict()}>
      <NameChoice
        label="Target"
        {...{ names }}
        value={target}
        onChange={(name) => predictForm.change(table.id, { target: name })}
      />
      <button type="submit" className="primary" aria-disabled={!ready}>
        Test the prediction
      </button>
      <details>
        <summary className="note">Network and folds</summary>
        <div className="field-pairs">
          <Choice
            label="Learn each fold by"
            value={network}
            options={networks}
            onChange={(chosen) => predictForm.change(table.id, { network: chosen })}
          />
          <NumberField
            label="Folds"
            placeholder={usualFolds}
            value={folds}
            onChange={(text) => predictForm.change(table.id, { folds: text })}
          />
        </div>
        <LearnSettingsNote />
      </details>
    </Form>
  );
}

export default function PredictPanel({ table }: { table: Table }) {
  const made = useShown(PREDICTION).find(isOf("predict"));
  const { target, network, folds } = useStore((state) => predictForm.of(state, table.id));
  const algorithm = network === RUN_IN_VIEW ? undefined : network || undefined;
  return (
    <TaskPanel
      kind={PREDICTION}
      form={<PredictForm table={table} />}
      describe={({ job }) => (job.task === "predict" ? job.target : "")}
      introduction={
        <Question text="How well can one variable be predicted from the others?">
          <p className="answer">
            Choose a target. A network is learned from most of the rows and tested on the rest, fold
            by fold (cross-validation). Its bins, gaps and arcs never see the rows that test it.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated
            result={made}
            table={table}
            asked={{ target, algorithm, folds: typedNumber(folds) }}
          />
          <PredictionFindings made={made} tableName={table.name} />
          <NewCases key={made.id} {...{ made, table }} />
        </>
      )}
    </TaskPanel>
  );
}
