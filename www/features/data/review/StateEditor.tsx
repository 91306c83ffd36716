import { useState } from "react";
import type { ColumnReview } from "../../../engine/index";
import { mergingStates, splittingState } from "../../../state/document/recipe";
import type { ColumnChange } from "../../../storage/columns";
import { IconButton } from "../../../ui/buttons";
import { Form } from "../../../ui/fields";
import { counted, formatCount } from "../../../ui/numbers";
import { cellText } from "./words";

interface Props {
  column: ColumnReview;
  onChange: (change: ColumnChange) => void;
}

/** A category's states, to reorder, rename and merge. */
export function StateEditor({ column: { states, distinct, flag }, onChange }: Props) {
  const [ticked, setTicked] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const chosen = states.filter(({ name }) => ticked.includes(name));
  const suggested = chosen.map(({ name }) => name).join(" or ");
  const commonest = Math.max(1, ...states.map(({ rows }) => rows));

  function move(name: string, to: number): void {
    const others = states.map((state) => state.name).filter((other) => other !== name);
    if (to >= 0 && to < states.length) onChange({ order: others.toSpliced(to, 0, name) });
  }

  if (states.length === 0) return <p className="note">There are no states to show.</p>;
  return (
    <Form
      className="stack"
      onSubmit={() => {
        onChange((own) => mergingStates(own, chosen, typed.trim() || suggested));
        setTicked([]);
        setTyped("");
      }}
    >
      <ol className="state-editor" aria-label="States">
        {states.map((state, index) => {
          const { name, rows, spellings, mergedFrom } = state;
          const on = ticked.includes(name);
          return (
            <li key={name}>
              <label className="tick">
                <input
                  type="checkbox"
                  checked={on}
                  onChange={() =>
                    setTicked(on ? ticked.filter((n) => n !== name) : [...ticked, name])
                  }
                />
                {name === "" ? <i>blank</i> : name}
              </label>
              <span className="state-bar">
                <span style={{ width: `${(100 * rows) / commonest}%` }} />
              </span>
              <span className="state-count">{formatCount(rows)}</span>
              <IconButton
                icon="up"
                label={`Move ${name} up`}
                onClick={() => move(name, index - 1)}
              />
              <IconButton
                icon="down"
                label={`Move ${name} down`}
                onClick={() => move(name, index + 1)}
              />
              {mergedFrom.length > 0 ? (
                <p className="note">
                  From {mergedFrom.map(cellText).join(", ")}.{" "}
                  <button
                    type="button"
                    className="link"
                    aria-label={`Undo ${name}`}
                    onClick={() => onChange((own) => splittingState(own, state))}
                  >
                    Undo
                  </button>
                </p>
              ) : (
                spellings.length > 1 && (
                  <p className="note">Written {spellings.map(cellText).join(", ")}.</p>
                )
              )}
            </li>
          );
        })}
      </ol>
      {flag && distinct > states.length && (
        <p className="note">Of {counted(distinct, "value")} in all.</p>
      )}
      {chosen.length === 0 ? (
        <p className="note">Tick states to merge them, or one to rename it.</p>
      ) : (
        <div className="spread">
          <input
            aria-label="New state"
            autoComplete="off"
            placeholder={suggested}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <button type="submit">{chosen.length > 1 ? "Merge" : "Rename"}</button>
        </div>
      )}
    </Form>
  );
}
