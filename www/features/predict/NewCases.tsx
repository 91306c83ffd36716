import { useState } from "react";
import type { Table } from "../../state/document/store";
import { FileButton } from "../../ui/FileButton";
import { counted } from "../../ui/numbers";
import { Question } from "../../ui/Question";
import { fileStem, saveText } from "../../ui/save";
import { type Predicted, predictCases } from "./predicting";
import type { Prediction } from "./prediction";

export function NewCases({ made, table }: { made: Prediction; table: Table }) {
  const [found, setFound] = useState<Predicted>();
  return (
    <Question text="What does it predict for new cases?">
      <p className="note">
        Open a table with the same column names. Columns may be left out and cells blank. The cases
        are not kept in the project.
      </p>
      <div className="chips">
        <FileButton
          label="Open new cases"
          onFile={(file) => predictCases(file, made, table, setFound)}
        />
        {found && (
          <button
            type="button"
            onClick={() =>
              saveText(`${fileStem(found.name, "predicted")}.csv`, `\ufeff${found.text}`)
            }
          >
            Save with predictions
          </button>
        )}
      </div>
      <div className="stack" role="status">
        {found && (
          <p>
            Predicted {made.job.target} for {counted(found.rows, "case")} in {found.name}.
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
