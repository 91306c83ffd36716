// What the page guesses about a file is shown and can be undone, and changing one's mind loses nothing.

import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectHeadline, shown } from "./networks";
import { alerts, inDialog, openProject, VERSION_1 } from "./projects";
import { addRule, browserSite, button, download, enter, learn, openTable, showView } from "./site";
import { fixture, fixtureBytes } from "./tables";

const visit = browserSite();

const size = (page: Page, text: string) => page.getByRole("heading", { name: text }).waitFor();
const alert = (page: Page) => expect.poll(() => alerts(page));
const chosen = (page: Page, label: string) =>
  expect.poll(() => page.getByLabel(label, { exact: true }).locator(":checked").textContent());

async function withCase(name: string, locale?: string): Promise<Page> {
  const page = await visit({ locale });
  await openTable(page, basename(name), fixtureBytes(name));
  return page;
}

test("one press undoes a guess, or takes up an offer", async () => {
  const page = await withCase("sentinel_codes.csv");
  await page.getByText("columns have a code that is read as a gap").click();
  const age = page.locator("li.phase", { hasText: '"age" has 999 in 10 rows' });
  await age.getByRole("button", { name: "It is a real value" }).click();
  await age.waitFor({ state: "detached" });
  await openTable(page, "tools.csv", fixture("multi_select.csv"));
  await size(page, "7 variables");
  await button(page, "Keep it whole").click();
  await size(page, "1 variable");
  await openTable(page, "colours.csv", fixture("one_hot.csv"));
  await button(page, "Join them").click();
  await size(page, "2 variables");
  await openTable(page, "means.csv", `a,b\n${"1.5,x\n2.5,y\n".repeat(6)}Mean,2\n`);
  await button(page, "Skip nothing below").click();
  await size(page, "13 rows");
});

test("times are shown and typed as times", async () => {
  const page = await withCase("clock_times.csv");
  await learn(page);
  await showView(page, "Ask");
  await expect.poll(() => page.locator(".belief").first().textContent()).toMatch(/mean\d:\d\d/);
  await showView(page, "Data");
  await button(page, "woke_at").click();
  await page.getByLabel("Cut this column into bins").click();
  await enter(page, "Cuts, with spaces between", "7:20 8:00");
  await page.getByText("(7:20, 8:00]").first().waitFor();
});

test("work on a sheet is there after a visit to another sheet, or to another header", async () => {
  const page = await withCase("../workbooks/wards.xlsx");
  await showView(page, "Data");
  expect(await page.getByLabel("Title rows to skip").inputValue()).toBe("3");
  await button(page, "ward").click();
  await enter(page, "Name", "wing");
  await showView(page, "Knowledge");
  await addRule(page, "Require", "wing", "smoker");
  await showView(page, "Data");
  for (const [label, away, back, other] of [
    ["Sheet", "Staff", "Sheet", "role"],
    ["First row holds", "Values", "Names", "column 1"],
  ]) {
    await page.getByLabel(label, { exact: true }).selectOption({ label: away });
    await button(page, other).waitFor();
    await page.getByLabel(label, { exact: true }).selectOption({ label: back });
    await button(page, "wing").waitFor();
  }
  await page.getByLabel("Use smoker").click();
  await button(page, "Undo the change to wards.xlsx").click();
  await showView(page, "Learn");
  await learn(page);
  expect(await page.locator(".edge title").allTextContents()).toContain("wing → smoker");
});

test("a refused change holds learning back until it is mended", async () => {
  const page = await withCase("sentinel_codes.csv");
  await showView(page, "Data");
  await button(page, "rent").click();
  await page.getByLabel("Cut this column into bins").click();
  await page.getByLabel("Cuts, with spaces between").fill("600 9oo");
  await button(page, "Learn network").click();
  await alert(page).toMatch(/Nothing was started.*“9oo” is not a number/);
  expect(await page.locator(".run").count()).toBe(0);
  await enter(page, "Cuts, with spaces between", "600,900");
  await alert(page).toBe("");
  await page.getByText("(600, 900]").first().waitFor();

  await enter(page, "Name", "age");
  await alert(page).toContain("Two columns");
  await enter(page, "Name", "rent");
  await alert(page).toBe("");
  await showView(page, "Learn");
  await page.getByLabel("Parent limit").fill("2.5");
  await button(page, "Learn network").click();
  await alert(page).toMatch(/parent limit.*must be a whole number/);
  await page.getByLabel("Parent limit").fill("2");
  await alert(page).toBe("");
});

