import { useState } from "react";
import { SaveButton } from "./buttons";
import type { Cell } from "./csv";
import { saveCsv } from "./save";
import "./charts/charts.css";
import "./question.css";

/** Its text, and a line beneath that explains it. */
export type Entry = string | [text: string, meaning: string];

interface Props {
  title: string;
  stem: string;
  headings: Entry[];
  /** Each starts with its own name. */
  rows: Entry[][];
  /** A column of names, whose cells may wrap. */
  namesColumn?: number;
  /** The numbers in full, with a header row. */
  table: () => Cell[][];
}

function Text({ entry = "" }: { entry?: Entry }) {
  return typeof entry === "string" ? (
    entry
  ) : (
    <>
      {entry[0]}
      <small>{entry[1]}</small>
    </>
  );
}

/** A small table of figures under its title, with a button that saves it. */
export function FigureTable({ title, stem, headings, rows, namesColumn, table }: Props) {
  const columns = headings.map((entry, column) => ({ entry, column }));
  const kindOf = (column: number) => (column === namesColumn ? "names" : "number");
  return (
    <div className="chart">
      <div className="chart-head">
        <h3>{title}</h3>
        <SaveButton format="CSV" label={title} onClick={() => saveCsv(stem, table())} />
      </div>
      <table className="figures" aria-label={title}>
        <thead>
          <tr>
            {columns.map(({ entry, column }) => (
              <th key={column} scope="col" className={column > 0 ? kindOf(column) : undefined}>
                <Text entry={entry} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={JSON.stringify(row)}>
              <th scope="row">
                <Text entry={row[0]} />
              </th>
              {columns.slice(1).map(({ column }) => (
                <td key={column} className={kindOf(column)}>
                  <Text entry={row[column]} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** Shows only its first rows until more are asked for, unless it is `whole`. With no rows it shows nothing. */
export function LongEdgeTable({
  rows,
  firstRows,
  whole = false,
  ...rest
}: Props & { firstRows: number; whole?: boolean }) {
  const [expanded, setExpanded] = useState(whole);
  if (rows.length === 0) return null;
  return (
    <>
      <FigureTable {...rest} rows={expanded ? rows : rows.slice(0, firstRows)} />
      {!expanded && rows.length > firstRows && (
        <button type="button" className="link" onClick={() => setExpanded(true)}>
          Show all {rows.length} edges
        </button>
      )}
    </>
  );
}
