import { useCallback, useState } from "react";
import type { Arc } from "../../../engine/index";
import { namesIn } from "../../../network/own/drawing";
import type { Draft, Edit } from "../../../state/document/models";
import type { Table } from "../../../state/document/store";
import {
  applyEdit,
  arcsAt,
  discardDraft,
  hasArc,
  keepDraft,
  reportAt,
  scoreEdit,
  stepBy,
  turned,
} from "../../../state/session/editing";
import { useStore } from "../../../state/session/store";
import { useComputed } from "../../../state/session/useComputed";
import { selectArc } from "../../../state/session/view";
import { Choice, Field, Form } from "../../../ui/fields";
import { formatChange } from "../../../ui/numbers";
import { once } from "../../../ui/presses";
import { editName } from "./drawing";
import "./edit.css";

interface Props {
  table: Table;
  draft: Draft;
}

/** Shows what an edit would do to the score before it is made. */
function EditButton({
  table,
  draft,
  verb,
  from,
  to,
}: Props & { verb: Edit["verb"]; from: string; to: string }) {
  const { value, refusal } = useComputed(
    useCallback(
      (signal) => scoreEdit(table, draft, { verb, arc: [from, to] }, signal),
      [table, draft, verb, from, to],
    ),
  );
  const edit: Edit = { verb, arc: [from, to] };
  return (
    <button
      type="button"
      className="edit-row"
      title={refusal}
      // By the second click of a double click, this button offers another edit.
      onClick={once(() => applyEdit(table, edit))}
    >
      <span>{editName(edit)}</span>{" "}
      <span>
        {value
          ? formatChange(value.score - reportAt(draft, draft.done).score)
          : refusal && "not possible"}
      </span>
    </button>
  );
}

function HiddenCause({ table, draft, pair }: Props & { pair: Arc }) {
  const [typed, setTyped] = useState("");
  const usual = `Cause of ${pair.toSorted().join(" and ")}`;
  const name = typed.trim() || usual;
  const isTaken = draft.start.variables.includes(name);
  return (
    <details>
      <summary className="note">A common cause that was not measured</summary>
      <Form
        className="stack"
        onSubmit={() => isTaken || applyEdit(table, { verb: "confound", arc: pair, name })}
      >
        <Field label="Its name">
          {(id) => (
            <input
              id={id}
              type="text"
              placeholder={usual}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          )}
        </Field>
        {isTaken && <p className="warning">The table has a variable of that name.</p>}
        <button type="submit" className="edit-row" aria-disabled={isTaken}>
          <span>Make it a cause of {pair.join(" and ")}</span>
        </button>
      </Form>
    </details>
  );
}

function PairEdits({ table, draft }: Props) {
  const [variables, arcs] = [namesIn(reportAt(draft, draft.done)), arcsAt(draft)];
  const picked = useStore(({ arc }) => arc);
  // Picking a variable clears the selected arc, which should not reset these lists.
  const [last, setLast] = useState(picked);
  if (picked && picked !== last) setLast(picked);
  const [from, to] = last?.every((end) => variables.includes(end)) ? last : variables;
  if (from === undefined || to === undefined) return null;

  const pair: Arc = [from, to];
  const present = [pair, turned(pair)].find((arc) => hasArc(arcs, arc));
  const [first, second]: [Edit, Edit] = present
    ? [
        { verb: "reverse", arc: present },
        { verb: "delete", arc: present },
      ]
    : [
        { verb: "add", arc: pair },
        { verb: "add", arc: turned(pair) },
      ];
  const button = ({ verb, arc }: Edit) => (
    <EditButton {...{ table, draft, verb }} from={arc[0]} to={arc[1]} />
  );
  const options = variables.map((name) => [name, name] as const);
  return (
    <section className="stack" aria-label="Change an arc">
      <h2>Change an arc</h2>
      <div className="field-pairs">
        <Choice
          label="From"
          value={from}
          options={options}
          onChange={(name) => selectArc([name, name === to ? from : to])}
        />
        <Choice
          label="To"
          value={to}
          options={options}
          onChange={(name) => selectArc([name === from ? to : from, name])}
        />
      </div>
      {button(first)}
      {button(second)}
      <HiddenCause {...{ table, draft, pair }} />
      <p className="note">
        Each shows its change in score; higher is better. On a picked arc, <kbd>R</kbd> reverses and{" "}
        <kbd>Delete</kbd> deletes. <kbd>Ctrl</kbd>+<kbd>Z</kbd> undoes.
      </p>
    </section>
  );
}

export default function EditPanel({ table, draft }: Props) {
  const { steps, done } = draft;
  const listed = steps.map(({ edit, report }, index) => ({
    number: index + 1,
    name: editName(edit),
    change: report.score - reportAt(draft, index).score,
  }));
  return (
    <div className="panel">
      <PairEdits table={table} draft={draft} />
      <div className="field-pairs">
        <button
          type="button"
          className="primary"
          disabled={done === 0}
          onClick={() => keepDraft(table)}
        >
          Keep as a run
        </button>
        <button type="button" className="discard" onClick={() => discardDraft(table)}>
          {steps.length === 0 ? "Stop editing" : "Discard edits"}
        </button>
      </div>
      {steps.length > 0 && (
        <section aria-label="Edits">
          <h2>Edits</h2>
          <ol className="edits">
            {listed.map(({ number, name, change }) => (
              <li key={number} data-undone={number > done}>
                <button
                  type="button"
                  className="edit-row quiet"
                  title="Go to this step"
                  aria-current={number === done}
                  onClick={() => stepBy(table, number - done)}
                >
                  <span>{name}</span> <span>{formatChange(change)}</span>
                </button>
              </li>
            ))}
          </ol>
        </section>
      )}
    </div>
  );
}
