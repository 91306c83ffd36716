import { memo } from "react";
import type { ColumnReview, VariableSummary } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { showView } from "../../state/session/view";
import { SaveButton } from "../../ui/buttons";
import { formatValues } from "../../ui/clock";
import { counted } from "../../ui/numbers";
import { StateBars } from "../../ui/StateBars";
import { fileStem, saveCsv } from "../../ui/save";
import { Sparkline } from "./Sparkline";
import { Warnings } from "./Warnings";
import "./data.css";

const MOST_SHOWN = 60;
const MOST_NAMED = 12;

function Values({
  variable,
  column,
  rows,
}: {
  variable: VariableSummary;
  column?: ColumnReview;
  rows: number;
}) {
  const histogram = column?.continuous && column.kind === "number" && column.histogram;
  if (!histogram) return <StateBars {...{ variable, rows }} />;
  const [low, high] = formatValues(
    [histogram.edges[0] ?? 0, histogram.edges.at(-1) ?? 0],
    column.dayStart,
  );
  return (
    <>
      <Sparkline counts={histogram.counts} />
      <p className="spread note">
        <span>{low}</span> <span>{high}</span>
      </p>
    </>
  );
}

/** A table's columns and their states, as the engine will analyse them. */
export const Columns = memo(({ table }: { table: Table }) => {
  const { rows, warnings, columns } = table.report;
  const variables = table.report.variables.filter(({ lag }) => !lag);
  const leftOut = columns
    .filter(({ included, role }) => !included && !role)
    .map(({ name }) => name);
  const save = () =>
    saveCsv(fileStem(table.name, "states"), [
      ["variable", "state", "rows"],
      ...variables.flatMap(({ name, states, counts }) =>
        states.map((state, index) => [name, state, counts[index] ?? 0]),
      ),
    ]);
  return (
    <section className="columns stack" aria-label="Columns">
      <div className="spread">
        <h2>
          {counted(rows, "row")}, {counted(variables.length, "variable")}
        </h2>
        <button type="button" className="link" onClick={() => showView("Data")}>
          Review the columns
        </button>
        <SaveButton format="CSV" label="states" onClick={save} />
      </div>
      {table.credit && <p className="note">{table.credit}</p>}
      {table.truth && (
        <p className="note">
          Drawn from {table.truth.name}. Any run on these rows can be overlaid on that true network.
        </p>
      )}
      {leftOut.length > 0 && (
        <p className="note">
          Left out: {leftOut.slice(0, MOST_NAMED).join(", ")}
          {leftOut.length > MOST_NAMED && ` and ${counted(leftOut.length - MOST_NAMED, "other")}`}.
        </p>
      )}
      <Warnings {...{ warnings, table }} />
      <ul className="column-list">
        {variables.slice(0, MOST_SHOWN).map((variable) => (
          <li key={variable.name}>
            <div className="spread">
              <h3>{variable.name}</h3>
              <span className="note">
                {variable.continuous ? "number" : counted(variable.states.length, "state")}
                {variable.isTrait && ", one a person"}
              </span>
            </div>
            <Values
              {...{ variable, rows }}
              column={columns.find(({ name, included }) => included && name === variable.name)}
            />
          </li>
        ))}
      </ul>
      {variables.length > MOST_SHOWN && (
        <p className="note">
          And {counted(variables.length - MOST_SHOWN, "more variable")}, under Data.
        </p>
      )}
    </section>
  );
});
