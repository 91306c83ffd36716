import { useShallow } from "zustand/react/shallow";
import { BASELINE, LEARNERS } from "../../engine/catalogue";
import type { Table } from "../../state/document/store";
import { useStore } from "../../state/session/store";
import { useBusy, useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { Choice, Form, NameChoice, NumberField } from "../../ui/fields";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { LearnSettingsNote, TaskPanel } from "../../ui/TaskPanel";
import { askedOfGroups, compareGroups, groupsForm, rulesWithout } from "./comparing";
import { GroupFindings } from "./Findings";
import { GROUPING } from "./groups";

const METHODS = LEARNERS.filter(({ id }) => id !== BASELINE).map(
  ({ id, name }) => [id, name] as const,
);

function GroupsForm({ table }: { table: Table }) {
  const { by, permutations, algorithm } = useStore((state) => groupsForm.of(state, table.id));
  const names = table.report.columns
    .filter(({ distinct, role }) => distinct > 1 && role !== "lag")
    .map(({ name }) => name);
  const ready = !useBusy(GROUPING) && names.includes(by);
  return (
    <Form className="job-start even" onSubmit={() => ready && compareGroups()}>
      <NameChoice
        label="Part the rows by"
        names={names}
        value={by}
        onChange={(name) => groupsForm.change(table.id, { by: name })}
      />
      <button type="submit" className="primary" aria-disabled={!ready}>
        Compare the groups
      </button>
      <details>
        <summary className="note">Method and splits</summary>
        <div className="field-pairs">
          <Choice<string>
            label="Learn each group by"
            value={algorithm}
            options={METHODS}
            onChange={(id) => groupsForm.change(table.id, { algorithm: id })}
          />
          <NumberField
            label="Random splits"
            placeholder="Default"
            value={permutations}
            onChange={(text) => groupsForm.change(table.id, { permutations: text })}
          />
        </div>
        <LearnSettingsNote />
      </details>
    </Form>
  );
}

export default function GroupsPanel({ table }: { table: Table }) {
  const made = useShown(GROUPING).find(isOf("compare-groups"));
  const asked = useStore(useShallow((state) => askedOfGroups(state, table)));
  return (
    <TaskPanel
      kind={GROUPING}
      form={<GroupsForm table={table} />}
      describe={({ job }) => (job.task === "compare-groups" ? `by ${job.by}` : "")}
      introduction={
        <Question text="Does the network differ between groups?">
          <p className="answer">
            Each group gets a network of its own. Any two samples differ, so the groups are set
            against random splits of the same sizes (a permutation test): for how their variables
            depend on each other, and apart from that for their levels.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated
            result={made}
            asked={asked}
            table={{ ...table, constraints: rulesWithout(table, made.job.by) }}
          />
          <GroupFindings made={made} tableName={table.name} />
        </>
      )}
    </TaskPanel>
  );
}
