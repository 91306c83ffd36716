// Work on a table survives a reload, a hasty hand and Undo.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  alerts,
  autosaved,
  inDialog,
  opened,
  parsed,
  putInBrowser,
  reload,
  request,
  supply,
} from "./projects";
import { chooseRows, mergeStates } from "./reviewing";
import { addRule, browserSite, button, enter, learn, openTable, showView } from "./site";
import { fixture } from "./tables";

const visit = browserSite();

const SITES = readFileSync("tests/fixtures/projects/sites.csv", "utf8");
const LOST_MERGE = readFileSync("tests/fixtures/projects/version-2-lost-merge.dagsmith", "utf8");

async function expectAdelie(page: Page): Promise<void> {
  await reload(page);
  await showView(page, "Data");
  await page.getByText("152 chosen rows").waitFor();
  await page.getByText("Species is Adélie", { exact: true }).waitFor();
  expect(await alerts(page)).toBe("");
}

test("rows chosen by a renamed state are there after a reload, and saving says what it stores", async () => {
  const page = await visit();
  await button(page, "Penguins").click();
  await mergeStates(page, "Species", ["Adelie Penguin (Pygoscelis adeliae)"], "Adélie");
  await chooseRows(page, "Species", "Adélie");
  await showView(page, "Learn");
  await learn(page, "hc");
  const said = page.getByText("The values in your conditions on Species are stored too");
  expect(await inDialog(page, () => said.count())).toBe(2);
  await autosaved(page);
  await expectAdelie(page);
});

test("so are they where the browser has them from release 0.2.0, which dropped the new name", async () => {
  const page = await visit();
  await putInBrowser(page, "version-2-lost-rename-storage.json");
  await expectAdelie(page);
});

test("a table that cannot be read as it was saved says so until it is mended", async () => {
  // With two conditions that have lost their merges, the rows are past finding.
  const project = parsed(LOST_MERGE);
  for (const recipe of project.tables.flatMap((one) => [one.recipe, one.resolved ?? {}])) {
    recipe.where?.push({ column: "patient", in: ["everyone"] });
  }
  const page = await opened(await visit(), JSON.stringify(project));
  await supply(page, SITES);
  await request(page).waitFor({ state: "detached" });
  expect(await alerts(page)).toMatch(
    /cannot be read as it was saved. It had 251 rows of 9 variables, where site is North and .*; it now has 376 rows/,
  );
  await button(page, "Mend it under Data").click();
  await mergeStates(page, "site", ["Nord", "North"], "North");
  expect(await alerts(page)).toContain("where site is North");
  await chooseRows(page, "site", "North");
  await page.getByText("251 of 268 rows are in use").waitFor();
  expect(await alerts(page)).toBe("");
});

async function withChain(): Promise<Page> {
  const page = await visit();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await page.getByText("chain.csv is ready").waitFor();
  return page;
}

test("Undo takes back one change, and Redo makes it again", async () => {
  const page = await withChain();
  const names = () => expect.poll(() => page.locator(".column-name button").allTextContents());
  await showView(page, "Knowledge");
  await addRule(page, "Forbid", "path", "boots");
  await showView(page, "Data");
  await page.getByLabel("Use boots").click();
  for (const name of ["weather", "path"]) {
    await button(page, name).click();
    await enter(page, "Name", `${name} today`);
    await button(page, `${name} today`).waitFor();
  }
  await button(page, "Undo the change to chain.csv").click();
  await names().toEqual(["weather today", "path", "boots"]);
  expect(await page.getByLabel("Use boots").isChecked()).toBe(false);
  await button(page, "Redo the change to chain.csv").click();
  await names().toEqual(["weather today", "path today", "boots"]);
  await page.getByLabel("Use boots").focus();
  for (let step = 0; step < 3; step++) await page.keyboard.press("Control+z");
  await showView(page, "Knowledge");
  await button(page, "Remove forbidden path → boots").waitFor();
});

test("a renamed column keeps its label, and the click that ends the renaming counts", async () => {
  const page = await withChain();
  await learn(page);
  await button(page, "Figure…").click();
  await enter(page, "Label of weather", "Sky");
  await page.getByRole("dialog").getByRole("button", { name: "Close", exact: true }).click();
  await showView(page, "Data");
  await button(page, "weather").click();
  await page.getByLabel("Name", { exact: true }).fill("outlook");
  // The new name adds lines above this box, well within the time of a slow press.
  await page.getByLabel("Use path").click({ delay: 400 });
  await page.getByText("2 of 3 columns").waitFor();
  await button(page, "outlook").waitFor();
  await showView(page, "Learn");
  await learn(page);
  expect((await page.locator(".node text").allTextContents()).sort()).toEqual(["Sky", "boots"]);
});

test("a double click makes one run", async () => {
  const page = await withChain();
  await button(page, "Learn network").click();
  await page.getByText("Showing run 1.").waitFor();
  // As the second click of a double click, which a quick search does not outlast.
  await button(page, "Learn network").dispatchEvent("click", { detail: 2 });
  await showView(page, "Trust");
  await button(page, "Near-best").click();
  await button(page, "List the near-best").click();
  await button(page, "Keep as a run").evaluate((keep: HTMLElement) => [keep.click(), keep.click()]);
  await page.getByText("Showing run 2.").waitFor();
  await learn(page, "hc");
  expect(await page.locator(".run-method").allTextContents()).toEqual([
    "Hill climbing",
    "Near-best network 1",
    "Exact search",
  ]);
});
