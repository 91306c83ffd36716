import { useId } from "react";
import type { Numbers } from "../../engine/index";
import type { Table } from "../../state/document/store";
import { changeRecipe } from "../../state/session/tables";
import { BinControls } from "./BinControls";

const CHOICES = [
  ["auto", "Automatic", "Keeps them, unless the table has only a few counts or scales."],
  [
    "keep",
    "Keep them as numbers",
    "Loses no detail. Follows skew and curves, and sets slips aside.",
  ],
  ["rank", "Use their ranks", "Keeps only the order of the values."],
  [
    "bin",
    "Cut them into bins",
    "Makes categories of them, as tables of probabilities need. It is coarse, so it needs more rows.",
  ],
] as const;

/** What becomes of a table's numbers and ordered scales. */
export function NumberChoices({ table }: { table: Table }) {
  const { bins, numbers: chosen = bins ? "bin" : "auto" } = table.prepare;
  const areBinned = (table.resolved?.numbers ?? chosen) === "bin";
  // Bins for the whole table would ask for bins, whatever the engine would choose.
  const choose = (numbers: Numbers) =>
    changeRecipe(table, (prepare) => ({
      ...prepare,
      ...(numbers === "auto" ? { numbers: undefined, bins: undefined } : { numbers }),
    }));
  const id = useId();
  return (
    <>
      <div className="stack" role="radiogroup" aria-label="Numbers">
        {CHOICES.map(([numbers, name, about]) => (
          <div key={numbers}>
            <label className="tick">
              <input
                type="radio"
                name={id}
                aria-describedby={id + numbers}
                checked={chosen === numbers}
                onChange={() => choose(numbers)}
              />
              {name}
              {numbers === "auto" && chosen === "auto" && (areBinned ? ": in bins" : ": kept")}
            </label>
            <p id={id + numbers} className="note gap-cost">
              {about}
            </p>
          </div>
        ))}
      </div>
      {areBinned && (
        <>
          <BinControls
            bins={bins}
            onChange={(own) => changeRecipe(table, (prepare) => ({ ...prepare, bins: own }))}
          />
          <p className="note">For every column of numbers that has no bins of its own.</p>
        </>
      )}
    </>
  );
}
