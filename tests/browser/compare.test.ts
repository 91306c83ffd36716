// Comparing learning strategies by cross-validation.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import type { Job, ReportOf } from "../../www/engine/index";
import {
  browserSite,
  button,
  download,
  edges,
  openTable,
  result,
  showView,
  starveProofs,
} from "./site";
import { ASIA, fixture, tangledTable } from "./tables";

const visit = browserSite();

const CLINIC = readFileSync(ASIA, "utf8").split("\n").slice(0, 601).join("\n");

const chart = (page: Page, name: string) => page.getByRole("figure", { name, exact: true });
const answers = (page: Page, name: RegExp) =>
  page.getByRole("region", { name }).locator(".answer").allTextContents();
const cells = (page: Page, name: string) =>
  chart(page, name).locator(".heat-cell text").allTextContents();
const notes = (page: Page) => page.getByRole("region", { name: "Comparison" }).textContent();

function rows(page: Page, name: string) {
  return chart(page, name)
    .locator(".chart-row")
    .evaluateAll((all) =>
      all.map((row) => [...row.querySelectorAll("text")].map((text) => text.textContent)),
    );
}

function reportOn<J extends Job>(page: Page, job: J, text: string): Promise<ReportOf<J>> {
  return page.evaluate<unknown, [string, string]>(
    ([sent, table]) => window.dagsmith.run(JSON.parse(sent), new File([table], "table.csv")),
    [JSON.stringify(job), text],
  ) as Promise<ReportOf<J>>;
}

async function openCompare(tables: Record<string, string>, isolated = true): Promise<Page> {
  const page = await visit({ isolated });
  for (const [name, text] of Object.entries(tables)) {
    await openTable(page, name, text);
    await page.getByRole("heading", { name: `${name} is ready` }).waitFor();
  }
  await showView(page, "Compare");
  await page.getByText("Strategies and folds").click();
  return page;
}

async function compare(page: Page): Promise<void> {
  await button(page, "Compare strategies").click();
  await page.locator(".chart").first().waitFor();
  await button(page, "Stop comparing").waitFor({ state: "detached" });
}

test("one press gives charts whose numbers are the reports'", async () => {
  const page = await openCompare({ "clinic.csv": CLINIC });
  expect(await page.locator(".most-time").textContent()).toBe(
    "Most tables take seconds, and wide ones minutes. It stops after 5 minutes, the budget, and what is done is kept.",
  );
  await compare(page);
  const { strategies, best, differences, distances } = await reportOn(
    page,
    { task: "compare" },
    CLINIC,
  );
  const winner = strategies[best ?? -1];
  if (best === null || !winner) throw new Error("the engine named no winner");

  const standing = (index: number) => (differences[index]?.[best]?.tie ? "tie" : "worse");
  const ranking = strategies.map(({ name, loss, normalizedLoss }, index) => [
    ...[name, loss?.toFixed(3), normalizedLoss?.toFixed(2)],
    index === best ? "best" : standing(index),
  ]);
  expect((await rows(page, "Loss on unseen rows")).sort()).toEqual(ranking.toSorted());
  const tied = ranking.filter((row) => row[3] === "tie").map(([name]) => name);
  const [lead = "", rest = ""] = (await answers(page, /best/)).join().split("a tie with");
  expect(lead).toMatch(new RegExp(`^${winner.name} .*${winner.loss?.toFixed(3)}`));
  expect(rest.match(/\b(?!and\b)\w+/g)?.sort()).toEqual(tied.sort());

  const limits = await rows(page, "Change in loss with a higher limit");
  expect(limits.map(([label]) => label)).toEqual(["tabu2 → tabu8", "mmhc2 → mmhc8", "opt2 → opt8"]);
  const saved = String(await download(page, "Save Change in loss with a higher limit as CSV"));
  expect(saved).toContain(`opt2,opt8,${differences[6]?.[5]?.mean},${differences[6]?.[5]?.low}`);

  expect(await rows(page, "Distance between folds")).toEqual(
    strategies.map(({ name, foldDistances }) => [name, foldDistances?.mean.toFixed(2)]),
  );
  expect(await cells(page, "Distance between strategies")).toEqual(
    distances.flatMap((row, index) => row.toSpliced(index, 1).map((value) => value?.toFixed(2))),
  );

  const { points } = await reportOn(page, { task: "learning-curve" }, CLINIC);
  expect((await page.locator(".curve title").allTextContents()).sort()).toEqual(
    points
      .flatMap((at) =>
        at.strategies.map((one) => `${one.name} at ${at.rows}: ${one.loss?.toFixed(3)}`),
      )
      .sort(),
  );
  const last = points.at(-1);
  expect(String(await answers(page, /more data/))).toMatch(
    last?.changes?.[last.best ?? -1]?.tie ? /^Not clearly.*no more than/ : /^(Probably|Only a)/,
  );
  expect(String(await download(page, "Save Learning curve as SVG"))).not.toContain("var(");

  await page.getByRole("button", { name: /^opt8 and cl:/ }).press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect.poll(async () => (await result(page)).headline).toMatch(/^empty and cl/);
  await page.getByRole("button", { name: /^opt8 and cl:/ }).click();
  await page.getByRole("heading", { name: /^opt8 and cl/ }).waitFor();
  await page.getByLabel("Fold", { exact: true }).selectOption("Fold 3");
  const [first = [], second = []] = [6, 4].map((index) => strategies[index]?.folds[2]?.arcs);
  const distance = await reportOn(page, { task: "distance", first, second }, CLINIC);
  const lines = distance.edges.map(
    ({ from, to, directed }) => `${from} ${directed ? "→" : "–"} ${to}`,
  );
  const eitherWay = (all: string[]) =>
    all.map((line) => line.split(" – ").sort().join(" – ")).sort();
  await expect.poll(async () => eitherWay(await edges(page))).toEqual(eitherWay(lines));
  expect((await result(page)).headline).toBe(`opt8 and cl differ in ${distance.shd} edges`);

  await button(page, `Learn ${winner.name} on all rows`).click();
  const { method, maxParents } = winner;
  const { score } = await reportOn(page, { task: "learn", ...method, maxParents }, CLINIC);
  await expect
    .poll(async () => (await result(page)).facts["Score (BDeu, ESS 1)"]?.replace(/[−,]/g, ""))
    .toBe((-score).toFixed(2));
  await showView(page, "Learn");
  expect(await page.locator(".run").count()).toBe(1);
});

