import type { ColumnReview } from "../../../engine/index";
import { pooled, sharedRecipe } from "../../../state/document/recipe";
import type { Table } from "../../../state/document/store";
import { changeRecipe } from "../../../state/session/tables";
import { type ColumnChange, withColumns } from "../../../storage/columns";
import { counted } from "../../../ui/numbers";
import { GapMarkers } from "./GapMarkers";
import { KindChoices } from "./KindChoices";
import { StateEditor } from "./StateEditor";

/** Edits the selected columns at once, as if they were one. */
export function SeveralEditor({ table, columns }: { table: Table; columns: ColumnReview[] }) {
  const together = pooled(columns);
  if (!together) return <p className="note">Tick the columns that you want to edit together.</p>;
  const sources = columns.map(({ source }) => source);
  const recipe = sharedRecipe(table.prepare, sources);
  const change = (edit: ColumnChange) =>
    changeRecipe(table, (prepare) => withColumns(prepare, sources, edit));
  return (
    <section className="column-editor several" aria-label="Selected columns">
      <div className="stack">
        <h3>{counted(columns.length, "column")} selected</h3>
        <div className="field-pairs">
          <KindChoices {...{ columns, recipe }} onChange={change} />
        </div>
        <GapMarkers column={together} onChange={(missingMarkers) => change({ missingMarkers })} />
      </div>
      {columns.every(({ kind }) => kind !== "number") && (
        <StateEditor column={together} onChange={change} />
      )}
    </section>
  );
}
