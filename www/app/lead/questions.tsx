// Ways into the views that answer a question about one variable.

import type { Table } from "../../state/document/store";
import { selectVariable, showView } from "../../state/session/view";

export async function askWhatPredicts(table: Table, target: string): Promise<void> {
  const { predict, predictForm } = await import("../../features/predict/predicting");
  predictForm.change(table.id, { target });
  selectVariable(null);
  showView("Predict");
  predict();
}

export async function askWhatItChanges(table: Table, cause: string): Promise<void> {
  const { chooseCause } = await import("../../features/effect/estimating");
  chooseCause(table, cause);
  selectVariable(null);
  showView("Effect");
}

export async function askWhetherGroupsDiffer(table: Table, by: string): Promise<void> {
  const { groupsForm } = await import("../../features/groups/comparing");
  groupsForm.change(table.id, { by });
  showView("Groups");
}

/** On a variable's card. */
export function Questions({ table, name }: { table: Table; name: string }) {
  if (!table.report.variables.some((own) => own.name === name && !own.lag)) return null;
  return (
    <div className="next-steps">
      <button type="button" className="link" onClick={() => askWhatPredicts(table, name)}>
        What predicts it?
      </button>
      <button type="button" className="link" onClick={() => askWhatItChanges(table, name)}>
        What does it change?
      </button>
    </div>
  );
}
