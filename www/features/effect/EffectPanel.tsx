import { useShallow } from "zustand/react/shallow";
import type { Table } from "../../state/document/store";
import { useStore } from "../../state/session/store";
import { useBusy, useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { Choice, Field, Form, NameChoice } from "../../ui/fields";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { TaskPanel } from "../../ui/TaskPanel";
import { Adjusting } from "./Adjusting";
import { EFFECT } from "./effect";
import {
  chooseCause,
  contrastOf,
  effectForm,
  estimate,
  namesOf,
  statesOf,
  usableRun,
} from "./estimating";
import { EffectFindings } from "./Findings";

function EffectForm({ table }: { table: Table }) {
  const contrast = useStore(useShallow((state) => contrastOf(state, table)));
  const form = useStore((state) => effectForm.of(state, table.id));
  const [run, busy] = [useStore((state) => usableRun(state, table)), useBusy(EFFECT)];
  const [names, { cause, outcome }] = [namesOf(table), contrast];
  const isAsked = names.includes(cause) && names.includes(outcome);
  const change = (some: Partial<typeof form>) => effectForm.change(table.id, some);
  const choice = (label: string, key: keyof typeof contrast, options: string[]) => (
    <NameChoice
      label={label}
      names={options}
      value={contrast[key] ?? ""}
      onChange={(name) => change({ [key]: name })}
    />
  );
  const value = (label: string, key: "from" | "to") =>
    statesOf(table, cause).length > 0 ? (
      choice(label, key, statesOf(table, cause))
    ) : (
      <Field label={label}>
        {(id) => (
          <input
            id={id}
            type="text"
            placeholder="Automatic"
            value={form[key]}
            onChange={({ target }) => change({ [key]: target.value })}
          />
        )}
      </Field>
    );
  const others = names.filter((name) => name !== cause && name !== outcome);
  return (
    <Form className="job-start even" onSubmit={() => isAsked && !busy && estimate(table)}>
      <NameChoice
        label="Cause"
        names={names}
        value={cause}
        onChange={(name) => chooseCause(table, name)}
      />
      {choice("Outcome", "outcome", names)}
      <div className="field-pairs">
        {names.includes(cause) && value("Changed from", "from")}
        {names.includes(cause) && value("Changed to", "to")}
      </div>
      <div>
        {statesOf(table, outcome).length > 0 &&
          choice("The chance of", "state", statesOf(table, outcome))}
      </div>
      {isAsked && cause !== outcome && <Adjusting {...{ table, run, cause, outcome }} />}
      <button type="submit" className="primary" aria-disabled={!isAsked || busy}>
        Estimate the effect
      </button>
      {isAsked && others.length > 0 && (
        <Choice<string>
          label="Also within each group of"
          value={contrast.by ?? ""}
          options={[["", "Nothing"], ...others.map((name) => [name, name] as const)]}
          onChange={(by) => change({ by })}
        />
      )}
    </Form>
  );
}

export default function EffectPanel({ table }: { table: Table }) {
  const made = useShown(EFFECT).find(isOf("effect"));
  const asked = useStore(useShallow((state) => contrastOf(state, table)));
  return (
    <TaskPanel
      kind={EFFECT}
      form={<EffectForm table={table} />}
      describe={({ job }) => (job.task === "effect" ? `${job.cause} on ${job.outcome}` : "")}
      introduction={
        <Question text="What would changing one variable do to another?">
          <p className="answer">
            Whatever came before the cause may have led both to it and to the outcome. So rows are
            compared that are alike in all of that.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated result={made} table={table} asked={asked} />
          <EffectFindings made={made} tableName={table.name} />
        </>
      )}
    </TaskPanel>
  );
}
