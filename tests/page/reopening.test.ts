// A reopened table gives its stored rows and states, or says that it cannot.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import type { ColumnChoice, Condition, Prepare } from "../../www/engine/index";
import { changeRecipe } from "../../www/state/session/tables";
import { GAP_STATE } from "../../www/storage/columns";
import type { Project } from "../../www/storage/project";
import * as work from "./work";

vi.mock("../../www/engine/connection", async () =>
  (await import("./inProcess")).connectionInProcess(),
);

const { table, edit, SITES } = work;

test("a project that release 0.2.0 saved without a condition's merge opens whole", async () => {
  const text = readFileSync("tests/fixtures/projects/version-2-lost-merge.dagsmith", "utf8");
  await work.reopen(text, SITES);
  expect(table().report).toMatchObject({ sourceRows: 268, rows: 251 });
  expect(table().prepare.columns?.site?.merge).toEqual({ Nord: "North", North: "North" });
  expect(work.runs().map(({ report }) => [report.rows, report.score])).toEqual([
    [268, expect.closeTo(-2040.71975, 4)],
    [251, expect.closeTo(-1916.38692, 4)],
  ]);
  // The first has estimated gaps, for which a score is now discounted.
  const [estimated, complete] = await work.rescored();
  expect(estimated[0]).toBe(268);
  expect(complete).toEqual([251, expect.closeTo(-1916.38692, 4)]);
});

const CONDITIONS: [ColumnChoice, Condition][] = [
  [{ merge: { Nord: "up", North: "up" } }, { column: "site", in: ["up"] }],
  [{ merge: { Nord: "North" } }, { column: "site", in: ["North", "East"] }],
  [{ missingMarkers: ["refused"] }, { column: "pain", in: [GAP_STATE] }],
  [{ missingMarkers: ["-1"] }, { column: "visits", max: 3 }],
];

async function chosenBy(change: ColumnChoice, condition: Condition) {
  await work.start(SITES);
  // As in version 2, which `stripped` passes the project off as.
  await work.prepareBy({ numbers: "bin", missing: "category" });
  await edit(condition.column, { ...change, include: false });
  await work.choose(condition);
  return table().report.variables;
}

/** Takes a left-out column's values from the stored table, as release 0.2.0 did. */
function stripped(text: string, ...sources: string[]): string {
  const project: Project = JSON.parse(text);
  for (const { columns = {} } of project.tables.flatMap((one) => [one.recipe, one.resolved ?? {}]))
    for (const source of sources) columns[source] = { include: false };
  return JSON.stringify({ ...project, version: 2 });
}

test.for(CONDITIONS)("%j decides the rows of %j after reopening", async ([change, condition]) => {
  const variables = await chosenBy(change, condition);
  const text = await work.saved();
  for (const form of [text, stripped(text, condition.column)]) {
    await work.reopen(form, SITES);
    expect(table().report.variables).toEqual(variables);
  }
});

test("of a left-out column, only what its condition needs is stored", async () => {
  const merge = { Nord: "North", South: "elsewhere" };
  await chosenBy({ merge, order: ["East"] }, { column: "site", in: ["North"] });
  await work.learnQuickly();
  const text = await work.saved();
  expect(text).toContain("Nord");
  expect(text).not.toMatch(/South|East|elsewhere/);
});

test("a column that the chosen rows make constant returns with its changes", async () => {
  await work.start(SITES);
  await work.merge("site", ["South"], "Süd");
  await work.choose({ column: "site", in: ["East"] });
  await work.reopen(await work.saved(), SITES);
  await work.chooseAll();
  expect(table().report.variables[0]?.states).toEqual(["East", "Nord", "North", "Süd"]);
});

test("the gap markers of the group's column hold for an earlier run", async () => {
  await work.start(SITES);
  await edit("pain", { missingMarkers: ["refused"] });
  await changeRecipe(table(), (prepare): Prepare => ({ ...prepare, group: "pain" }));
  await work.learnQuickly();
  await work.reopen(await work.saved(), SITES);
  for (const recipe of [table().prepare, work.runs()[0]?.inputs.recipe])
    expect(recipe?.columns?.pain?.missingMarkers).toEqual(["refused"]);
});

test("rows that are past finding are asked for at each reopening, and no run is computed on others", async () => {
  await chosenBy({ merge: { Nord: "North" } }, { column: "site", in: ["North"] });
  await work.learnQuickly();
  const text = await work.saved();
  const other = new File([(await SITES.text()).replace(",Nord,", ",East,")], SITES.name);
  // As if a later release read one line of the same file in another way.
  await work.start(other);
  const project: Project = JSON.parse(text);
  const { file } = (JSON.parse(await work.saved()) as Project).tables[0] ?? {};
  project.tables = project.tables.map((one) => ({ ...one, file: file ?? one.file }));

  await work.reopen(JSON.stringify(project), other);
  await work.reopen(await work.saved(), other);
  expect([table().unmatched?.report.rows, table().report.rows]).toEqual([268, 267]);
  await expect(work.rescored()).rejects.toThrow("no longer gives the rows");
});

test("the work on another sheet is there after reopening", async () => {
  await work.start(work.WARDS);
  const { sheet } = table().report.reading;
  await edit("ward", { name: "wing", merge: { north: "upper" } });
  const { variables } = table().report;
  await work.showSheet("Staff");
  await work.reopen(await work.saved(), work.WARDS);
  await work.showSheet(sheet ?? "");
  expect(variables[0]).toMatchObject({ name: "wing", states: expect.arrayContaining(["upper"]) });
  expect(table().report.variables).toEqual(variables);
});
