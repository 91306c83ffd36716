// From a clinical table to a report with a prediction, an effect and a figure for print.

import { crc32 } from "node:zlib";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { clinicTable, TRUE_EFFECT } from "./clinic";
import {
  browserSite,
  button,
  download,
  enter,
  learn,
  nodeBoxes,
  openTable,
  showView,
} from "./site";

const visit = browserSite();

const choose = (page: Page, name: string, label: string) =>
  page.getByLabel(name, { exact: true }).selectOption({ label });
const answer = (page: Page) => page.locator(".answer").first();
const numbersIn = (text: string | null) =>
  text
    ?.replaceAll("−", "-")
    .match(/[-+]\d+\.\d/g)
    ?.map(Number) ?? [];

async function inTiers(page: Page, tiers: string[][]): Promise<void> {
  await showView(page, "Knowledge");
  for (const tier of tiers) {
    for (const name of tier)
      await page.locator(".tier").getByRole("button", { name, exact: true }).click();
    await page.getByRole("region", { name: "New tier" }).getByText("Move here").click();
  }
  await showView(page, "Learn");
}

async function estimate(page: Page, cause: string, outcome: string): Promise<void> {
  await button(page, "Effect").click();
  await choose(page, "Cause", cause);
  await choose(page, "Outcome", outcome);
  await button(page, "Estimate the effect").click();
  await page.getByText("This is an effect only if").waitFor();
}

test("a clinical table leads to a report with a prediction, an effect and a layered figure", async () => {
  const page = await visit();
  await openTable(page, "clinic.csv", clinicTable());
  await learn(page);
  await inTiers(page, [["age", "smoker"], ["severe", "cough"], ["treated"], ["died"]]);
  await learn(page);
  await expect.poll(() => page.locator(".band").count()).toBe(4);
  const heights = Object.fromEntries((await nodeBoxes(page)).map(({ name, y }) => [name, y]));
  const downwards = ["age", "severe", "treated", "died"].map((name) => heights[name]);
  expect(downwards).toEqual([...new Set(downwards)].sort((a, b) => a - b));

  await button(page, "Figure…").click();
  await enter(page, "Title", "Death & 5% of $care");
  await enter(page, "Name of tier 1", "Baseline");
  await enter(page, "Label of died", "Death in_hospital");
  await enter(page, "Group of treated", "Care");
  await page.getByLabel("Edge width by strength").check();
  await page.getByLabel("Width (mm)").fill("120");
  await page.locator(".figure-preview[aria-busy=false]").getByText("Negative").waitFor();
  const svg = String(await download(page, "Save for print as SVG"));
  expect(svg).toMatch(/^<svg [^>]*width="120mm"/);
  for (const text of ["Death &amp; 5% of $care", "Baseline", "Death in_hospital", "Care"])
    expect(svg).toContain(`>${text}<`);
  const png = await download(page, "Save for print as PNG, 300 dpi");
  expect(png.readUInt32BE(16)).toBe(Math.round((120 / 25.4) * 300));
  expect([png.toString("latin1", 37, 41), png.readUInt32BE(41)]).toEqual(["pHYs", 11811]);
  expect(png.readUInt32BE(50)).toBe(crc32(png.subarray(37, 50)));
  const tikz = String(await download(page, "Save for print as TikZ"));
  expect(tikz).toContain("{Death \\& 5\\% of \\$care}");
  expect(tikz).toContain("{Death in\\_hospital}");
  const matrix = String(await download(page, "Save the edges as Adjacency matrix")).split("\r\n");
  expect(matrix).toContain("severe,0,0,0,1,1,0");
  await page.keyboard.press("Escape");

  await showView(page, "Ask");
  await button(page, "Predict").click();
  await choose(page, "Target", "died");
  await button(page, "Test the prediction").click();
  await page.getByText("Tested in 10 folds of 3,000 rows").waitFor();
  await page.getByRole("heading", { name: "died is predicted from 2 variables" }).waitFor();
  const auc = await page.getByRole("row", { name: /^AUC/ }).getByRole("cell").allTextContents();
  expect(Number(auc[0])).toBeGreaterThan(0.72);
  expect(auc[2]).toBe("0.500");
  const buffer = Buffer.from("patient,severe,treated\nA,yes,no\nB,no,\nC,perhaps,yes\n");
  await page
    .getByLabel("Open new cases")
    .setInputFiles({ name: "new.csv", mimeType: "text/csv", buffer });
  await page.getByText('such as "perhaps"').waitFor();
  const predicted = String(await download(page, "Save with predictions"));
  expect(predicted).toMatch(/predicted died.*\r?\nA,yes,no,yes,.*\r?\nB,no,,no,.*\r?\nC,/);

  await estimate(page, "treated", "died");
  const [effect, low, high, unadjusted] = numbersIn(await answer(page).textContent());
  expect(await answer(page).textContent()).toContain("adjusted for age, smoker, severe and cough");
  expect([low, 100 * TRUE_EFFECT, high].map(Number).sort((a, b) => a - b)[1]).toBe(
    100 * TRUE_EFFECT,
  );
  expect([Math.sign(Number(effect)), Math.sign(Number(unadjusted))]).toEqual([-1, 1]);

  const report = String(await download(page, "Report"));
  for (const text of [
    "10-fold cross-validation",
    "ROC curve",
    "adjusted for age, smoker, severe and cough",
    "augmented inverse probability weighting",
    "Robins, J. M.",
    ">Baseline<",
    "Death in_hospital",
  ])
    expect(report).toContain(text);
});
