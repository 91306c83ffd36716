// biome-ignore-all lint/suspicious/noArrayIndexKey: a state keeps its box while it is renamed

import { useState } from "react";
import {
  changed,
  type Variables,
  withArc,
  withName,
  withoutState,
  withoutVariable,
  withState,
} from "../../../state/document/typed";
import { useStore } from "../../../state/session/store";
import { changeVariable } from "../../../state/session/typing";
import { selectVariable } from "../../../state/session/view";
import { IconButton } from "../../../ui/buttons";
import { NameChoice, TextEntry } from "../../../ui/fields";
import { Probabilities } from "./Probabilities";

/** The selected variable's name, states, parents and table. It stays while nothing is selected. */
export function VariableForm({ id, all }: { id: number; all: Variables }) {
  const selected = useStore(({ variable }) => all.findIndex(({ name }) => name === variable));
  const [place, setPlace] = useState(0);
  if (selected >= 0 && selected !== place) setPlace(selected);
  const variable = all[place] ?? all[0];
  if (!variable) return null;
  const { name, states, parents } = variable;
  const names = all.map((one) => one.name);
  const own = all.indexOf(variable);
  const change = (how: (now: Variables, name: string) => Variables) => changeVariable(id, own, how);
  const strangers = names.filter((other) => other !== name && !parents.includes(other));
  return (
    <div className="panel">
      <div className="field-pairs">
        <NameChoice label="Variable" names={names} value={name} onChange={selectVariable} />
        <TextEntry
          key={place}
          label="Name"
          value={name}
          onChange={(text) =>
            changeVariable(id, own, (now, name) => withName(now, name, text.trim()))
          }
        />
      </div>
      <section className="stack" aria-label="States">
        <div className="spread">
          <h3>States</h3>
          <button type="button" className="link" onClick={() => change(withState)}>
            Add a state
          </button>
        </div>
        <div className="field-pairs">
          {states.map((state, index) => (
            <div key={`${place} ${index}`} className="typed-state">
              <TextEntry
                bare
                label={`State ${index + 1}`}
                value={state}
                onChange={(text) =>
                  change((now, name) =>
                    changed(now, name, (own) => ({ states: own.states.with(index, text.trim()) })),
                  )
                }
              />
              {states.length > 2 && (
                <IconButton
                  icon="close"
                  label={`Remove the state ${state}`}
                  onClick={() => change((now, name) => withoutState(now, name, index))}
                />
              )}
            </div>
          ))}
        </div>
      </section>
      {all.length > 1 && (
        <section className="stack" aria-label="Parents">
          <NameChoice
            label="Add a parent"
            names={strangers}
            value=""
            onChange={(parent) => change((now, name) => withArc(now, [parent, name], true))}
          />
          <ul className="chips">
            {parents.map((parent) => (
              <li key={parent} className="chip">
                {parent} → {name}
                <IconButton
                  icon="close"
                  label={`Remove the arc from ${parent}`}
                  onClick={() => change((now, name) => withArc(now, [parent, name], false))}
                />
              </li>
            ))}
          </ul>
        </section>
      )}
      <Probabilities key={place} {...{ id, all, variable }} />
      {all.length > 1 && (
        <button type="button" onClick={() => change(withoutVariable)}>
          Remove this variable
        </button>
      )}
    </div>
  );
}