test.for([true, false])("Stop keeps the finished folds (threads: %s)", async (isolated) => {
  const page = await openCompare({ "tangled.csv": tangledTable(60, 200) }, isolated);
  await page.getByLabel("Folds", { exact: true }).fill("50");
  await button(page, "Compare strategies").click();
  await page.getByRole("button", { name: /^tabu2 and cl:/ }).click();
  await expect.poll(async () => (await result(page)).headline).toMatch(/^tabu2 and cl differ/);
  await button(page, "Stop comparing").click();
  await expect.poll(() => notes(page)).toContain("The comparison was stopped");
  const ranking = await rows(page, "Loss on unseen rows");
  expect(ranking.find(([name]) => name === "tabu2")?.[1]).toMatch(/^0\.\d{3}$/);
  expect(ranking.map(([name]) => name).join()).toMatch(/opt8[*†]/);
  expect(await answers(page, /more data/)).toEqual(["There is no learning curve to tell from."]);
});

test("folds that were not proved are marked wherever they are used", async () => {
  const page = await openCompare({ "tangled.csv": tangledTable(60, 200) });
  await starveProofs(page);
  await showView(page, "Compare");
  await page.getByText("Strategies and folds").click();
  for (const number of [4, 3, 2]) await button(page, `Remove strategy ${number}`).click();
  await page.getByLabel("Folds", { exact: true }).fill("2");
  await page.getByLabel("Limit per run").fill("0.3");
  await page.getByLabel("Training sizes").fill("90 100");
  await page.getByLabel("Overall budget").fill("");
  expect(await page.locator(".most-time").textContent()).toBe(
    "At most 9 s: up to 30 runs of 0.3 s each.",
  );
  await compare(page);
  expect(await notes(page)).toContain("opt8 on 2 of 2 folds");
  const drawings = await page.locator(".chart-body").allTextContents();
  expect(drawings).toHaveLength(5);
  for (const text of drawings) expect(text).toMatch(/opt8\*.*best found, not proved/);
  for (const text of [...drawings, ...(await answers(page, /\?$/))])
    expect(text).not.toMatch(/opt8(?!\*)/);
});

test("too few rows for the folds gets a clear message, and the last results stay", async () => {
  const page = await openCompare({ "few.csv": "a,b\nx,p\ny,q\nx,p\ny,q\nx,q\ny,p\n" });
  const refused = expect.poll(() => page.getByRole("alert").textContent());
  await button(page, "Compare strategies").click();
  await refused.toMatch(/few\.csv.*10 folds need at least 10 rows.*has 6/);
  await page.getByLabel("Folds", { exact: true }).fill("3");
  await page.getByLabel("Score of strategy 1").selectOption("BIC");
  await button(page, "Add a strategy").click();
  await page.getByLabel("Parent limit of strategy 9").fill("1");
  await compare(page);
  await page.getByLabel("Folds", { exact: true }).fill("7");
  await button(page, "Compare strategies").click();
  await refused.toContain("7 folds need");
  expect((await rows(page, "Distance between folds"))[0]?.[0]).toBe("tabu2 bic");
  expect((await rows(page, "Change in loss with a higher limit")).map(([label]) => label)).toEqual([
    "mmhc2 → mmhc8",
    "opt2 → opt8",
    "opt1 → opt2",
  ]);
});

test("several tables get a column each, and groups split and average the charts", async () => {
  const tables = { "a.csv": CLINIC, "b.csv": fixture("chain.csv"), "c.csv": tangledTable(6, 100) };
  const page = await openCompare({ ...tables, "tiny.csv": "a,b\nx,p\ny,q\nx,p\ny,p\n" });
  await compare(page);
  expect(await notes(page)).toContain("No results for tiny.csv");
  await page.getByText("Tables and groups").click();
  await page.getByLabel("Group of a.csv").fill("sam");
  await page.getByLabel("Group of b.csv").fill("sam");
  await page.getByLabel("Group of c.csv").fill("uci");

  const losses: number[][] = [];
  for (const text of Object.values(tables)) {
    const { strategies } = await reportOn(page, { task: "compare" }, text);
    losses.push(strategies.map(({ normalizedLoss }) => normalizedLoss ?? Number.NaN));
  }
  const expected = (losses[0] ?? []).flatMap((_, strategy) => {
    const [a = 0, b = 0, c = 0] = losses.map((table) => table[strategy]);
    return [a, b, (a + b) / 2, c].map((value) => value.toFixed(2));
  });
  const shown = await cells(page, "Normalised loss by table");
  expect(shown.map((text) => text.replace(" ≈", ""))).toEqual(expected);
  expect(await answers(page, /best/)).toEqual([
    expect.stringMatching(/^sam: .*over 2 tables/),
    expect.stringMatching(/^uci: /),
  ]);
  expect(await chart(page, "Learning curve: sam").locator(".curve").count()).toBe(8);
  await chart(page, "Distance between strategies: uci").locator(".heat-cell").first().click();
  await page.getByText("90 rows of c.csv").waitFor();
});
