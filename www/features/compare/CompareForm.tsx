import { STUDIES } from "../../engine/catalogue";
import { typedNumber } from "../../state/jobs/fields";
import { useStore } from "../../state/session/store";
import { useBusy } from "../../state/session/tasks";
import { Field, Form, NumberField, Tick } from "../../ui/fields";
import { counted, formatCount, formatTick } from "../../ui/numbers";
import { compare } from "./comparing";
import { COMPARISON } from "./comparison";
import type { Plan } from "./plan";
import { compareForm, mostWork, plannedTables } from "./plan";
import { StrategyList } from "./StrategyList";
import { TableList } from "./TableList";

const NEAR_SECONDS = 300;

/** Rounds up, because it states a limit. */
function duration(seconds: number): string {
  const [size, unit] =
    seconds >= 7200 ? [3600, "hours"] : seconds >= 120 ? [60, "minutes"] : [1, "s"];
  return `${formatTick(Math.ceil((10 * seconds) / size) / 10)} ${unit}`;
}

/** The worst case is stated only where it is near. Almost every run ends long before its limit. */
function mostItTakes(plan: Plan, tables: number): string {
  if (tables === 0) return "Tick at least one table.";
  const work = mostWork(plan, tables);
  const budget = typedNumber(plan.budget);
  const worst = work ? work.runs * work.timeLimit : Infinity;
  if (work && worst <= Math.min(budget ?? Infinity, NEAR_SECONDS)) {
    return `At most ${duration(worst)}: up to ${formatCount(work.runs)} runs of ${formatTick(work.timeLimit)} s each.`;
  }
  const end =
    budget !== undefined && budget >= 0
      ? `It stops after ${duration(budget)}, the budget,`
      : "You can stop it at any time,";
  return `Most tables take seconds, and wide ones minutes. ${end} and what is done is kept.`;
}

export function CompareForm({ plan }: { plan: Plan }) {
  const busy = useBusy(COMPARISON);
  const open = useStore(({ tables }) => tables.length);
  const tables = useStore((state) => plannedTables(state).length);
  const entry = (
    label: string,
    key: Exclude<keyof Plan, "strategies" | "curve" | "sizes">,
    placeholder = "Default",
  ) => (
    <NumberField
      label={label}
      placeholder={placeholder}
      value={plan[key]}
      onChange={(text) => compareForm.change({ [key]: text })}
    />
  );

  return (
    <Form className="stack" onSubmit={compare}>
      <div className="job-start">
        <button type="submit" className="primary" aria-disabled={busy || tables === 0}>
          Compare strategies
        </button>
        {entry("Overall budget (s)", "budget", "None")}
      </div>
      <p className="note most-time">{mostItTakes(plan, tables)}</p>
      <div>
        <details>
          <summary>
            Strategies and folds ({plan.strategies.length} × {plan.folds || "default"})
          </summary>
          <div className="stack plan">
            <StrategyList strategies={plan.strategies} />
            <div className="fields">
              {entry("Folds", "folds")}
              {entry("Limit per run (s)", "timeLimit")}
              {entry("Seed", "seed")}
            </div>
            <Tick
              label="Draw a learning curve"
              value={plan.curve}
              onChange={(curve) => compareForm.change({ curve })}
            />
            <Field label="Training sizes, with spaces between">
              {(id) => (
                <input
                  id={id}
                  disabled={!plan.curve}
                  placeholder={`All rows, and up to ${STUDIES.mostSizes - 1} halvings`}
                  value={plan.sizes}
                  onChange={({ target }) => compareForm.change({ sizes: target.value })}
                />
              )}
            </Field>
            <button type="button" className="link" onClick={compareForm.reset}>
              Return to the defaults
            </button>
          </div>
        </details>
        {open > 1 && (
          <details>
            <summary>
              Tables and groups ({tables} of {counted(open, "table")})
            </summary>
            <TableList />
          </details>
        )}
      </div>
    </Form>
  );
}
