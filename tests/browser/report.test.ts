// The HTML report.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  autosaved,
  drawn,
  learnClinic,
  openProject,
  PRIVATE,
  request,
  VERSION_1,
} from "./projects";
import { chooseRows } from "./reviewing";
import {
  addRule,
  browserSite,
  button,
  download,
  edges,
  learn,
  learnEndlessly,
  openTable,
  showView,
} from "./site";
import { tangledTable } from "./tables";

const visit = browserSite();

/** Opens the saved report in a tab of its own, where it must ask for nothing. */
async function report(page: Page) {
  const html = String(await download(page, "Report"));
  const tab = await page.context().newPage();
  const requests: string[] = [];
  tab.on("request", (asked) => requests.push(asked.url()));
  await tab.setContent(html, { waitUntil: "load" });
  expect(requests).toEqual([]);
  expect(await tab.locator("script, button, input, select, a, img, iframe, i").count()).toBe(0);
  const section = (name: string) => tab.getByRole("region", { name, exact: true });
  return { html, tab, section, methods: await section("Methods").textContent() };
}

test("the report has the figure, the tables, every chart and what was really done", async () => {
  const page = await visit();
  await page.emulateMedia({ colorScheme: "dark" });
  await openProject(page, VERSION_1.replaceAll('"release":"0.1.0"', '"release":"0.0.7"'));
  await drawn(page);
  const { html, tab, section, methods } = await report(page);
  expect(html).not.toMatch(PRIVATE);
  expect(await tab.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(
    "rgb(255, 255, 255)",
  );

  const lines = await edges(page);
  const figure = section("Network").locator("svg");
  for (const name of lines.flatMap((line) => line.split(" → "))) {
    expect(await figure.getByText(name, { exact: true }).count()).toBe(1);
  }
  // Two more arrowheads are in the legend.
  expect(await figure.locator("polygon").count()).toBe(lines.length + 2);
  expect((await section("Edges").locator("tbody th").allTextContents()).sort()).toEqual(lines);
  expect(await section("Data").textContent()).toMatch(/<i>ward<\/i>north 113south 116/);
  for (const fact of [
    "240 rows and 8 columns. We left out patient and remark.",
    "11 values were missing, in 11 of the 240 rows; incomplete rows were left out, leaving 229.",
    "into 3 bins at chosen points (age)",
    "at most 3 parents per variable that maximises the BDeu score (Heckerman et al., 1995) with an equivalent sample size of 1",
    "required age → smoker; it forbade cough → age",
    "a score of −961.93, was proved optimal",
    "Dagsmith 0.0.7, with random seed 1",
    "3-fold cross-validation (Malone et al., 2015)",
    "200 bootstrap resamples (Friedman et al., 1999)",
    "40 equivalent sample sizes from 0.1 to 4 (Correia et al., 2019)",
  ]) {
    expect(methods).toContain(fact);
  }
  const cited = new Set(methods?.match(/\([^()]+, (19|20)\d\d\)/g));
  expect(await section("References").locator("li").count()).toBe(cited.size);

  const titles = await tab.locator(".chart:has(.chart-body > svg) h3").allTextContents();
  for (const view of ["Compare", "Trust"]) {
    await showView(page, view);
    await page.locator(`.${view.toLowerCase()} .chart`).first().waitFor();
    expect(titles).toEqual(
      expect.arrayContaining(await page.locator(".chart h3").allTextContents()),
    );
  }
  await tab.emulateMedia({ media: "print" });
  await tab.setViewportSize({ width: 665, height: 900 });
  expect(await tab.evaluate(() => document.documentElement.scrollWidth)).toBe(665);
});

test("it describes the run's own recipe, claims no proof that is lacking, and needs no table", async () => {
  const name = "</title><script>alert(1)</script>.csv";
  const page = await learnClinic(await visit(), name);
  await showView(page, "Data");
  await page.getByLabel("Keep gaps as a state").click();
  await page.getByLabel("Cut them into bins").click();
  await showView(page, "Learn");
  await page.getByLabel("Score", { exact: true }).selectOption("bic");
  await learn(page, "hc");
  await showView(page, "Data");
  await page.getByLabel("Drop incomplete rows").click();
  await page.getByText("229 of 240 rows are in use").waitFor();
  const { tab, section, methods } = await report(page);
  expect(await tab.title()).toContain(name);
  expect(methods).toMatch(
    /state of its own.*used 240 rows.*BIC score \(Schwarz, 1978\), by hill climbing.*proves nothing/,
  );
  expect(methods).toContain("learned again by hill climbing on 100 bootstrap resamples");
  expect(methods).not.toMatch(/proved|cross-validation/);
  expect(await section("Trust").or(section("Comparison")).count()).toBe(0);

  await showView(page, "Learn");
  await learn(page);
  const whole = (await report(page)).html;
  await autosaved(page);
  await page.reload();
  await request(page).waitFor();
  expect((await report(page)).html).toBe(whole);
});

test("each analysis has its own rules and table, and a reload changes no word", async () => {
  const page = await visit();
  await openTable(page, "sites.csv", readFileSync("tests/fixtures/projects/sites.csv"));
  await showView(page, "Data");
  await page.getByLabel("Keep them as numbers").click();
  await page.getByLabel("Drop incomplete rows").click();
  await chooseRows(page, "site", "North");
  await showView(page, "Learn");
  await learn(page, "ges");

  await showView(page, "Data");
  await button(page, "Drop the condition on site").click();
  await page.getByText("376 of 400 rows are in use").waitFor();
  await showView(page, "Knowledge");
  await addRule(page, "Forbid", "smoker", "pain");
  for (const [view, kind, label, column, start] of [
    ["Ask", "Predict", "Target", "smoker", "Test the prediction"],
    ["Compare", "Groups", "Part the rows by", "site", "Compare the groups"],
  ] as const) {
    await showView(page, view);
    await button(page, kind).click();
    await page.getByLabel(label, { exact: true }).selectOption({ label: column });
    await button(page, start).click();
    await page.locator(".result-choice").waitFor();
    await page.getByRole("button", { name: /^Stop/ }).waitFor({ state: "detached" });
  }

  const { tab, section } = await report(page);
  const [run, groups, prediction] = await section("Methods").locator("p").allTextContents();
  for (const fact of [
    "which has 7 columns, we used the 146 rows where site is North.",
    "Numeric codes for missing values were read as missing in age.",
    "were merged in smoker.",
    "with a turning phase (Hauser and Bühlmann, 2012)",
    "No arc was required or forbidden",
  ]) {
    expect(run).toContain(fact);
  }
  for (const paragraph of [groups, prediction]) {
    expect(paragraph).toContain("Background knowledge forbade smoker → pain.");
    expect(paragraph).toContain("The analysis used 376 rows");
  }
  expect(await section("Background knowledge").textContent()).toMatch(
    /In group comparison 1 and prediction 1:Forbiddensmoker → pain/,
  );
  expect(await section("Network").textContent()).toContain(
    "Only 135 of the 146 rows where site is North.",
  );
  const age = section("Data").getByRole("row", { name: /^age/ }).getByRole("cell");
  expect(await age.first().textContent()).toBe("Analysed as a number");

  await autosaved(page);
  await page.reload();
  await request(page).waitFor();
  const words = (of: Page) => of.locator("main").innerText();
  expect(await words((await report(page)).tab)).toBe(await words(tab));
});

test("a stopped search is reported as stopped, here and in its job", async () => {
  const page = await visit();
  await openTable(page, "wide.csv", tangledTable(60));
  await learnEndlessly(page);
  await page.locator(".node").first().waitFor();
  await button(page, "Stop").click();
  await page.locator(".run").waitFor();
  const { methods } = await report(page);
  expect(methods).toMatch(/was stopped by hand after .*, without a proof of optimality/);
  expect(methods).not.toContain("proved optimal");
  await button(page, "Project").click();
  await page
    .getByText("This was stopped early, so repeating it may give another result.")
    .waitFor();
});
