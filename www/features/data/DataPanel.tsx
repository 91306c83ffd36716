import type { Table } from "../../state/document/store";
import { readingOfSheet } from "../../state/session/rereading";
import { changeReading } from "../../state/session/tables";
import { Conditions } from "./Conditions";
import { GapChoices } from "./GapChoices";
import { NumberChoices } from "./NumberChoices";
import { ReadingControls } from "./ReadingControls";
import { RowChoices } from "./RowChoices";
import "./review/review.css";

/** The choices that apply to a whole table. */
export default function DataPanel({ table }: { table: Table }) {
  const { read = {} } = table.prepare;
  return (
    <div className="panel">
      <section className="stack" aria-label="How it was read">
        <div className="spread">
          <h2>How it was read</h2>
          {Object.values(read).some((choice) => choice !== undefined) && (
            <button type="button" className="link" onClick={() => changeReading(table, () => ({}))}>
              Detect again
            </button>
          )}
        </div>
        <ReadingControls
          read={read}
          found={table.report.reading}
          onChange={(change) => changeReading(table, change)}
          ofSheet={(sheet) => readingOfSheet(table, sheet)}
        />
        {table.report.reading.format === "workbook" && (
          <p className="note">Hidden and filtered rows are read like the others.</p>
        )}
      </section>
      <Conditions table={table} />
      <section className="stack">
        <h2>Gaps</h2>
        <GapChoices table={table} />
      </section>
      {table.report.columns.some(({ kind }) => kind !== "category") && (
        <section className="stack">
          <h2>Numbers</h2>
          <NumberChoices table={table} />
        </section>
      )}
      <RowChoices table={table} />
    </div>
  );
}
