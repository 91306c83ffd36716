import { BASELINE, LEARNERS, learnerOf, scoreOf } from "../../engine/catalogue";
import type { Table } from "../../state/document/store";
import type { Settings } from "../../state/session/learning";
import { scoreFor } from "../../state/session/learning";
import { useBusy } from "../../state/session/tasks";
import { Choice, Form, NumberField, Tick } from "../../ui/fields";
import { CHECK } from "./check";
import type { TrustPlan } from "./checking";
import { checkTrust, ownOrder, resamplerOf, sweepOf, trustForm } from "./checking";
import { OrderPicker } from "./OrderPicker";

const RESAMPLERS = LEARNERS.filter(({ id }) => id !== BASELINE);

type Typed = Exclude<keyof TrustPlan, "log" | "subsamples" | "algorithm">;

interface Props {
  table: Table;
  plan: TrustPlan;
  settings: Settings;
}

export function TrustForm({ table, plan, settings }: Props) {
  const busy = useBusy(CHECK);
  const varied = sweepOf(table, settings);
  const number = (key: Typed, label: string) => (
    <NumberField
      label={label}
      placeholder={key === "budget" ? "None" : "Default"}
      value={plan[key]}
      onChange={(text) => trustForm.change({ [key]: text })}
    />
  );

  return (
    <Form className="trust-form job-start" onSubmit={checkTrust}>
      <button type="submit" className="primary" aria-disabled={busy}>
        Check every edge
      </button>
      {number("budget", "Overall budget (s)")}
      <details>
        <summary>Priors and resampling</summary>
        <div className="stack">
          {varied !== "ess" && (
            <p className="note">
              {varied
                ? "This score has no ESS, so its penalty is varied, from half to twice its own."
                : `${scoreOf(scoreFor(table, settings)).name} has no prior, so none will be varied.`}
            </p>
          )}
          <fieldset className="stack" aria-label="Priors" disabled={!varied}>
            {varied !== "penalty" && (
              <div className="trust-grid">
                {number("from", "Lowest ESS")}
                {number("to", "Highest ESS")}
                {plan.log ? number("points", "Values") : number("step", "Step")}
              </div>
            )}
            <div>
              {varied !== "penalty" && (
                <Tick
                  label="Logarithmic: equal ratios between values"
                  value={plan.log}
                  onChange={(log) => trustForm.change({ log })}
                />
              )}
              <Tick
                label="Repeat on fewer rows, to see what more data does"
                value={plan.subsamples}
                onChange={(subsamples) => trustForm.change({ subsamples })}
              />
              <OrderPicker table={table} />
            </div>
          </fieldset>
          <div className="field-pairs">
            {number("replicates", "Resamples")}
            <Choice<string>
              label="Learn each resample by"
              value={resamplerOf(plan, settings)}
              options={RESAMPLERS.filter(
                ({ allowsHidden }) => allowsHidden || !learnerOf(settings.algorithm).allowsHidden,
              ).map(({ id, name }) => [id, name] as const)}
              onChange={(algorithm) => trustForm.change({ algorithm })}
            />
          </div>
          <p className="note">
            The score, parent limit, time limit and seed are those of the Learn view.
          </p>
          <button
            type="button"
            className="link"
            onClick={() => {
              ownOrder.reset(table.id);
              trustForm.reset();
            }}
          >
            Return to the defaults
          </button>
        </div>
      </details>
    </Form>
  );
}
