import type { InspectReport } from "../../engine/index";
import { sameVariables } from "../../state/document/recipe";
import { sameData } from "../../state/document/sameData";
import type { Table } from "../../state/document/store";
import { changeTable } from "../../state/session/history";
import { showView } from "../../state/session/view";
import { counted } from "../../ui/numbers";
import { whereClause } from "../../ui/RowsInUse";
import { listed } from "../../ui/wording";

const MOST_NAMED = 4;

const sizeOf = ({ rows, variables }: InspectReport) =>
  `${counted(rows, "row")} of ${counted(variables.length, "variable")}`;

function difference(then: InspectReport, now: InspectReport): string {
  if (sizeOf(then) !== sizeOf(now)) return `it now has ${sizeOf(now)}`;
  const differing = then.variables
    .filter((variable, place) => !sameVariables([variable], now.variables.slice(place, place + 1)))
    .map(({ name }) => name);
  const named =
    differing.length > MOST_NAMED ? counted(differing.length, "variable") : listed(differing);
  return `the states of ${named} now differ`;
}

/** Stays until a table that has reopened with other rows or states is mended, or taken as it is. */
export function Mismatch({ table }: { table: Table }) {
  if (!table.unmatched) return null;
  const { report, prepare } = table.unmatched;
  // The engine may have refused the conditions, and they are then in no view.
  const where = !sameData(prepare.where, table.prepare.where) && whereClause(prepare);
  const takeAsItIs = () => changeTable(table, { unmatched: undefined }, "the rows and states");
  return (
    <section className="project-bar" aria-label="Table differs" data-trouble>
      <p role="alert">
        <strong>{table.name} cannot be read as it was saved.</strong> It had {sizeOf(report)}
        {where && `, ${where}`}; {difference(report, table.report)}. Your results are unchanged.
      </p>
      <button type="button" onClick={() => showView("Data")}>
        Mend it under Data
      </button>
      <button type="button" onClick={takeAsItIs}>
        Use it as it is now
      </button>
    </section>
  );
}
