import { useState } from "react";
import type { ColumnReview } from "../../../engine/index";
import { withoutLags } from "../../../state/document/recipe";
import type { Table } from "../../../state/document/store";
import { changeRecipe } from "../../../state/session/tables";
import { withColumns } from "../../../storage/columns";
import { SaveButton } from "../../../ui/buttons";
import { counted, formatCount } from "../../../ui/numbers";
import { fileStem, saveCsv } from "../../../ui/save";
import { Warnings } from "../Warnings";
import { ColumnRow } from "./ColumnRow";
import { Preview } from "./Preview";
import { SeveralEditor } from "./SeveralEditor";
import { remarks } from "./words";
import "./review.css";

/** Only a page is drawn, so thousands of columns cost no more than this many. */
const PAGE = 50;

const FILTERS: Record<string, (column: ColumnReview) => boolean> = {
  "All columns": () => true,
  "In use": ({ included }) => included,
  "Left out": ({ included }) => !included,
  Flagged: (column) => remarks(column).length > 0,
  "With gaps": ({ gaps }) => gaps > 0,
  Numbers: ({ kind }) => kind === "number",
  "Rating scales": ({ kind, scale }) => kind === "ordered" || scale !== undefined,
};

function columnTable(columns: ColumnReview[]) {
  return [
    ["column", "name", "used", "kind", "distinct values", "gaps", "remarks", "states"],
    ...columns.map((column) => [
      ...[column.source, column.name, String(column.included), column.kind],
      ...[column.distinct, column.gaps, remarks(column).join("; ")],
      column.states.map(({ name }) => name).join("; "),
    ]),
  ];
}

/** Every column of the file, used or not, with an editor for one at a time. */
export default function Review({ table }: { table: Table }) {
  const { rows, sourceRows, warnings, reading } = table.report;
  const columns = withoutLags(table.report.columns);
  // What is said of these is said of all the rows.
  const keys = columns.flatMap(({ source, role }) =>
    role === "group" || role === "time" ? source : [],
  );
  const variables = table.report.variables.filter(({ lag }) => !lag);
  const [{ query, filter, page }, setSearch] = useState({
    query: "",
    filter: "All columns",
    page: 0,
  });
  const [open, setOpen] = useState<string | null>(null);

  // Null unless several columns are being edited together.
  const [selected, setSelected] = useState<Set<string> | null>(null);

  const wanted = query.trim().toLowerCase();
  const matches = columns.filter(
    (column) =>
      column.source === open ||
      (FILTERS[filter]?.(column) &&
        `${column.name}\n${column.source}`.toLowerCase().includes(wanted)),
  );
  const pages = Math.max(1, Math.ceil(matches.length / PAGE));
  const at = Math.min(page, pages - 1);

  function search(change: { query?: string; filter?: string; page?: number }): void {
    setSearch({ query, filter, page: 0, ...change });
    setOpen(null);
  }

  function includeMatches(include: boolean): void {
    const sources = matches.map(({ source }) => source);
    changeRecipe(table, (prepare) => withColumns(prepare, sources, { include }));
  }

  function selectionOf(source: string) {
    if (!selected) return undefined;
    const others = [...selected].filter((other) => other !== source);
    const toggle = () => setSelected(new Set(selected.has(source) ? others : [...others, source]));
    return { selected: selected.has(source), toggle };
  }

  const bulk: [label: string, action: () => void][] = selected
    ? [
        [
          `Select these ${formatCount(matches.length)}`,
          () => setSelected(new Set([...selected, ...matches.map(({ source }) => source)])),
        ],
        ["Select none", () => setSelected(new Set())],
        ["Done", () => setSelected(null)],
      ]
    : [
        [`Use these ${formatCount(matches.length)}`, () => includeMatches(true)],
        ["Leave them out", () => includeMatches(false)],
        ["Edit several", () => setSelected(new Set())],
      ];

  return (
    <section className="review stack" aria-label="Column review">
      <div className="spread">
        <h2 className="headline">
          {formatCount(variables.length)} of {counted(columns.length, "column")} and{" "}
          {rows !== sourceRows && `${formatCount(rows)} of `}
          {counted(sourceRows, "row")} are in use
        </h2>
        <SaveButton
          format="CSV"
          label="columns"
          onClick={() => saveCsv(fileStem(table.name, "columns"), columnTable(columns))}
        />
      </div>
      {table.credit && <p className="note">{table.credit}</p>}
      <Warnings
        warnings={warnings.filter(({ column }) => column === null || keys.includes(column))}
        table={table}
      />
      <Preview reading={reading} />
      <div className="review-tools">
        <input
          type="search"
          aria-label="Find a column"
          placeholder="Find a column"
          value={query}
          onChange={({ target }) => search({ query: target.value })}
        />
        <select
          aria-label="Show"
          value={filter}
          onChange={({ target }) => search({ filter: target.value })}
        >
          {Object.keys(FILTERS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        {bulk.map(([label, action], index) => (
          <button key={index} type="button" className="quiet" onClick={action}>
            {label}
          </button>
        ))}
        {pages > 1 && (
          <nav className="spread note" aria-label="Pages of columns">
            <button
              type="button"
              className="quiet"
              aria-disabled={at === 0}
              onClick={() => search({ page: Math.max(0, at - 1) })}
            >
              Previous
            </button>
            Page {at + 1} of {pages}
            <button
              type="button"
              className="quiet"
              aria-disabled={at === pages - 1}
              onClick={() => search({ page: at + 1 })}
            >
              Next
            </button>
          </nav>
        )}
      </div>
      {selected && (
        <SeveralEditor
          table={table}
          columns={columns.filter(({ source }) => selected.has(source))}
        />
      )}
      {matches.length === 0 && <p className="note">No column matches.</p>}
      <ul className="review-list">
        {matches.slice(at * PAGE, (at + 1) * PAGE).map((column) => (
          <ColumnRow
            key={column.source}
            table={table}
            column={column}
            selection={selectionOf(column.source)}
            open={column.source === open}
            onToggle={() => setOpen(column.source === open ? null : column.source)}
          />
        ))}
      </ul>
    </section>
  );
}
