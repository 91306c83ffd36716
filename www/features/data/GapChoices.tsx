import { useId } from "react";
import type { Missing } from "../../engine/index";
import { keepsNumbers } from "../../state/document/recipe";
import type { Table } from "../../state/document/store";
import { changeRecipe } from "../../state/session/tables";
import { counted, formatCount } from "../../ui/numbers";
import { listed } from "../../ui/wording";

const LOSSES_NAMED = 6;
const COLUMNS_NAMED = 3;

const CHOICES = [
  ["em", "Estimate them with the network"],
  ["category", "Keep gaps as a state"],
  ["drop", "Drop incomplete rows"],
  ["impute", "Fill with a typical value"],
] as const;

/** The ways with gaps, each with what it would cost. */
export function GapChoices({ table }: { table: Table }) {
  const { gaps, sourceRows, variables } = table.report;
  const [id, chosen = "auto"] = [useId(), table.prepare.missing];
  const choose = (missing?: Missing) => changeRecipe(table, (prepare) => ({ ...prepare, missing }));
  if (gaps.cells === 0) return <p className="note">The columns in use have no gaps.</p>;
  return (
    <div className="stack" role="radiogroup" aria-label="Gaps">
      <p className="note">
        {counted(gaps.cells, "gap")}, in {counted(gaps.incompleteRows, "row")}.
      </p>
      <div>
        <label className="tick">
          <input
            type="radio"
            name={id}
            aria-describedby={`${id}auto`}
            checked={chosen === "auto"}
            onChange={() => choose()}
          />
          Automatic{chosen === "auto" && (gaps.missing === "em" ? ": estimated" : ": a state")}
        </label>
        <p id={`${id}auto`} className="note gap-cost">
          Estimates them, unless the table is so large that it would take long.
        </p>
      </div>
      {CHOICES.map(([missing, name]) => {
        const { rows, statesLost, filled, costliest } =
          gaps.choices[missing === "em" ? "category" : missing];
        const lost = statesLost.slice(0, LOSSES_NAMED).map((at) => `${at.column} = ${at.state}`);
        const unnamed = statesLost.length - lost.length;
        return (
          <div key={missing}>
            <label className="tick">
              <input
                type="radio"
                name={id}
                aria-describedby={id + missing}
                checked={chosen === missing}
                onChange={() => choose(missing)}
              />
              {name}
            </label>
            <p id={id + missing} className="note gap-cost">
              Keeps {rows === sourceRows ? "all" : `${formatCount(rows)} of`}{" "}
              {counted(sourceRows, "row")}.{filled > 0 && ` Makes up ${counted(filled, "value")}.`}
              {missing === "em" && " Assumes that they are missing at random, and gives no proof."}
              {missing === "category" &&
                keepsNumbers(variables) &&
                " A kept number has no states, so its gaps are still estimated."}
              {costliest &&
                ` The most gaps are in ${listed(costliest.slice(0, COLUMNS_NAMED).map(({ column, rows: gone }) => `${column} (${formatCount(gone)})`))}.`}
              {lost.length > 0 && (
                <strong>
                  {` Loses ${counted(statesLost.length, "state")}: ${lost.join("; ")}`}
                  {unnamed > 0 && ` and ${formatCount(unnamed)} more`}.
                </strong>
              )}
            </p>
          </div>
        );
      })}
    </div>
  );
}
