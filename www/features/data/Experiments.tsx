import { useState } from "react";
import type { Interventions } from "../../engine/index";
import { withoutLags } from "../../state/document/recipe";
import type { Table } from "../../state/document/store";
import { changeRecipe } from "../../state/session/tables";
import { IconButton } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { Choice, Form, NameChoice } from "../../ui/fields";
import { listed } from "../../ui/wording";

/** In the place of a column of conditions: each has an indicator column. */
const INDICATORS = null;

function withTarget(
  known: Interventions | undefined,
  column: string | undefined,
  key: string,
  variable: string,
): Interventions {
  const targets = new Map(Object.entries(known?.column === column ? (known?.targets ?? {}) : {}));
  targets.set(key, [...new Set([...(targets.get(key) ?? []), variable])]);
  return { column, targets: Object.fromEntries(targets) };
}

function without(known: Interventions | undefined, key: string): Interventions | undefined {
  const kept = Object.entries(known?.targets ?? {}).filter(([other]) => other !== key);
  return kept.length > 0 ? { ...known, targets: Object.fromEntries(kept) } : undefined;
}

function ExperimentForm({ table, onDone }: { table: Table; onDone: () => void }) {
  const known = table.prepare.interventions;
  const columns = withoutLags(table.report.columns);
  const categories = columns.filter(({ kind, states }) => kind !== "number" && states.length > 0);
  const [column, setColumn] = useState(known ? (known.column ?? INDICATORS) : "");
  const [{ key, variable }, setTarget] = useState({ key: "", variable: "" });
  const keys =
    column === INDICATORS
      ? categories.filter(({ states }) => states.length <= 2).map(({ source }) => source)
      : (categories.find(({ source }) => source === column)?.states.map(({ name }) => name) ?? []);
  const variables = columns.filter(
    ({ included, source }) => included && ![column, key].includes(source),
  );
  const ready = keys.includes(key) && variables.some(({ source }) => source === variable);
  function submit(): void {
    changeRecipe(table, (prepare) => ({
      ...prepare,
      interventions: withTarget(prepare.interventions, column ?? undefined, key, variable),
    }));
    onDone();
  }
  return (
    <Form className="stack" onSubmit={() => ready && submit()}>
      {!known && (
        <Choice<string | typeof INDICATORS>
          label="Column of conditions"
          value={column}
          options={[
            ["", "Choose…"],
            ...categories.map(({ source }) => [source, source] as const),
            [INDICATORS, "Each has a yes/no column of its own"],
          ]}
          onChange={setColumn}
        />
      )}
      <div className="field-pairs">
        <NameChoice
          label="In the condition"
          names={keys}
          value={key}
          onChange={(chosen) => setTarget({ key: chosen, variable })}
        />
        <NameChoice
          label="This was set from outside"
          names={variables.map(({ source }) => source)}
          value={variable}
          onChange={(chosen) => setTarget({ key, variable: chosen })}
        />
      </div>
      <p className="note">
        A variable is scored only on the rows in which it was left alone, which tells more of the
        arrows. The condition's name is saved with the project, even where its rows are not.
      </p>
      <button type="submit" className="primary" aria-disabled={!ready}>
        Add it
      </button>
    </Form>
  );
}

/** Which variables were set from outside in which rows. */
export function Experiments({ table }: { table: Table }) {
  const [adding, setAdding] = useState(false);
  const targets = Object.entries(table.prepare.interventions?.targets ?? {});
  const remove = (key: string) =>
    changeRecipe(table, (prepare) => ({
      ...prepare,
      interventions: without(prepare.interventions, key),
    }));
  return (
    <>
      {targets.map(([key, variables]) => (
        <div key={key} className="spread">
          <span>
            {key} sets {listed(variables)}
          </span>
          <IconButton
            icon="close"
            label={`Remove the experiment ${key}`}
            onClick={() => remove(key)}
          />
        </div>
      ))}
      <button type="button" onClick={() => setAdding(true)}>
        Add an experiment
      </button>
      {adding && (
        <Dialog title="Add an experiment" onClose={() => setAdding(false)}>
          <ExperimentForm table={table} onDone={() => setAdding(false)} />
        </Dialog>
      )}
    </>
  );
}
