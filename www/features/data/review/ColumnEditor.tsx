import type { ColumnReview } from "../../../engine/index";
import { keepingColumns } from "../../../state/document/recipe";
import type { Table } from "../../../state/document/store";
import { changeRecipe } from "../../../state/session/tables";
import { type ColumnChange, columnRecipe, withColumns } from "../../../storage/columns";
import { SaveButton } from "../../../ui/buttons";
import { TextEntry, Tick } from "../../../ui/fields";
import { StateBars } from "../../../ui/StateBars";
import { fileStem, saveSvg } from "../../../ui/save";
import { BinControls } from "../BinControls";
import { cutsText, typedCuts } from "../cuts";
import { Warnings } from "../Warnings";
import { GapMarkers } from "./GapMarkers";
import { Histogram } from "./Histogram";
import { KindChoices } from "./KindChoices";
import { StateEditor } from "./StateEditor";
import { FRESH_STATES, hasMergedSpellings } from "./words";

function reveal(editor: HTMLElement | null): void {
  editor?.closest("li")?.scrollIntoView({ block: "nearest" });
}

export function ColumnEditor({ table, column }: { table: Table; column: ColumnReview }) {
  const { source, name, kind, states, bins, histogram, continuous, dayStart } = column;
  const recipe = columnRecipe(table.prepare, source);
  const change = (edit: ColumnChange) =>
    changeRecipe(table, (prepare) => withColumns(prepare, [source], edit));
  // Read in its turn, so that a typo is refused like any other change.
  const typeCuts = (text: string) =>
    changeRecipe(table, (prepare) => {
      const cuts = typedCuts(text, column, table.report.reading.decimal);
      return withColumns(prepare, [source], { bins: { method: "cuts", cuts } });
    });
  const notes = table.report.warnings.filter((note) => note.column === source);
  const spellingsDiffer = recipe.mergeSpellings === false || hasMergedSpellings(states);
  const chart = histogram && {
    name,
    histogram,
    dayStart,
    cuts: continuous ? [] : (bins?.cuts ?? []),
  };
  const counts = states.map(({ rows }) => rows);

  return (
    <section ref={reveal} className="column-editor" aria-label={`Column ${source}`}>
      <div className="stack">
        <Warnings warnings={notes} table={table} />
        <div className="field-pairs">
          <TextEntry
            label="Name"
            value={name}
            placeholder={source}
            onChange={(text) => change({ name: text.trim() || undefined })}
          />
          <KindChoices columns={[column]} recipe={recipe} onChange={change} />
        </div>
        {name !== source && <p className="note">In the file: {source}</p>}
        {kind === "number" &&
          (continuous ||
            (recipe.bins && table.prepare.numbers !== "bin" && !table.prepare.bins)) && (
            <Tick
              label="Cut this column into bins"
              value={!continuous}
              onChange={(cut) => change({ kind, bins: cut ? {} : undefined })}
            />
          )}
        {kind === "number" && bins && !continuous && (
          <BinControls
            bins={{ method: bins.method, count: recipe.bins?.count ?? bins.count }}
            cuts={{ values: bins.cuts, text: cutsText(bins.cuts, column), onType: typeCuts }}
            onChange={(chosen) => change({ bins: chosen })}
          />
        )}
        <GapMarkers column={column} onChange={(missingMarkers) => change({ missingMarkers })} />
        {kind !== "number" && spellingsDiffer && (
          <Tick
            label="Merge spellings of the same word"
            value={recipe.mergeSpellings !== false}
            onChange={(mergeSpellings) => change({ mergeSpellings, ...FRESH_STATES })}
          />
        )}
        {column.included && (
          <Tick
            label="Nothing in the table causes it"
            value={recipe.noParents === true}
            onChange={(ticked) => change({ noParents: ticked || undefined })}
          />
        )}
        {Object.keys(recipe).length > 0 && (
          <button
            type="button"
            className="link"
            onClick={() =>
              changeRecipe(table, (prepare) => keepingColumns(prepare, (other) => other !== source))
            }
          >
            Undo all changes to this column
          </button>
        )}
      </div>
      {kind === "number" && chart ? (
        <div className="stack">
          <div className="spread">
            <p className="note">
              {continuous
                ? "It is kept as a number."
                : column.included
                  ? "Drag a cut to move it. A value equal to a cut goes below it."
                  : "Use this column to see its bins."}
            </p>
            <SaveButton
              format="SVG"
              label="histogram"
              onClick={() => saveSvg(fileStem(table.name, name), <Histogram {...chart} />)}
            />
          </div>
          <Histogram {...chart} onChange={(cuts) => change({ bins: { method: "cuts", cuts } })} />
          {!continuous && (
            <StateBars
              variable={{ name, states: states.map((state) => state.name), counts }}
              rows={table.report.sourceRows}
            />
          )}
        </div>
      ) : (
        <StateEditor column={column} onChange={change} />
      )}
    </section>
  );
}
