// Opening tables and changing their recipes. A recipe is kept only once the engine has accepted it.

import { EngineError, messageOf } from "../../engine/failure";
import type { Prepare, ReadChoice } from "../../engine/index";
import { columnRecipe } from "../../storage/columns";
import type { SetAside } from "../../storage/project";
import { countRules, NO_CONSTRAINTS, renamed } from "../document/constraints";
import { NO_COLUMNS, renaming, sameVariables, withRemedy } from "../document/recipe";
import { sameData } from "../document/sameData";
import type { Table } from "../document/store";
import { findTable, newId, useDocument } from "../document/store";
import { reportProblem } from "../jobs/problems";
import type { Inspect, Inspected } from "../jobs/reading";
import { inTurn } from "../jobs/reading";
import type { Unread } from "../jobs/store";
import { useJobs } from "../jobs/store";
import { changeTable } from "./history";
import { showTable, showView } from "./view";

type Wanted = Omit<Unread, "message">;

/** Such as "the column age". */
function whatChanged({ prepare: before, report }: Table, after: Prepare): string {
  if (!sameData(before.read, after.read)) return "the reading";
  if (!sameData(before.where, after.where)) return "the chosen rows";
  const [first, ...others] = report.columns.filter(
    ({ source }) => !sameData(columnRecipe(before, source), columnRecipe(after, source)),
  );
  if (!first) return "the preparation";
  return others.length > 0 ? `${others.length + 1} columns` : `the column ${first.name}`;
}

/** After another reading, `again` has the work that the new recipe builds on, and what is set aside. */
function accept(id: number, found: Inspected, again?: { from: SetAside; setAside: SetAside[] }) {
  const table = findTable(id);
  if (!table || sameData(table.prepare, found.prepare)) return;
  const { prepare, report } = found;
  const { from, setAside = table.setAside } = again ?? {};
  const known = from?.constraints ?? table.constraints;
  const stored = table.unmatched?.report;
  const columns = [...(stored?.columns ?? []), ...(from ?? table.report).columns];
  const constraints = renamed(known, renaming(columns, report.columns));
  const rulesLost = countRules(known) - countRules(constraints);
  const settings = ({ columns = {} }: Prepare) => Object.keys(columns).length;
  const isLoss = rulesLost > 0 || (from && settings(prepare) < settings(from.recipe));
  // Conditions that the engine refused stay stored until the user gives others.
  const where = prepare.where ?? (table.prepare.where ? undefined : table.unmatched?.prepare.where);
  const unmatched =
    stored && !sameVariables(stored.variables, report.variables)
      ? { prepare: { ...prepare, where }, report: stored }
      : undefined;
  changeTable(
    table,
    { ...found, constraints, rulesLost, setAside, unmatched },
    whatChanged(table, prepare),
    isLoss
      ? `Some of your settings or rules are about columns that ${table.name} no longer uses.`
      : undefined,
  );
}

/** Reads a new table. A bad count must not keep it closed: the column may be no count at all. */
async function inspectNew({ file, read, ...wanted }: Wanted, inspect: Inspect) {
  const prepare = { ...wanted.prepare, read, ...NO_COLUMNS };
  return inspect(file, prepare).catch(async (error) => {
    if (!(error instanceof EngineError && error.code === "invalid-recipe")) throw error;
    const uncounted = await inspect(file, { ...prepare, counts: false });
    reportProblem("Each line is read as one row", error);
    return uncounted;
  });
}

async function readNew(wanted: Wanted, inspect: Inspect): Promise<void> {
  const found = await inspectNew(wanted, inspect);
  if (!found) return;
  const { name, credit, truth, file } = wanted;
  const opened = { id: newId("table"), name, credit, truth, file, ...found };
  useDocument.setState(({ tables }) => ({
    tables: [...tables, { ...opened, constraints: NO_CONSTRAINTS, rulesLost: 0 }],
  }));
  showView("Learn");
  showTable(opened.id);
}

async function readAgain(table: Table, way: ReadChoice, inspect: Inspect): Promise<void> {
  const again = await (await import("./rereading")).inspectAgain(table, way, inspect);
  if (again) accept(table.id, again.found, again);
}

/** Reads a file one way. If that fails, the attempt is kept for the user to amend. */
async function read(wanted: Wanted, inspect: Inspect): Promise<void> {
  const table = findTable(wanted.tableId);
  try {
    if (table) await readAgain(table, wanted.read, inspect);
    else if (wanted.tableId === null) await readNew(wanted, inspect);
    useJobs.setState({ unread: null });
  } catch (error) {
    useJobs.setState({ unread: { ...wanted, message: messageOf(error) } });
    throw error;
  }
}

/** Reads a table and brings it into view. `load` lets it be fetched or drawn as part of reading. */
export function openTable(
  about: Pick<Unread, "name" | "credit" | "truth" | "prepare">,
  load: () => File | Promise<File>,
): Promise<void> {
  const { name, prepare } = about;
  return inTurn({ name, opening: true }, `Could not open ${name}`, async (inspect) =>
    read({ ...about, file: await load(), read: prepare?.read ?? {}, tableId: null }, inspect),
  );
}

export function retryReading(unread: Unread, way: ReadChoice): Promise<void> {
  const { name, tableId } = unread;
  return inTurn({ name, opening: tableId === null }, `Could not open ${name}`, (inspect) => {
    // It stays while it is tried, so that the form for amending it does too.
    useJobs.setState({ unread });
    return read({ ...unread, read: way }, inspect);
  });
}

export function changeReading(
  { id, name, credit, file }: Table,
  change: (way: ReadChoice) => ReadChoice,
): Promise<void> {
  return inTurn({ name, opening: false }, `Could not read ${name} that way`, (inspect) => {
    const way = change(findTable(id)?.prepare.read ?? {});
    return read({ name, credit, file, read: way, tableId: id }, inspect);
  });
}

export function changeRecipe(
  { id, name, file }: Table,
  change: (prepare: Prepare) => Prepare,
): Promise<void> {
  return inTurn({ name, opening: false }, "That change was not made", async (inspect) => {
    const table = findTable(id);
    const found = table && (await inspect(file, change(table.prepare)));
    if (found) accept(id, found);
  });
}

export function applyRemedy(table: Table, remedy: Prepare): Promise<void> {
  return remedy.read
    ? changeReading(table, (way) => ({ ...way, ...remedy.read }))
    : changeRecipe(table, (prepare) => withRemedy(prepare, remedy));
}
