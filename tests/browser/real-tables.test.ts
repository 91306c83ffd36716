// Numbers, scales, gaps and counts, as a person meets them.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixedStream } from "../../www/network/layout/random";
import { expectHeadline } from "./networks";
import { autosaved, reload } from "./projects";
import { browserSite, button, download, edges, learn, openTable, result, showView } from "./site";
import { fixture } from "./tables";

const visit = browserSite();

function csv(names: string[], rows: number, row: (normal: () => number) => unknown[]): string {
  const random = fixedStream();
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return [names, ...Array.from({ length: rows }, () => row(normal))].join("\n");
}

/** Pressure rises by 0.8 a year and falls by 3 an hour of sport, and decides who is treated. */
const TRIAL = csv(["age", "sport", "pressure", "treated", "site"], 800, (normal) => {
  const [age, sport] = [50 + 10 * normal(), 5 + 1.5 * normal()];
  const pressure = 100 + 0.8 * age - 3 * sport + 5 * normal();
  const cells = [
    ...[age, sport, pressure].map((one) => one.toFixed(1)),
    pressure + 8 * normal() > 128 ? "yes" : "no",
    normal() > 0 ? "north" : "south",
  ];
  return cells.map((cell) => (normal() > 1.6 ? "" : cell));
});

const lines = async (page: Page) => (await edges(page)).map((edge) => edge.split(":")[0]);

test("a table of numbers, categories and gaps goes from drop to report", async () => {
  const page = await visit();
  const dataTransfer = await page.evaluateHandle((text) => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([text], "trial.csv"));
    return dropped;
  }, TRIAL);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await page.getByText("gaps are estimated with the network").waitFor();
  await learn(page);
  expect((await result(page)).headline).toBe(
    "Found with the gaps estimated; a better network may exist",
  );
  expect(await edges(page)).toEqual([
    expect.stringMatching(/^age → pressure: slope \+0\.[78]/),
    "pressure → treated",
    expect.stringMatching(/^sport → pressure: slope −0\.[34]/),
  ]);

  await showView(page, "Ask");
  await page.getByText("Approximate for the network of run 1").waitFor();
  await page.getByLabel("Variable", { exact: true }).selectOption("age");
  await page.getByLabel("Its value").fill("70");
  await page.keyboard.press("Enter");
  await expectHeadline(page, "Given age = 70 (approximate)");
  await page.getByLabel("Variable", { exact: true }).selectOption("pressure");
  const panel = page.getByRole("region", { name: "Variable in view" });
  expect(Math.abs(Number(await panel.locator("dd").first().textContent()) - 141)).toBeLessThan(1.5);
  await button(page, "Its equation").click();
  const slope = page.getByRole("row", { name: "For each unit of age" }).getByRole("cell");
  expect(Number(await slope.textContent())).toBeCloseTo(0.8, 1);
  await page.keyboard.press("Escape");
  await button(page, "Export").click();
  await page.getByText("with age, sport and pressure cut into bins").waitFor();
  await page.keyboard.press("Escape");

  await showView(page, "Trust");
  await page.getByText("Priors and resampling").click();
  await page.getByLabel("Resamples").fill("20");
  await button(page, "Check every edge").click();
  await expectHeadline(page, "3 edges: 3 solid");
  await page.getByText("Does the network depend on the penalty?").waitFor();
  await button(page, "Stop").waitFor({ state: "detached" });

  const report = String(await download(page, "Report"));
  for (const said of [
    "structural EM (Friedman, 1997)",
    "missing at random",
    "Measurements and counts were kept as numbers (age, sport and pressure)",
    "Bühlmann, P.",
    "Slope (in standard deviations)",
  ]) {
    expect(report).toContain(said);
  }
  expect(report).not.toMatch(/was proved optimal|Proved best/);

  await autosaved(page);
  await reload(page);
  await showView(page, "Learn");
  await expect
    .poll(() => lines(page))
    .toEqual(["age → pressure", "pressure → treated", "sport → pressure"]);
  expect(await page.getByLabel("Score").inputValue()).toBe("");
});

