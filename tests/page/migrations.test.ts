// What an earlier format stored keeps its meaning under today's defaults, and is migrated once.

import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { lanes } from "../../www/state/jobs/engine";
import { learnForm } from "../../www/state/session/learning";
import { useStore } from "../../www/state/session/store";
import { parseProject } from "../../www/storage/parse";
import { sealed } from "../../www/storage/seal";
import * as work from "./work";

vi.mock("../../www/engine/connection", async () =>
  (await import("./inProcess")).connectionInProcess(),
);

const fixture = (name: string) => readFileSync(`tests/fixtures/projects/${name}.dagsmith`, "utf8");

test.for(["version-1", "version-2"])("every recipe of %s says what it meant", (name) => {
  const { project, leftOut } = parseProject(fixture(name));
  const recipes = [
    ...project.tables.flatMap(({ recipe, resolved }) => [recipe, resolved]),
    ...project.results.flatMap(({ job, inputs }) => [job.prepare, inputs.recipe]),
    ...project.drafts.flatMap(({ fields, inputs }) => [fields.prepare, inputs.recipe]),
  ].filter(Boolean);
  expect(leftOut).toEqual([]);
  expect(recipes.length).toBeGreaterThan(10);
  for (const recipe of recipes)
    expect(recipe).toMatchObject({ numbers: "bin", missing: expect.stringMatching(/^[cd]/) });
  for (const { group, time, level } of recipes)
    expect([time, group === false || level === "pooled"]).toEqual([false, true]);
  for (const { job } of project.results.filter(({ job }) => job.task === "compare"))
    expect(job.maxParents).toBe(3);
  expect(JSON.stringify(project)).not.toContain("skipRows");
});

/** Numbers with gaps, under two titles and the empty rows between them. */
const TITLED = new File(
  [
    "Trial 7\n\nWard B\n\n\ndose,weight\n",
    Array.from({ length: 90 }, (_, row) => `${row % 40}.5,${row % 9 ? row + 0.25 : ""}`).join("\n"),
  ],
  "titled.csv",
);

/** A run on that table in bins, as version 2 would have stored it. */
async function inVersion2(): Promise<string> {
  await work.start(TITLED);
  await work.prepareBy({ numbers: "bin", missing: "category" });
  await work.learnQuickly();
  const older = (key: string, value) => {
    if (key === "read" && value.titleRows) return { ...value, titleRows: undefined, skipRows: 2 };
    if (!/^(recipe|prepare|resolved)$/.test(key)) return value;
    return { ...value, numbers: undefined, missing: undefined };
  };
  const project = JSON.parse(JSON.stringify(JSON.parse(await work.saved()), older));
  const results = project.results.map(({ checksum: _checksum, ...one }) => sealed(one));
  return JSON.stringify({ ...project, version: 2, results });
}

test("numbers stay in bins, gaps a state and the limit 3, where a new table would get none of those", async () => {
  const text = await inVersion2();
  const { variables } = work.table().report;
  await work.start(TITLED);
  expect(work.table().resolved).toMatchObject({ numbers: "keep", missing: "em" });
  expect(learnForm.of(useStore.getState())?.maxParents).toBe("");

  await work.reopen(text, TITLED);
  expect(work.table().report.variables).toEqual(variables);
  expect(work.runs()[0].inputs.recipe?.read?.titleRows).toBe(5);
  expect(await work.rescored()).toEqual([[90, expect.closeTo(work.runs()[0].report.score, 6)]]);
  expect(learnForm.of(useStore.getState())?.maxParents).toBe("3");
});

test("the migration waits for the table, and after it one reading is enough", async () => {
  await work.reopen(await inVersion2());
  await work.reopen(await work.saved(), TITLED);
  const text = await work.saved();
  expect(text).not.toContain("migrated");
  const run = vi.spyOn((await lanes()).quick, "run");
  await work.reopen(text, TITLED);
  expect(run.mock.calls.filter(([{ task }]) => task === "inspect")).toHaveLength(1);
  expect(work.table().unmatched).toBeUndefined();
});