test("a table's and a network's encodings are shown, and can be changed", async () => {
  const page = await withCase("gbk.csv", "zh-CN");
  await showView(page, "Data");
  await chosen(page, "Encoding").toContain("GBK");
  await button(page, "性别").waitFor();
  await openTable(page, "rain.bif", fixtureBytes("chinese_gbk.bif"));
  await expect.poll(() => shown(page, "草地: 湿")).toBe("31.0%");
  await page.getByLabel("Encoding").selectOption("Traditional Chinese (Big5)");
  await expect.poll(() => page.locator(".network").textContent()).not.toContain("草地");
  await page.getByLabel("Encoding").selectOption("Simplified Chinese (GBK)");
  await expect.poll(() => shown(page, "草地: 湿")).toBe("31.0%");
});

test("an SPSS file's encoding can be named", async () => {
  const page = await withCase("cyrillic_old.sav");
  await showView(page, "Data");
  await page.getByLabel("Encoding").selectOption("Cyrillic (Windows-1251)");
  await page.locator(".column-row", { hasText: "мужской · женский" }).waitFor();
});

test("a result says that it is unweighted", async () => {
  const page = await visit();
  const bytes = fixtureBytes("little_endian.sav");
  // The header's weight variable becomes the third, which has fractions.
  bytes[76] = 3;
  await openTable(page, "survey.sav", bytes);
  await learn(page);
  expect(await page.getByRole("region", { name: "Result" }).textContent()).toContain(
    "This result is unweighted: the file's weights, in MASS,",
  );
});

test("a network is shown by its labels, also when its project is opened again", async () => {
  const page = await withCase("hugin_labels.net");
  await button(page, "Rain: yes").click();
  await expectHeadline(page, "Given Rain = yes");
  const again = await visit();
  await openProject(again, String(await inDialog(page, () => download(page, "Save the project"))));
  await expect.poll(() => shown(again, "Wet grass: yes")).toBe("90.0%");
});

test("a version-1 table keeps the encoding and the values that its release read", async () => {
  const project = JSON.parse(VERSION_1);
  const bytes = Buffer.from(`dose µg/L,b\n${"1,AA\n2,aa\n3,x\n99,x\n".repeat(5)}`, "latin1");
  const sha256 = createHash("sha256").update(bytes).digest("hex");
  const variables = [
    { name: "dose µg/L", states: ["1", "2", "3", "99"], counts: [5, 5, 5, 5] },
    { name: "b", states: ["AA", "x"], counts: [10, 10] },
  ];
  const columns = variables.map(({ name }) => ({
    ...{ source: name, name, included: true, kind: "category", flag: null, gaps: 0, bins: null },
  }));
  const gaps = { missing: "category", incompleteRows: 0, cells: 0 };
  const table = {
    ...{ id: 1, name: "doses.csv", recipe: {}, runs: [], drafts: [], toCompare: false },
    file: { name: "doses.csv", sha256, bytes: bytes.length, base64: bytes.toString("base64") },
    constraints: { required: [], forbidden: [], tiers: [] },
    summary: { format: "delimited", sourceRows: 20, rows: 20, variables, gaps, columns },
  };
  const shown = { ...project.shown, table: 1, run: null, view: "Data" };
  const page = await visit();
  await openProject(page, JSON.stringify({ ...project, tables: [table], networks: [], shown }));
  await button(page, "dose µg/L").waitFor();
  expect(await page.locator(".column-row .state-name").allTextContents()).toEqual([
    "1 · 2 · 3 · 99",
    "AA · x",
  ]);
});
