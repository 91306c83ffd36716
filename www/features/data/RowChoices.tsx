import type { ColumnReview, Level, Prepare } from "../../engine/index";
import { withoutLags } from "../../state/document/recipe";
import type { Table } from "../../state/document/store";
import { changeRecipe } from "../../state/session/tables";
import { Choice } from "../../ui/fields";
import { Experiments } from "./Experiments";

const LEVELS: [Level, string][] = [
  ["within", "Within each group"],
  ["between", "Between the groups"],
  ["pooled", "From all rows pooled"],
];
const MOST_LAGS_OFFERED = 6;

const listOf = (columns: ColumnReview[]): [string | false, string][] => [
  [false, "None"],
  ...columns.map(({ source }): [string, string] => [source, source]),
];

/** The columns that say how many rows a line is, whose it is, when it was taken, and what was set in it. */
export function RowChoices({ table }: { table: Table }) {
  const { design } = table.report;
  const columns = withoutLags(table.report.columns);
  const [counts, group, timed] = ["counts", "group", "time"].map(
    (wanted): string | false => columns.find(({ role }) => role === wanted)?.source ?? false,
  );
  const time = timed || design?.hasTime === true;
  const change = (fields: Prepare) => changeRecipe(table, (prepare) => ({ ...prepare, ...fields }));
  const lags = Array.from(
    { length: Math.max(MOST_LAGS_OFFERED, design?.lags ?? 0) + 1 },
    (_, lag) => lag,
  );
  return (
    <details open={counts !== false || design !== undefined}>
      <summary className="note">Counts, visits, time and experiments</summary>
      <div className="stack">
        <Choice
          label="Column of groups"
          value={group}
          options={listOf(columns)}
          onChange={(source) =>
            change({
              group: source,
              ...(!source && { level: undefined, time: false, lags: undefined }),
            })
          }
        />
        <p className="note">
          Such as a patient's number. A group's rows stay together in folds and resamples.
        </p>
        {design?.level && (
          <Choice
            label="Learn edges"
            value={design.level}
            options={LEVELS}
            onChange={(level) => change({ level })}
          />
        )}
        <div className="field-pairs">
          <Choice<string | boolean>
            label="Column of times"
            value={time}
            options={[...listOf([]), [true, "The rows' own order"], ...listOf(columns).slice(1)]}
            onChange={(source) => change({ time: source, lags: undefined })}
          />
          {design?.hasTime && (
            <Choice
              label="Earlier steps (lags)"
              value={design.lags}
              options={lags.map((lag) => [lag, String(lag)] as const)}
              onChange={(chosen) => change({ lags: chosen })}
            />
          )}
        </div>
        <Experiments table={table} />
        <Choice
          label="Column of counts"
          value={counts}
          options={listOf(columns.filter(({ canBeNumber }) => canBeNumber))}
          onChange={(source) => change({ counts: source })}
        />
        <p className="note">Says how many cases each line stands for.</p>
      </div>
    </details>
  );
}
