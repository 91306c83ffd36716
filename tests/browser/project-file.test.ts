// Project files, and the jobs that repeat their results.

import { createHash } from "node:crypto";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { runNatively } from "../peers/native";
import {
  alerts,
  autosaved,
  CLINIC,
  CLINIC_PATH,
  inDialog,
  learnClinic,
  opened,
  openProject,
  PRIVATE,
  parsed,
  request,
  saveProject,
  stored,
  supply,
  VERSION_2,
} from "./projects";
import {
  browserSite,
  button,
  download,
  learn,
  nodeBoxes,
  openTable,
  result,
  showView,
} from "./site";

const visit = browserSite();

const alert = (page: Page) => expect.poll(() => alerts(page));

function withoutTables(): string {
  return JSON.stringify(parsed(VERSION_2), (key, value) =>
    key === "file" && value.sha256 ? { ...value, base64: undefined } : value,
  );
}

test("without the opt-in, no cell of a left-out column is in the file or the browser", async () => {
  const page = await learnClinic(await visit());
  const text = await saveProject(page);
  const [table] = parsed(text).tables;
  const sha256 = createHash("sha256").update(CLINIC).digest("hex");
  expect(table?.file).toEqual({ name: "clinic.csv", sha256, bytes: CLINIC.length });
  expect(text).not.toMatch(PRIVATE);

  // A recipe can quote a column's values too.
  const project = parsed(VERSION_2);
  const columns = project.tables[1]?.recipe.columns ?? {};
  columns.patient = { include: false, merge: { "PT-7000": "PT-7007" } };
  await openProject(page, JSON.stringify(project));
  await page.getByText("Showing run 2.").waitFor();
  await autosaved(page);
  expect(await saveProject(page)).not.toMatch(PRIVATE);
  expect(await saveProject(page, true)).toContain("PT-7007");
  expect(await stored(page)).toContain("961.93");
  expect(await stored(page)).not.toMatch(PRIVATE);
  expect(await stored(page)).not.toContain(btoa(CLINIC.slice(0, 30)));
});

test("a project without its table shows its results, and takes only that table", async () => {
  const page = await opened(await visit(), withoutTables());
  expect(await request(page).textContent()).toContain("clinic.csv (240 rows)");
  const places = await nodeBoxes(page);
  await button(page, "Overlay run 3").click();
  await page.getByText("Scoring both by one measure needs the table.").waitFor();
  await button(page, "End overlay").click();
  for (const view of ["Compare", "Trust"]) {
    await showView(page, view);
    await page.locator(".chart svg").first().waitFor();
  }
  await showView(page, "Ask");
  await page.getByText("This view needs the table.").waitFor();
  await showView(page, "Learn");
  await button(page, "Learn network").click();
  await alert(page).toContain("This needs the table");

  await supply(page, CLINIC.replace("north", "south"));
  await alert(page).toMatch(/Could not use again.csv.*contents differ.*Nothing was changed/);
  await button(page, "Dismiss").click();
  expect(await page.locator(".run").count()).toBe(3);
  await expect.poll(() => nodeBoxes(page)).toEqual(places);

  await openTable(page, "clinic.csv", `${CLINIC}PT-1,,30,no,no,clear,a,north\n`);
  await alert(page).toContain("clinic.csv was opened as a new table");
  await openTable(page, "renamed.csv", CLINIC);
  await button(page, "Keep as a run").click();
  await page.getByText("Showing run 6.").waitFor();
  expect(await request(page).count()).toBe(0);
  await page.locator(".run-summary").last().click();
  await learn(page);
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−961.93");
});

test("an unreadable or newer file gets a clear message, and the open work stays", async () => {
  const page = await learnClinic(await visit());
  const before = await saveProject(page);
  const cases: [string, RegExp][] = [
    [VERSION_2.slice(0, 5000), /damaged: it is cut short/],
    ["[1, 2]", /not a Dagsmith project/],
    [VERSION_2.replace('"version":2', '"version":99'), /newer Dagsmith, in format 99/],
    [
      JSON.stringify({ ...parsed(VERSION_2), tables: [7], networks: null }),
      /damaged: none of its tables and networks can be read/,
    ],
  ];
  for (const [text, message] of cases) {
    await openTable(page, "work.dagsmith", text);
    await alert(page).toMatch(message);
    await alert(page).toContain("Nothing was changed.");
  }
  expect(await saveProject(page)).toBe(before);
});

test("every exported job gives the page's result on the command line", async () => {
  const page = await learnClinic(await visit());
  await learn(page, "tabu");
  await button(page, "Edit").click();
  await button(page, "Undo").waitFor();
  await button(page, "age").click();
  await button(page, "x-ray").click();
  await button(page, "Keep as a run").click();
  await showView(page, "Compare");
  await page.getByText("Strategies and folds").click();
  await page.getByLabel("Folds", { exact: true }).fill("3");
  await button(page, "Compare strategies").click();
  await page.locator(".chart").first().waitFor();
  await button(page, "Stop comparing").waitFor({ state: "detached" });
  await showView(page, "Trust");
  await page.getByText("Priors and resampling").click();
  await page.getByLabel("an order of my own").check();
  await button(page, "Check every edge").click();
  await page.locator(".edge-table").waitFor();
  await button(page, "Stop checking").waitFor({ state: "detached" });

  const { results } = parsed(await saveProject(page));
  expect(results.map(({ job }) => job.task).sort()).toEqual(
    "compare learn learn learning-curve prior-sweep score trust".split(" "),
  );
  const untimed = (report: object) =>
    JSON.parse(JSON.stringify(report), (key, value) => (key === "seconds" ? 0 : value));
  await inDialog(page, async () => {
    for (const { kind, id, step, job, report } of results) {
      const label = `${kind} ${id}${step > 0 ? `, ${job.task.replace("-", " ")}` : ""}`;
      await page.getByRole("dialog").getByLabel("Result").selectOption({ label });
      const exported = JSON.parse(String(await download(page, "Save the job")));
      // An exported job leaves the engine nothing to choose.
      const expected = untimed({ ...report, chosen: undefined });
      expect(untimed(runNatively(exported, CLINIC_PATH)), label).toEqual(expected);
    }
    expect(String(await download(page, "Save the table"))).toBe(CLINIC);
  });
});
