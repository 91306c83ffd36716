import type { Table } from "../../state/document/store";
import { tableFields, typedNumber } from "../../state/jobs/fields";
import { defineTableForm } from "../../state/session/forms";
import { learnForm, searchFields } from "../../state/session/learning";
import { useStore } from "../../state/session/store";
import { startTask, useBusy, useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { Form, NumberField } from "../../ui/fields";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { TaskPanel } from "../../ui/TaskPanel";
import { ShortlistFindings } from "./Findings";
import { NEAR_BEST } from "./kinds";

/** Fewer than a job's default, since a project keeps them all and a person steps through them. */
const shortlistForm = defineTableForm("near-best", { bayesFactor: "20", limit: "200" });

function listNetworks(): Promise<unknown> {
  return startTask(NEAR_BEST, (table, state) => {
    const [settings, { bayesFactor, limit }] = [
      learnForm.of(state),
      shortlistForm.of(state, table.id),
    ];
    if (!settings) return null;
    const job = {
      task: "near-best",
      ...tableFields(table),
      ...{ bayesFactor: typedNumber(bayesFactor), limit: typedNumber(limit) },
      ...searchFields(table, settings),
    } as const;
    return { steps: (run) => run(table, job, { usable: ({ networks }) => networks.length > 0 }) };
  });
}

function NearBestForm({ table }: { table: Table }) {
  const { bayesFactor, limit } = useStore((state) => shortlistForm.of(state, table.id));
  const busy = useBusy(NEAR_BEST);
  return (
    <Form className="job-start even" onSubmit={() => !busy && listNetworks()}>
      <button type="submit" className="primary" aria-disabled={busy}>
        List the near-best
      </button>
      <details>
        <summary className="note">How near, and how many</summary>
        <div className="field-pairs">
          <NumberField
            label="Bayes factor"
            value={bayesFactor}
            onChange={(text) => shortlistForm.change(table.id, { bayesFactor: text })}
          />
          <NumberField
            label="Most networks"
            value={limit}
            onChange={(text) => shortlistForm.change(table.id, { limit: text })}
          />
        </div>
        <p className="note">
          The factor is how many times likelier than a listed network the best may be. The score,
          parent limit and time limit are those of the Learn view.
        </p>
      </details>
    </Form>
  );
}

export default function NearBestPanel({ table }: { table: Table }) {
  const made = useShown(NEAR_BEST).find(isOf("near-best"));
  const { bayesFactor, limit } = useStore((state) => shortlistForm.of(state, table.id));
  return (
    <TaskPanel
      kind={NEAR_BEST}
      describe={({ job }) =>
        job.task === "near-best" && job.bayesFactor ? `within a factor of ${job.bayesFactor}` : ""
      }
      form={<NearBestForm table={table} />}
      introduction={
        <Question text="Which other networks are nearly as good?">
          <p className="answer">
            This lists the networks that the table cannot clearly tell from the best, and the edges
            on which they all agree.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated
            result={made}
            table={table}
            asked={{ bayesFactor: typedNumber(bayesFactor), limit: typedNumber(limit) }}
          />
          <ShortlistFindings made={made} tableName={table.name} />
        </>
      )}
    </TaskPanel>
  );
}
