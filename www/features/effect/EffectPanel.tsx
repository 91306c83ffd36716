import { useShallow } from "zustand/react/shallow";
import type { Arc } from "../../engine/index";
import { dataChanged } from "../../state/document/results";
import type { Table } from "../../state/document/store";
import { currentRun, useStore } from "../../state/session/store";
import { useBusy, useShown } from "../../state/session/tasks";
import { isOf } from "../../storage/result";
import { Form, NameChoice } from "../../ui/fields";
import { StandInWarning } from "../../ui/MethodFindings";
import { Outdated } from "../../ui/Outdated";
import { Question } from "../../ui/Question";
import { TaskPanel } from "../../ui/TaskPanel";
import { EFFECT, type Estimated } from "./effect";
import { contrastOf, effectForm, estimate, settle, statesOf } from "./estimating";
import { EffectFindings } from "./Findings";

function EffectForm({ table }: { table: Table }) {
  const contrast = useStore(useShallow((state) => contrastOf(state, table)));
  const run = useStore(currentRun);
  const busy = useBusy(EFFECT);
  if (!run || dataChanged(run, table)) {
    return <p>An effect rests on a network of the table as it is now. Learn one first.</p>;
  }
  const names = table.report.variables.map(({ name }) => name);
  const { cause, outcome } = contrast;
  const ready = !busy && names.includes(cause) && names.includes(outcome);
  const choice = (label: string, key: keyof typeof contrast, options: string[]) =>
    options.length > 0 && (
      <NameChoice
        {...{ label }}
        names={options}
        value={contrast[key] ?? ""}
        onChange={(name) => effectForm.change(table.id, { [key]: name })}
      />
    );
  return (
    <Form
      className="job-start even"
      onSubmit={() => ready && estimate({ ...contrast, arcs: run.report.arcs })}
    >
      <StandInWarning run={run} />
      {choice("Cause", "cause", names)}
      {choice("Outcome", "outcome", names)}
      <div className="field-pairs">
        {choice("Changed from", "from", statesOf(table, cause))}
        {choice("Changed to", "to", statesOf(table, cause))}
      </div>
      <div>{choice("The chance of", "state", statesOf(table, outcome))}</div>
      <button type="submit" className="primary" aria-disabled={!ready}>
        Estimate the effect
      </button>
      <span className="note">In the network of run {run.id}</span>
    </Form>
  );
}

function Settling({ made }: { made: Estimated }) {
  const { cause } = made.job;
  const way = (arc: Arc) => (
    <button type="button" className="chip" onClick={() => settle(made, arc)}>
      {arc.join(" comes before ")}
    </button>
  );
  return made.report.undecided.map((other) => (
    <div key={other} className="chips">
      {way([other, cause])}
      {way([cause, other])}
    </div>
  ));
}

export default function EffectPanel({ table }: { table: Table }) {
  const made = useShown(EFFECT).find(isOf("effect"));
  return (
    <TaskPanel
      kind={EFFECT}
      form={<EffectForm table={table} />}
      describe={({ job }) => (job.task === "effect" ? `${job.cause} on ${job.outcome}` : "")}
      introduction={
        <Question text="What would changing one variable do to another?">
          <p className="answer">
            The network says what to adjust for: the parents of the cause. Where it leaves their
            directions open, you get the effect for each possibility.
          </p>
        </Question>
      }
    >
      {made && (
        <>
          <Outdated result={made} table={table} />
          <EffectFindings made={made} tableName={table.name}>
            {!dataChanged(made, table) && <Settling made={made} />}
          </EffectFindings>
        </>
      )}
    </TaskPanel>
  );
}