test("numbers and gaps are one switch each, and bins stand beside a proof", async () => {
  const page = await visit();
  await openTable(page, "trial.csv", TRIAL);
  await showView(page, "Data");
  expect(await page.getByLabel("Automatic: kept").isChecked()).toBe(true);
  expect(await page.getByLabel("Automatic: estimated").isChecked()).toBe(true);
  await page.getByLabel("Drop incomplete rows").click();
  await page.getByLabel("Cut them into bins").click();
  await showView(page, "Learn");
  await learn(page);
  expect(await result(page)).toMatchObject({
    headline: expect.stringMatching(/^Proved best/),
    facts: { "Score (BDeu, ESS 1)": expect.any(String) },
  });
  await page.getByText("with 3 columns of numbers cut into bins").waitFor();
});

test("the wines are proved at one press, asked and compared", async () => {
  const page = await visit();
  await button(page, "Wine").click();
  await learn(page);
  expect((await result(page)).headline).toMatch(/^Proved best/);
  expect((await lines(page)).join()).toMatch(
    /Flavanoids . Total phenols|Total phenols . Flavanoids/,
  );
  await showView(page, "Compare");
  await button(page, "Compare strategies").click();
  await page.getByRole("figure", { name: "Learning curve" }).first().waitFor({ timeout: 90_000 });
  expect(await page.getByRole("alert").count()).toBe(0);
});

const kinds = (page: Page) => page.locator(".column-row > .column-name + .note").allTextContents();

const SURVEY = csv(["q1", "q2", "q3", "q4"], 600, (normal) => {
  let mood = normal();
  return [1, 2, 3, 4].map(() => {
    mood = 0.6 * mood + 0.8 * normal();
    return Math.min(5, Math.max(1, Math.round(3 + 1.3 * mood)));
  });
});

test("a rating scale keeps its order, and one press undoes that", async () => {
  const page = await visit();
  await openTable(page, "survey.csv", SURVEY);
  await learn(page);
  expect((await result(page)).headline).toMatch(/^Proved best/);
  expect(await lines(page)).toEqual(["q1 – q2", "q2 – q3", "q3 – q4"]);
  await showView(page, "Data");
  await button(page, "They have no order").click();
  await expect.poll(() => kinds(page)).toEqual(Array(4).fill("Category, 5 states"));
});

test("selected columns are recoded at once", async () => {
  const page = await visit();
  await openTable(page, "survey.csv", SURVEY);
  await showView(page, "Data");
  await button(page, "They have no order").click();
  await page.getByText("Category, 5 states").first().waitFor();
  await button(page, "Edit several").click();
  await button(page, "Select these 4").click();
  await page.getByLabel("Select q4").click();
  const editor = page.getByRole("region", { name: "Selected columns" });
  for (const level of ["4", "5"]) await editor.getByRole("checkbox", { name: level }).check();
  await editor.getByLabel("New state").fill("high");
  await page.keyboard.press("Enter");
  await editor.getByLabel("Kind").selectOption("Ordered scale");
  await expect
    .poll(() => kinds(page))
    .toEqual([...Array(3).fill("Ordered scale, kept"), "Category, 5 states"]);
});

test("counts are found and can be refused, and repeated people become the group", async () => {
  const page = await visit();
  await openTable(page, "counted.csv", fixture("counted_rows.csv"));
  await page.getByRole("heading", { name: "900 rows, 3 variables" }).waitFor();
  await button(page, "It is no count").click();
  await page.getByRole("heading", { name: /rows, 4 variables/ }).waitFor();
  await openTable(page, "panel.csv", fixture("panel_rows.csv"));
  await page.getByRole("heading", { name: "panel.csv is ready" }).waitFor();
  await showView(page, "Data");
  await expect
    .poll(() => page.getByLabel("Column of groups").locator(":checked").textContent())
    .toBe("patient_id");
});

test("a table with a bad count opens uncounted, and names the line", async () => {
  const page = await visit();
  const counted = "a,b,count\nx,p,12\nx,q,7\ny,p,-3\ny,q,20\nz,p,4\nz,q,9\n";
  await openTable(page, "counted.csv", counted);
  await page.getByRole("heading", { name: /^6 rows/ }).waitFor();
  expect(await page.getByRole("alert").textContent()).toMatch(/read as one row.*line 4.*-3/i);
});
