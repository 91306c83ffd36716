// From a table of skewed laboratory values to a drawn curve and a prediction, with no setting changed.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { laboratoryTable } from "./clinic";
import { browserSite, button, download, edges, learn, openTable, showView } from "./site";

const visit = browserSite();

async function cardOf(page: Page, edge: string) {
  await page.locator(".edge-target", { hasText: edge }).dispatchEvent("click");
  const card = page.getByLabel("Selected arc");
  await card.locator(".fitted-curve").first().waitFor();
  return card;
}

test("skewed values lead to a drawn curve and a prediction", async () => {
  const page = await visit();
  await openTable(page, "laboratory.csv", laboratoryTable());
  await page.getByText("has one value, 1350, that lies far beyond").waitFor();
  await learn(page);
  expect((await edges(page)).map((edge) => edge.split(":")[0]).sort()).toEqual([
    "age → crp",
    "crp → admitted",
    "pressure → creatinine",
    "sex → crp",
  ]);
  await page.getByText("Direction told only by a curve").first().waitFor();

  const bowl = await cardOf(page, "pressure → creatinine");
  expect(await bowl.textContent()).toMatch(/U-shaped\..*falls and then rises.*1 row.*Only a shape/);
  const line = await bowl.locator(".fitted-curve").getAttribute("points");
  const depths = String(line)
    .split(" ")
    .map((point) => Number(point.split(",")[1]));
  expect(depths.indexOf(Math.max(...depths)) / depths.length).toBeCloseTo(0.5, 0.7);

  const product = await cardOf(page, "age → crp");
  await product.getByText("Depends on sex.").waitFor();
  expect(await product.locator(".fitted-curve").count()).toBe(2);
  await product.getByLabel("Put this in the report").check();

  await showView(page, "Ask");
  await button(page, "Predict").click();
  await page.getByLabel("Target", { exact: true }).selectOption({ label: "creatinine" });
  await button(page, "Test the prediction").click();
  await page.getByText("Tested in 10 folds of 900 rows").waitFor();
  const buffer = Buffer.from("pressure\n100\n130\n160\n");
  await page
    .getByLabel("Open new cases")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer });
  const rows = String(await download(page, "Save with predictions"))
    .trim()
    .split("\n")
    .slice(1);
  // 70 exp(0.2 z²), times the mean of the noise, at two deviations either side of 130.
  const truth = [159, 71.4, 159];
  for (const [place, row] of rows.entries())
    expect(Math.abs(Number(row.split(",")[1]) / Number(truth[place]) - 1)).toBeLessThan(0.07);
  expect(rows).toHaveLength(3);

  const report = String(await download(page, "Report"));
  for (const text of ["additive model", "Bühlmann, P.", "Told only by a curve", "fitted-curve"])
    expect(report).toContain(text);
});
