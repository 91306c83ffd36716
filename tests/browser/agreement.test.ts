// One view must not contradict another, or answer for rows that the table does not have.

import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { runNatively } from "../peers/native";
import {
  addRule,
  browserSite,
  button,
  download,
  edges,
  enter,
  learn,
  openTable,
  result,
  showView,
} from "./site";

const visit = browserSite();

const FLATS = "tests/fixtures/answers/flats.csv";

async function flats(): Promise<Page> {
  const page = await visit();
  await openTable(page, "flats.csv", readFileSync(FLATS));
  await learn(page);
  await showView(page, "Ask");
  return page;
}

async function predict(page: Page, target: string, method?: string): Promise<void> {
  await button(page, "Predict").click();
  await page.getByLabel("Target", { exact: true }).selectOption({ label: target });
  await page.getByText("Network and folds").click();
  if (method) await page.getByLabel("Learn each fold by").selectOption({ label: method });
  await button(page, "Test the prediction").click();
  await page.getByText("Tested in 10 folds").waitFor();
}

const saved = async (page: Page) =>
  String(await download(page, "Save with predictions"))
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(","));

test.for(["Wine", "Zoo"])("Probabilities speaks of the proved network of %s", async (name) => {
  const page = await visit();
  await button(page, name).click();
  await learn(page);
  expect((await result(page)).headline).toContain("Proved best");
  const proved = await edges(page);
  await showView(page, "Trust");
  await button(page, "Probabilities").click();
  await button(page, "Weigh all networks").click();
  await page.getByText("Summed exactly").first().waitFor();
  await page.getByRole("heading", { name: `Of ${proved.length} edges in the best` }).waitFor();
  const lacked = await page
    .getByText(/It lacks/)
    .first()
    .textContent();
  for (const [a, b] of proved.map((edge) => edge.split(/ [→–] /))) {
    expect(lacked).not.toContain(`${a} – ${b} (`);
    expect(lacked).not.toContain(`${b} – ${a} (`);
  }
});

test("new cases are predicted by the averaged model that was tested", async () => {
  const page = await visit();
  const table = readFileSync("www/features/data/examples/zoo.csv", "utf8");
  await openTable(page, "zoo.csv", table);
  await learn(page);
  await showView(page, "Ask");
  await predict(page, "domestic", "Averaged model");
  const newRows = "predator,catsize\nno,yes\n";
  await page
    .getByLabel("Open new cases")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer: Buffer.from(newRows) });
  const [, row] = await saved(page);
  const chance = (fields: object) =>
    runNatively(
      { task: "predict", target: "domestic", folds: 0, newRows, ...fields },
      "www/features/data/examples/zoo.csv",
    ).rows[0].probabilities.yes;
  expect(Number(row.at(-1))).toBeCloseTo(chance({ algorithm: "averaged" }), 6);
  expect(Number(row.at(-1))).not.toBeCloseTo(chance({}), 4);
});

test("a workbook of new cases asks for its sheet, and odd cases keep their place with a mark", async () => {
  const page = await flats();
  await predict(page, "rent");
  const open = (name: string) =>
    page.getByLabel("Open new cases").setInputFiles(`tests/fixtures/answers/${name}`);
  await open("flats_new.xlsx");
  await page.getByText("has several sheets").waitFor();
  expect(await button(page, "Save with predictions").count()).toBe(0);
  await page.getByLabel("Sheet of the new cases").selectOption("February");
  expect((await saved(page)).slice(1).map(([area]) => area)).toEqual(["60", "", "80"]);

  await open("flats_new.csv");
  await page.getByText("area is outside the table's range").waitFor();
  const lines = await saved(page);
  expect([lines[0].at(-1), lines[1].at(-1), lines.at(-1)?.at(-1)]).toEqual([
    "outside the table",
    "",
    "area",
  ]);
});

test("a number outside the table is called that, and can be switched from observed to set", async () => {
  const page = await flats();
  await button(page, "area").click();
  await enter(page, "Its value", "500");
  await page.getByText("No row is like this: in the table, area runs from").waitFor();
  expect(await page.getByText(/is seen in/).count()).toBe(0);
  expect(String(await download(page, "Report"))).toContain("No row is like this");
  await button(page, "Set it to 500 instead").click();
  await page.getByRole("heading", { name: "Given area set to 500" }).waitFor();
});

test("What if says that the rules have changed since its run", async () => {
  const page = await flats();
  await showView(page, "Knowledge");
  await addRule(page, "Forbid", "area", "rent");
  await showView(page, "Ask");
  await page.getByText(/You have changed your knowledge since/).waitFor();
});
