import { useCallback, useState } from "react";
import type { ColumnReview, Condition } from "../../engine/index";
import { withoutLags } from "../../state/document/recipe";
import type { Table } from "../../state/document/store";
import { engine } from "../../state/jobs/engine";
import { typedNumber } from "../../state/jobs/fields";
import { setCondition } from "../../state/session/conditions";
import { useComputed } from "../../state/session/useComputed";
import { GAP_STATE } from "../../storage/columns";
import { IconButton } from "../../ui/buttons";
import { Dialog } from "../../ui/Dialog";
import { Form, NameChoice, NumberField, Tick } from "../../ui/fields";
import { counted, formatSignificant } from "../../ui/numbers";
import { describeCondition } from "../../ui/RowsInUse";

function ConditionForm({
  review,
  onDone,
}: {
  review: ColumnReview;
  onDone: (condition: Condition) => void;
}) {
  const { source: column, kind, states, gaps, histogram } = review;
  const [ticked, setTicked] = useState<string[]>([]);
  const [ends, setEnds] = useState({ min: "", max: "" });
  const [min, max] = [typedNumber(ends.min), typedNumber(ends.max)];
  const isRange = kind === "number";
  const ready = isRange ? (min ?? max) !== undefined : ticked.length > 0;
  const end = (label: string, key: keyof typeof ends, edge?: number) => (
    <NumberField
      label={label}
      placeholder={edge === undefined ? undefined : formatSignificant(edge)}
      value={ends[key]}
      onChange={(text) => setEnds({ ...ends, [key]: text })}
    />
  );
  return (
    <Form
      className="stack"
      onSubmit={() => ready && onDone(isRange ? { column, min, max } : { column, in: ticked })}
    >
      {isRange ? (
        <div className="field-pairs">
          {end("At least", "min", histogram?.edges[0])}
          {end("At most", "max", histogram?.edges.at(-1))}
        </div>
      ) : (
        <div className="condition-states">
          {[...states, ...(gaps > 0 ? [{ name: GAP_STATE, rows: gaps }] : [])].map(
            ({ name, rows }) => (
              <Tick
                key={name}
                label={`${name} (${counted(rows, "row")})`}
                value={ticked.includes(name)}
                onChange={(on) =>
                  setTicked(on ? [...ticked, name] : ticked.filter((other) => other !== name))
                }
              />
            ),
          )}
        </div>
      )}
      <p className="note">
        The values that you choose are saved with the project, even where its rows are not.
      </p>
      <button type="submit" className="primary" aria-disabled={!ready}>
        Use these rows
      </button>
    </Form>
  );
}

function ConditionDialog({ table, onClose }: { table: Table; onClose: () => void }) {
  const { prepare, file, report } = table;
  const [column, setColumn] = useState("");
  // The choices come from every row, and not only from those that are in use now.
  const { value: whole, refusal } = useComputed(
    useCallback(
      async (signal) => {
        const job = { task: "inspect", prepare: { ...prepare, where: undefined } } as const;
        return (await engine()).run(job, file, { signal });
      },
      [prepare, file],
    ),
  );
  const review = whole?.columns.find(({ source }) => source === column);
  return (
    <Dialog title="Choose rows" onClose={onClose}>
      <NameChoice
        label="By the column"
        names={withoutLags(report.columns).map(({ source }) => source)}
        value={column}
        onChange={setColumn}
      />
      {refusal && (
        <p className="warning" role="alert">
          {refusal}
        </p>
      )}
      {review && (
        <ConditionForm
          key={column}
          review={review}
          onDone={(condition) => {
            onClose();
            setCondition(table, column, condition);
          }}
        />
      )}
    </Dialog>
  );
}

/** The conditions that a row must meet to be used. */
export function Conditions({ table }: { table: Table }) {
  const [choosing, setChoosing] = useState(false);
  const { where = [] } = table.prepare;
  return (
    <section className="stack" aria-label="Rows">
      <div className="spread">
        <h2>{where.length > 0 ? counted(table.report.sourceRows, "chosen row") : "All rows"}</h2>
        <button type="button" className="link" onClick={() => setChoosing(true)}>
          Choose rows
        </button>
      </div>
      {where.length > 0 && (
        <ul className="chips">
          {where.map((condition) => (
            <li key={describeCondition(condition)} className="chip">
              {describeCondition(condition)}
              <IconButton
                icon="close"
                label={`Drop the condition on ${condition.column}`}
                onClick={() => setCondition(table, condition.column)}
              />
            </li>
          ))}
        </ul>
      )}
      {choosing && <ConditionDialog table={table} onClose={() => setChoosing(false)} />}
    </section>
  );
}
