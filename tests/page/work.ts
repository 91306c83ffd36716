// A user's steps on a table, taken without a browser. Test files mock the engine's connection.

import { expect } from "vitest";
import type { Condition, Prepare } from "../../www/engine/index";
import { mergingStates } from "../../www/state/document/recipe";
import { recipeOf } from "../../www/state/document/results";
import { measureOf, runsOf } from "../../www/state/document/runs";
import { useDocument } from "../../www/state/document/store";
import { engine } from "../../www/state/jobs/engine";
import { dismissProblem } from "../../www/state/jobs/problems";
import { fromProject, NO_WORK, type Opened } from "../../www/state/project/fromProject";
import { supplyTable } from "../../www/state/project/supplying";
import { toProject } from "../../www/state/project/toProject";
import { setCondition } from "../../www/state/session/conditions";
import { useHistory } from "../../www/state/session/history";
import { learnBy, learnJob } from "../../www/state/session/learning";
import { readingOfSheet } from "../../www/state/session/rereading";
import { currentTable, useSession, useStore } from "../../www/state/session/store";
import { changeReading, changeRecipe, openTable } from "../../www/state/session/tables";
import { withColumns } from "../../www/storage/columns";
import { parseProject } from "../../www/storage/parse";
import { fileAt } from "./inProcess";

export const SITES = fileAt("tests/fixtures/projects/sites.csv");
export const WARDS = fileAt("tests/fixtures/workbooks/wards.xlsx");

export function table() {
  const found = currentTable(useStore.getState());
  if (!found) throw new Error("no table is in view");
  return found;
}

export const runs = () => runsOf(useStore.getState(), table().id);

function show({ document, session }: Opened): void {
  useDocument.setState(document, true);
  useSession.setState(session, true);
  useHistory.setState(useHistory.getInitialState());
  dismissProblem();
}

export async function start(file: File): Promise<void> {
  show(NO_WORK);
  await openTable({ name: file.name }, () => file);
}

export async function saved(withTable = false): Promise<string> {
  const contents = { values: withTable, bytes: withTable };
  return JSON.stringify(await toProject(useStore.getState(), contents));
}

/** Opens a project, and supplies `file` if it is given. Nothing may be called damaged. */
export async function reopen(text: string, file?: File): Promise<void> {
  const opened = await fromProject(parseProject(text), []);
  expect(opened.leftOut).toEqual([]);
  show(opened);
  if (file) await supplyTable(file, table());
  expect(useStore.getState().problem).toBeNull();
}

export function edit(source: string, change: Parameters<typeof withColumns>[2]): Promise<void> {
  return changeRecipe(table(), (prepare) => withColumns(prepare, [source], change));
}

export function merge(source: string, names: string[], into: string): Promise<void> {
  const { states = [] } = table().report.columns.find((one) => one.source === source) ?? {};
  const ticked = states.filter(({ name }) => names.includes(name));
  return edit(source, mergingStates(table().prepare.columns?.[source] ?? {}, ticked, into));
}

export function choose(condition: Condition): Promise<void> {
  return setCondition(table(), condition.column, condition);
}

export function chooseAll(): Promise<void> {
  return changeRecipe(table(), (prepare) => ({ ...prepare, where: undefined }));
}

export function prepareBy(fields: Prepare): Promise<void> {
  return changeRecipe(table(), (prepare) => ({ ...prepare, ...fields }));
}

export function showSheet(sheet: string): Promise<void> {
  return changeReading(table(), () => readingOfSheet(table(), sheet));
}

export function learnQuickly(): Promise<void> {
  dismissProblem();
  return learnBy((own, settings) => learnJob(own, { ...settings, algorithm: "hc" }));
}

/** What a further job on each run, such as a question, would be computed from. */
export async function rescored(): Promise<[rows: number, score: number][]> {
  const { run: compute } = await engine();
  const scores = runs().map(async (run): Promise<[number, number]> => {
    const job = { arcs: run.report.arcs, score: measureOf(run), prepare: recipeOf(run, table()) };
    const { rows, score } = await compute({ task: "score", ...job }, table().file);
    return [rows, score];
  });
  return Promise.all(scores);
}
