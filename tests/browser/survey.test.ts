// From a survey to a report, by way of chosen rows, an edge's rows and a comparison of groups.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixedStream } from "../../www/network/layout/random";
import { browserSite, button, download, learn, openTable, result, showView } from "./site";
import { open, press } from "./slides";

const visit = browserSite();

/** Only among men does stress follow hours. Those who do not smoke skip the question on packs. */
function survey(seed = 0) {
  const random = fixedStream();
  for (let skipped = 0; skipped < seed; skipped++) random();
  const level = () => 1 + Math.floor(3 * random());
  const like = (other: number) => (random() < 0.65 ? other : level());
  return Array.from({ length: 1500 }, () => {
    const [sex, hours, smokes] = [random() < 0.3 ? "m" : "f", level(), random() < 0.4];
    const stress = sex === "m" ? like(hours) : level();
    const [site, age] = [random() < 0.25 ? "east" : "west", 12 + Math.floor(60 * random())];
    return {
      sex,
      site,
      age,
      hours,
      stress,
      sleep: like(stress),
      smokes,
      packs: smokes ? level() : "",
    };
  });
}

const csv = (rows: object[]) => [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].join("\n");
const choose = (page: Page, name: string, label: string) =>
  page.getByLabel(name, { exact: true }).selectOption({ label });
const pressEdge = (page: Page, ends: RegExp) =>
  page.locator(".edge-target", { hasText: ends }).dispatchEvent("click");

async function compareBy(page: Page, column: string): Promise<string | null> {
  await choose(page, "Part the rows by", column);
  await button(page, "Compare the groups").click();
  const answer = page
    .getByRole("region", { name: `Does the network differ by ${column}?` })
    .locator(".answer");
  await answer.getByText("200 random splits").waitFor();
  return answer.textContent();
}

test("a survey leads through a filter and a comparison of groups to a report", async () => {
  const page = await visit();
  await openTable(page, "survey.csv", csv(survey()));
  await showView(page, "Data");
  await button(page, "Choose rows").click();
  await choose(page, "By the column", "age");
  await page.getByLabel("At least").fill("18");
  await button(page, "Use these rows").click();
  const adults = survey().filter(({ age }) => age >= 18);
  const chosen = `the ${adults.length.toLocaleString("en")} rows where age is at least 18`;
  await learn(page);
  await page.getByRole("region", { name: "Result" }).getByText(`Only ${chosen}.`).waitFor();

  await pressEdge(page, /packs.*smokes|smokes.*packs/);
  const skipped = adults.filter(({ smokes }) => !smokes).length;
  const blanks = `packs is blank in ${skipped} of the ${skipped} rows where smokes is false`;
  await page.getByText(blanks).waitFor();
  await page.getByLabel("Put this in the report").check();

  await showView(page, "Compare");
  await button(page, "Groups").click();
  expect(await compareBy(page, "site")).toContain(
    "No more different than random splits of these sizes",
  );
  expect(await compareBy(page, "sex")).toMatch(
    /^More different than random splits of these sizes \(p = 0.005\)/,
  );
  const first = page.getByRole("table", { name: "Edges that differ" }).getByRole("row").nth(1);
  expect(await first.locator("th, td").allTextContents()).toEqual([
    "hours – stress",
    "m",
    "0.005",
    "Differs",
  ]);
  const places = await page
    .locator(".side-by-side > section")
    .evaluateAll((groups) =>
      groups.map((group) => [...group.querySelectorAll("tspan")].map((label) => label.outerHTML)),
    );
  expect(places.map(({ length }) => length)).toEqual([7, 7]);
  expect(places[0]).toEqual(places[1]);
  await button(page, "Overlaid").click();
  await page
    .locator(".edge[data-kind=second-only]", { hasText: /hours.*beyond chance/ })
    .waitFor({ state: "attached" });

  await showView(page, "Ask");
  await button(page, "stress: 3").click();
  await page
    .getByText(`seen in ${adults.filter(({ stress }) => stress === 3).length} rows`)
    .waitFor();
  await page.locator(".state-interval").first().waitFor();

  const report = String(await download(page, "Report"));
  for (const text of [
    `we used ${chosen}`,
    blanks,
    "200 permutations",
    ">sex = m<",
    "Given stress = 3",
    "@article{westfall1989",
    "@misc{dagsmith",
  ])
    expect(report).toContain(text);
});

test("a check's averaged network becomes a run, and its methods are said once", async () => {
  const page = await visit();
  await openTable(
    page,
    "survey.csv",
    csv(survey().map(({ hours, stress, sleep }) => ({ shift: hours, stress, sleep }))),
  );
  await learn(page);
  await learn(page, "hc");
  expect((await result(page)).headline).toBe("Hill climbing ties with run 1, the proved best");
  await page.getByRole("button", { name: /^Run 1/ }).click();
  await showView(page, "Trust");
  await button(page, "Check every edge").click();
  await page.getByRole("heading", { name: "2 edges: 2 solid" }).waitFor();
  await pressEdge(page, /sleep/);
  await page.getByRole("region", { name: "Its trust" }).getByText("Tabu search").waitFor();
  const said = String(await download(page, "Report")).match(/We looked for the Bayesian network/g);
  expect(said).toHaveLength(1);

  await button(page, "Averaged").click();
  await button(page, "Keep as a run").click();
  await expect
    .poll(async () => (await result(page)).facts["Run 3"])
    .toBe("Averaged network at 50%");
  expect(String(await download(page, "Report"))).toContain(
    "at least 50% of 200 bootstrap resamples",
  );
  await showView(page, "Ask");
  await button(page, "sleep: 1").waitFor();
});

test("two tables are overlaid, and a lesson runs on one of them", async () => {
  const page = await visit();
  for (const sex of ["m", "f"]) {
    const rows = survey(1).flatMap((row) =>
      row.sex === sex ? [{ shift: row.hours, stress: row.stress, lung: row.sleep }] : [],
    );
    await openTable(page, `${sex}.csv`, csv(rows));
    await page.getByRole("heading", { name: `${sex}.csv is ready` }).waitFor();
    await learn(page);
  }
  await choose(page, "Overlay a run of another table", "m.csv, run 1");
  await expect
    .poll(async () => (await result(page)).headline)
    .toMatch(/^Runs 2 and 1 share 1 of 2 edges; under BDeu, ESS 1, run 2/);

  await open(page, "#lesson=prior");
  expect(await press(page, "Your table")).toContain("The best network has 1 arc");
  expect(await page.locator(".plate desc").textContent()).toBe("lung – stress");
});

test("the tables of groups with long names fit their panel", async () => {
  const page = await visit();
  await page.getByRole("button", { name: /^Penguins/ }).click();
  await learn(page);
  await showView(page, "Compare");
  await button(page, "Groups").click();
  await compareBy(page, "Species");
  const overhangs = await page
    .locator("table.figures")
    .evaluateAll((tables) =>
      tables.map((table) => table.offsetWidth - table.closest("section").offsetWidth),
    );
  expect(overhangs.map((overhang) => overhang <= 0)).toEqual([true, true]);
});
