// Reading an open table in another way. Its columns may then be others, so the work on the present
// ones is set aside, and comes back when they do.

import type { InspectReport, Prepare, ReadChoice } from "../../engine/index";
import { keepingColumns } from "../document/recipe";
import type { Table, Worked } from "../document/store";
import type { Inspect, Inspected } from "../jobs/reading";

export const NO_COLUMNS = {
  columns: undefined,
  counts: undefined,
  group: undefined,
  join: undefined,
  where: undefined,
};

const sourcesOf = ({ columns }: InspectReport) => columns.map(({ source }) => source);

/** The choices about columns that still have their columns. */
function carriedOver(earlier: Prepare, report: InspectReport): Prepare {
  const sources = new Set(sourcesOf(report));
  const ifThere = <T>(choice: T) =>
    typeof choice !== "string" || sources.has(choice) ? choice : undefined;
  return {
    columns: earlier.columns && keepingColumns(earlier, (source) => sources.has(source)).columns,
    counts: ifThere(earlier.counts),
    group: ifThere(earlier.group),
    where: earlier.where?.filter(({ column }) => sources.has(column)),
  };
}

/** How a sheet was last read. For a new one, titles and names are guessed afresh. */
export function readingOfSheet({ prepare, setAside = [] }: Table, sheet: string): ReadChoice {
  const last = setAside.find(({ report }) => report.reading.sheet === sheet);
  return { ...(last ? last.prepare.read : { format: prepare.read?.format }), sheet };
}

/** Also gives the work that the new recipe builds on, and what is now set aside. */
export async function inspectAgain(
  table: Table,
  read: ReadChoice,
  inspect: Inspect,
): Promise<{ found: Inspected; from: Worked; setAside: Worked[] } | null> {
  const { file, prepare, resolved, report, constraints, setAside = [] } = table;
  const present = { prepare, resolved, report, constraints };
  const bare = await inspect(file, { ...prepare, read, ...NO_COLUMNS, counts: false });
  if (!bare) return null;
  const hasThoseColumns = (one: Worked) =>
    one.report.reading.sheet === bare.report.reading.sheet &&
    new Set([...sourcesOf(one.report), ...sourcesOf(bare.report)]).size ===
      one.report.columns.length;
  const match = [present, ...setAside].find(hasThoseColumns);
  const from = match ?? present;
  const afresh = { ...from.prepare, read, ...NO_COLUMNS };
  const carried = { ...afresh, ...carriedOver(from.prepare, bare.report) };
  // Settings for an absent column are refused, and a namesake on another sheet may not suit its own.
  const found = await inspect(file, { ...from.prepare, read })
    .catch(() => inspect(file, carried))
    .catch(() => inspect(file, afresh));
  const others = [present, ...setAside].filter((one) => one !== match);
  return found && { found, from, setAside: others };
}
