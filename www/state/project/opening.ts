// Decides whether what the user brings is a table, a network, a project or a project's lost table.

import { isAbsent } from "../document/absentFile";
import { useJobs } from "../jobs/store";
import { leaveLessons } from "../session/address";
import { openNetwork, readModel } from "../session/networks";
import { currentTable, useStore } from "../session/store";
import { openTable } from "../session/tables";

const NETWORK_ENDING = /\.(bif|xmlbif|bifxml|xml|xdsl|net|dsc|dne|pgmx|uai)$/i;
/** The last bracket may be open, since only the start of a file is looked at. */
const MODEL_STRING = /^(\s*\[[^[\]\n]+\])+\s*(\[[^\]\n]*)?$/;
const ARROW_LINE = /^\s*[^,;\t\n]+(->|→)[^,;\t\n]+(\n|$)/;
const NETWORK_TEXT = /^\s*((network|net)\b[^,;\t\n]*\s*\{|(<\?xml[^>]*>\s*)?<(BIF|smile)\b)/;
const FROM_AND_TO = /^[^\n]*\bfrom"?\s*[,;\t]\s*"?to\b/i;
const PROJECT_TEXT = /^\s*\{\s*"format"\s*:\s*"dagsmith-project"/;
const SNIFFED_BYTES = 1024;

export function spellsArcs(text: string): boolean {
  return MODEL_STRING.test(text) || ARROW_LINE.test(text);
}

/** A table of journeys also has "from" and "to", so the names must be the open table's variables. */
async function listsArcs(file: File): Promise<boolean> {
  const names = new Set(
    currentTable(useStore.getState())?.report.variables.map(({ name }) => name),
  );
  const model = names.size > 0 ? await readModel(file).catch(() => null) : null;
  return model?.report.variables.every(({ name }) => names.has(name)) ?? false;
}

const supplying = () => import("./supplying");

async function isAwaited(file: File): Promise<boolean> {
  if (!useStore.getState().tables.some(isAbsent)) return false;
  return (await (await supplying()).tablesAwaiting(file)).length > 0;
}

async function kindOf(file: File): Promise<"table" | "network" | "project" | "awaited"> {
  if (NETWORK_ENDING.test(file.name)) return "network";
  // A file that cannot be read goes on as a table, whose reader says why.
  const start = await file
    .slice(0, SNIFFED_BYTES)
    .text()
    .catch(() => "");
  if (file.name.endsWith(".dagsmith") || PROJECT_TEXT.test(start)) return "project";
  if (await isAwaited(file).catch(() => false)) return "awaited";
  if (spellsArcs(start) || NETWORK_TEXT.test(start)) return "network";
  return FROM_AND_TO.test(start) && (await listsArcs(file)) ? "network" : "table";
}

/** A file with the name of a table that is waited for was probably meant to be that table. */
async function openNewTable(file: File, name: string): Promise<void> {
  const namesake = useStore
    .getState()
    .tables.some((one) => isAbsent(one) && (one.openedAs ?? one.name) === name);
  await openTable({ name }, () => file);
  if (!namesake || useStore.getState().problem) return;
  const message = `${(await supplying()).NOT_THE_TABLE} The earlier results are kept.`;
  useJobs.setState({ problem: { title: `${name} was opened as a new table`, message } });
}

let sorting: Promise<unknown> = Promise.resolve();

/** Files open in the order in which they came, however long each takes to tell. */
function open(file: File, names: { table: string; network: string }): Promise<void> {
  leaveLessons();
  const sorted = sorting.then(() => kindOf(file));
  sorting = sorted;
  return sorted.then(async (kind) => {
    if (kind === "network") return openNetwork({ name: names.network }, () => file);
    if (kind === "table") return openNewTable(file, names.table);
    if (kind === "awaited") return (await supplying()).supplyTable(file);
    return (await import("./projects")).openProject(file);
  });
}

export function openFile(file: File): Promise<void> {
  return open(file, { table: file.name, network: file.name });
}

export function openPasted(text: string): Promise<void> {
  const table = `Pasted table ${(useStore.getState().lastIds.table ?? 0) + 1}`;
  return open(new File([text], table), { table, network: "Pasted network" });
}
