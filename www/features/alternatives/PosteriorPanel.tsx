import type { PosteriorMethod } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { defineTableForm } from "../../state/session/forms";
import { learnForm, searchFields } from "../../state/session/learning";
import { useStore } from "../../state/session/store";
import { startTask, useBusy } from "../../state/session/tasks";
import { Choice, Form, NumberField } from "../../ui/fields";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { LearnSettingsNote, TaskPanel } from "../../ui/TaskPanel";
import { describeScore } from "../../ui/wording";
import { PosteriorFindings } from "./Findings";
import { POSTERIOR } from "./kinds";
import { usePosterior } from "./usePosterior";

const METHODS: [string, string][] = [
  ["", "Automatic"],
  ["exact", "Exact sums"],
  ["sample", "Sampling (MCMC)"],
];

const posteriorForm = defineTableForm("posterior", { method: "", work: "" });

function weighNetworks(): Promise<unknown> {
  return startTask(POSTERIOR, (table, state) => {
    const [settings, { method, work }] = [learnForm.of(state), posteriorForm.of(state, table.id)];
    if (!settings) return null;
    const job = {
      task: "arc-posterior",
      ...tableFields(table),
      ...{ method: (method || undefined) as PosteriorMethod | undefined, work: typedNumber(work) },
      ...searchFields(table, settings),
    } as const;
    return { steps: (run) => run(table, job, { usable: ({ network }) => network !== null }) };
  });
}

function PosteriorForm({ table }: { table: Table }) {
  const { method, work } = useStore((state) => posteriorForm.of(state, table.id));
  const busy = useBusy(POSTERIOR);
  return (
    <Form className="job-start even" onSubmit={() => !busy && weighNetworks()}>
      <button type="submit" className="primary" aria-disabled={busy}>
        Weigh all networks
      </button>
      <details>
        <summary className="note">Method and effort</summary>
        <div className="field-pairs">
          <Choice
            label="Work them out by"
            value={method}
            options={METHODS}
            onChange={(chosen) => posteriorForm.change(table.id, { method: chosen })}
          />
          <NumberField
            label="Effort of sampling"
            placeholder="Default"
            value={work}
            onChange={(text) => posteriorForm.change(table.id, { work: text })}
          />
        </div>
        <LearnSettingsNote />
      </details>
    </Form>
  );
}

export default function PosteriorPanel({ table }: { table: Table }) {
  const made = usePosterior();
  const { method, work } = useStore((state) => posteriorForm.of(state, table.id));
  return (
    <TaskPanel
      kind={POSTERIOR}
      describe={({ job }) =>
        job.score ? `under ${describeScore(job.score)}` : "under the default score"
      }
      form={<PosteriorForm table={table} />}
      introduction={
        <Question text="How likely is each edge?">
          <p className="answer">
            The best network is one of many that explain the table nearly as well. This weighs every
            network by its score, and gives each edge the share of the weight that has it.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated
            result={made}
            table={table}
            asked={{ method: method || undefined, work: typedNumber(work) }}
          />
          <PosteriorFindings made={made} tableName={table.name} />
        </>
      )}
    </TaskPanel>
  );
}
