// Reading an open table in another way. Its columns may then be others, so the work on the present
// ones is set aside, and comes back when they do.

import type { InspectReport, Prepare, ReadChoice } from "../../engine/index";
import type { SetAside } from "../../storage/project";
import { summarise } from "../../storage/summary";
import { columnsOfFile, keepingColumns, NO_COLUMNS } from "../document/recipe";
import { sameData } from "../document/sameData";
import { findTable, type Table } from "../document/store";
import type { Inspect, Inspected } from "../jobs/reading";

const sourcesOf = (columns: { source: string }[]) => columns.map(({ source }) => source);

/** The choices about columns that still have their columns. */
function carriedOver(earlier: Prepare, report: InspectReport): Prepare {
  const sources = new Set(sourcesOf(report.columns));
  const ifThere = <T>(choice: T) =>
    typeof choice !== "string" || sources.has(choice) ? choice : undefined;
  return {
    columns: earlier.columns && keepingColumns(earlier, (source) => sources.has(source)).columns,
    counts: ifThere(earlier.counts),
    group: ifThere(earlier.group),
    level: ifThere(earlier.group) === earlier.group ? earlier.level : undefined,
    time: ifThere(earlier.time),
    where: earlier.where?.filter(({ column }) => sources.has(column)),
  };
}

/** How a sheet was last read. For a new one, titles and names are guessed afresh. */
export function readingOfSheet({ prepare, setAside = [] }: Table, sheet: string): ReadChoice {
  const last = setAside.find((one) => one.sheet === sheet);
  return { ...(last ? last.recipe.read : { format: prepare.read?.format }), sheet };
}

/** Also gives the work that the new recipe builds on, and what is now set aside. */
export async function inspectAgain(
  table: Table,
  read: ReadChoice,
  inspect: Inspect,
): Promise<{ found: Inspected; from: SetAside; setAside: SetAside[] } | null> {
  const { id, file, prepare, report, setAside = [] } = table;
  const bare = await inspect(file, { ...prepare, read, ...NO_COLUMNS, counts: false });
  if (!bare) return null;
  const wanted = sourcesOf(columnsOfFile(bare.report.columns, bare.prepare));
  const hasThoseColumns = ({ sheet, columns, recipe }: SetAside) =>
    sheet === bare.report.reading.sheet &&
    sameData(sourcesOf(columnsOfFile(columns, recipe)).sort(), wanted.toSorted());
  const { constraints } = table;
  const present = {
    recipe: prepare,
    constraints,
    sheet: report.reading.sheet,
    columns: summarise(report).columns,
  };
  const match = [present, ...setAside].find(hasThoseColumns);
  const from = match ?? present;
  const afresh = { ...from.recipe, read, ...NO_COLUMNS };
  const carried = { ...afresh, ...carriedOver(from.recipe, bare.report) };
  // Settings for an absent column are refused, and a namesake on another sheet may not suit its own.
  const found = await inspect(file, { ...from.recipe, read })
    .catch(() => inspect(file, carried))
    .catch(() => inspect(file, afresh));
  // Rules may have been added while the engine was reading.
  present.constraints = findTable(id)?.constraints ?? constraints;
  const others = [present, ...setAside].filter((one) => one !== match);
  return found && { found, from, setAside: others };
}
