import { useState } from "react";
import type { Table } from "../../state/document/store";
import { FileButton } from "../../ui/FileButton";
import { Choice } from "../../ui/fields";
import { counted } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem, saveText } from "../../ui/save";
import { type Cases, predictCases } from "./predicting";
import type { Prediction } from "./prediction";

export function NewCases({ made, table }: { made: Prediction; table: Table }) {
  const [cases, setCases] = useState<Cases>();
  const [name, found] = [cases?.file.name ?? "", cases?.predicted];
  return (
    <Question text="What does it predict for new cases?">
      <p className="note">
        Open a table with the same column names. Columns may be left out and cells blank. The cases
        are not kept in the project.
        {made.report.forecast &&
          " Each row is taken for the latest step, and the one after it is forecast."}
      </p>
      <div className="chips">
        <FileButton
          label="Open new cases"
          onFile={(file) => predictCases({ file, sheets: [] }, made, table, setCases)}
        />
        {found && (
          <button
            type="button"
            onClick={() => saveText(`${fileStem(name, "predicted")}.csv`, `\ufeff${found.text}`)}
          >
            Save with predictions
          </button>
        )}
      </div>
      {cases && cases.sheets.length > 0 && (
        <Choice
          label="Sheet of the new cases"
          value={cases.sheet ?? ""}
          options={[
            ["", "Choose a sheet"],
            ...cases.sheets.map((sheet) => [sheet, sheet] as const),
          ]}
          onChange={(sheet) =>
            predictCases({ ...cases, sheet: sheet || undefined }, made, table, setCases)
          }
        />
      )}
      <div className="stack" role="status">
        {cases && !found && <p>{name} has several sheets. Choose the one with the new cases.</p>}
        {found && (
          <p>
            Predicted {made.job.target} for {counted(found.rows, "case")} in {name}
            {cases?.sheet && `, sheet ${cases.sheet}`}.
          </p>
        )}
        {found?.notes.map((note) => (
          <p key={note} className="warning">
            {note}
          </p>
        ))}
      </div>
    </Question>
  );
}
