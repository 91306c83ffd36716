// biome-ignore-all lint/suspicious/noArrayIndexKey: a row is nothing but its place in the table

import {
  changed,
  configurations,
  normalised,
  statesOf,
  sumOf,
  type Variable,
  type Variables,
  withProbability,
} from "../../../state/document/typed";
import { changeVariable } from "../../../state/session/typing";
import { TextEntry } from "../../../ui/fields";
import { formatSignificant } from "../../../ui/numbers";
import "../../../network/tables.css";

interface Props {
  id: number;
  all: Variables;
  variable: Variable;
}

/** A variable's table, with a box for each probability and the sum of each row. */
export function Probabilities({ id, all, variable }: Props) {
  const { name, states, parents, rows } = variable;
  const choices = parents.map((parent) => statesOf(all, parent));
  const givens = configurations(choices.map(({ length }) => length)).map((places) =>
    places.map((state, parent) => choices[parent]?.[state]),
  );
  const sums = rows.map((row) => formatSignificant(sumOf(row), 6));
  const changeRows = (change: (row: string[], index: number) => string[]) =>
    changeVariable(id, all.indexOf(variable), (now, name) =>
      changed(now, name, (own) => ({ rows: own.rows.map(change) })),
    );
  const labelOf = (state: string, row: number) => {
    const given = parents.map((parent, place) => `${parent} = ${givens[row]?.[place]}`).join(", ");
    return `P(${name} = ${state}${given && ` | ${given}`})`;
  };
  return (
    <section className="stack" aria-label="Probabilities">
      <div className="spread">
        <h3>Probabilities</h3>
        <button
          type="button"
          className="link"
          title="Scale each row so that it sums to 1"
          onClick={() => changeRows(normalised)}
        >
          Normalise
        </button>
      </div>
      <div className="table-scroll typed-table">
        <table>
          <thead>
            <tr>
              {[...parents, ...states].map((heading, column) => (
                <th
                  key={column}
                  scope="col"
                  className={column < parents.length ? "note" : undefined}
                >
                  {heading}
                </th>
              ))}
              <th scope="col" className="note number">
                Sum
              </th>
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index} data-wrong={sums[index] !== "1"}>
                {givens[index]?.map((state, parent) => (
                  <th key={parent} scope="row">
                    {state}
                  </th>
                ))}
                {states.map((state, place) => (
                  <td key={state}>
                    <TextEntry
                      bare
                      numeric
                      label={labelOf(state, index)}
                      value={row[place] ?? ""}
                      onChange={(text) =>
                        changeRows((own, at) =>
                          at === index ? withProbability(own, place, text) : own,
                        )
                      }
                    />
                  </td>
                ))}
                <td className="number">{sums[index]}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
