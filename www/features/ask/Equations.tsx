import type { Equation } from "../../engine/index";
import { SaveButton } from "../../ui/buttons";
import { formatSignificant } from "../../ui/numbers";
import { saveCsv } from "../../ui/save";

/** A row for each term, and a column for each equation. */
function coefficients(equations: Equation[]): [term: string, ...values: number[]][] {
  const terms = equations[0]?.terms ?? [];
  const deviations = equations.flatMap(({ deviation }) => deviation ?? []);
  const rows: [string, ...number[]][] = [
    ["Intercept", ...equations.map(({ intercept }) => intercept)],
    ...terms.map(({ parent, state }, index): [string, ...number[]] => [
      state === null ? `For each unit of ${parent}` : `If ${parent} = ${state}`,
      ...equations.map((equation) => equation.terms[index]?.slope ?? 0),
    ]),
  ];
  return deviations.length > 0
    ? [...rows, ["Standard deviation of the rest", ...deviations]]
    : rows;
}

/** A variable's regression on its parents: one equation for a number, or one for each further state. */
export function Equations({ equations, stem }: { equations: Equation[]; stem: string }) {
  const [first] = equations;
  if (!first) return null;
  const headers = equations.map(({ variable, state }) =>
    state === null ? `Mean of ${variable}` : `Log odds of ${state}`,
  );
  const rows = coefficients(equations);
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div className="table-scroll probabilities" tabIndex={0}>
        <table aria-label={`Equation of ${first.variable}`}>
          <thead>
            <tr>
              <th scope="col">Term</th>
              {headers.map((header) => (
                <th key={header} scope="col" className="number">
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(([term, ...values]) => (
              <tr key={term}>
                <th scope="row">{term}</th>
                {headers.map((header, index) => (
                  <td key={header} className="number">
                    {formatSignificant(values[index] ?? 0)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="spread">
        <p className="note">
          {first.state === null ? "A regression." : "A logistic regression."} A category's states
          are set against its first.
          {first.tangent &&
            " The fit bends, so these figures hold only near the middle of the rows. Select an edge to see its curve."}
          {first.ranked && " Numbers are in normal scores of their ranks."}
        </p>
        <SaveButton
          format="CSV"
          label="equation"
          onClick={() => saveCsv(stem, [["term", ...headers], ...rows])}
        />
      </div>
    </>
  );
}
