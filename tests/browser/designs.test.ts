// From tables of visits, of dated steps and of experiments to their reports, with no setting but the experiments.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { fixedStream } from "../../www/network/layout/random";
import {
  browserSite,
  button,
  download,
  edges,
  learn,
  openTable,
  result,
  savedEdges,
  showView,
} from "./site";

const visit = browserSite();

function normals() {
  const random = fixedStream();
  // The stream's first numbers are tiny, and would make outliers.
  Array.from({ length: 7 }, random);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

const lines = async (page: Page) => (await edges(page)).map((edge) => edge.split(":")[0]).sort();
const nodes = (page: Page) => page.locator(".network[aria-busy=false] .node");
const choose = (page: Page, name: string, label: string) =>
  page.getByLabel(name, { exact: true }).selectOption({ label });

/** A bad night raises the next visit's pain, and so does age. Some people merely report more of everything. */
function visits(): string {
  const normal = normals();
  const people = Array.from({ length: 80 }, (_, person) => {
    const [age, level] = [50 + 10 * normal(), 2 * normal()];
    let [sleep, pain] = [normal(), normal()];
    return Array.from({ length: 10 }, (_, step) => {
      [sleep, pain] = [0.6 * sleep + normal(), -0.7 * sleep + normal()];
      const readings = [7 + sleep, 0.2 * age + pain + level, 5 + normal() + level];
      return [`P${person}`, step + 1, age.toFixed(0), ...readings.map((own) => own.toFixed(2))];
    });
  });
  return [["patient_id", "visit", "age", "sleep", "pain", "mood"], ...people.flat()].join("\n");
}

test("a table of visits goes from drop to report, within people and between them", async () => {
  const page = await visit();
  await openTable(page, "visits.csv", visits());
  await page.getByText("parts the rows into 80 people or groups").waitFor();
  await learn(page);
  expect((await result(page)).headline).toMatch(/^Proved best/);
  expect(await lines(page)).toEqual(["age → pain", "sleep (t-1) → pain", "sleep (t-1) → sleep"]);
  expect(await nodes(page).count()).toBe(4);
  expect(await page.locator(".edge text").allTextContents()).toEqual(["1"]);
  expect(await savedEdges(page)).toContain("sleep (t-1),pain,true");

  await page.locator(".edge-target", { hasText: "sleep (t-1) → pain" }).dispatchEvent("click");
  await page
    .getByLabel("Selected arc")
    .getByText(/pain is 0\.[67]\d+ lower for each unit/)
    .waitFor();
  await button(page, "Unroll the steps").click();
  await expect.poll(() => nodes(page).count()).toBe(7);

  const report = String(await download(page, "Report"));
  for (const said of [
    "has 800 rows and 6 columns",
    "80 groups by patient_id",
    "learned within groups",
    "(age) counted once",
    "ordered in time by visit",
    "Nickell, S.",
    "used 720 rows of 4 variables",
  ])
    expect(report).toContain(said);

  await showView(page, "Data");
  await choose(page, "Learn edges", "Between the groups");
  await page.getByText("each is now one row").waitFor();
  await showView(page, "Learn");
  await learn(page);
  expect((await lines(page)).join()).toMatch(/mood . pain|pain . mood/);
});

/** Both follow the year, and rain raises the next day's river. Ice cream has nothing to do with either. */
function days(): string {
  const normal = normals();
  let [rain, river, sales] = [0, 0, 0];
  const rows = Array.from({ length: 730 }, (_, day) => {
    [rain, river, sales] = [
      0.3 * rain + normal(),
      0.6 * river + 0.8 * rain + normal(),
      0.5 * sales + normal(),
    ];
    const season = 3 * Math.sin((2 * Math.PI * day) / 365.25);
    const date = new Date(Date.UTC(2023, 0, 1 + day)).toLocaleDateString("en-GB", {
      timeZone: "UTC",
    });
    return [
      date,
      ...[rain - season, river - season, sales + season].map((own) => (20 + own).toFixed(2)),
    ];
  });
  return [["date", "rain", "river", "ice cream"], ...rows].join("\n");
}

test("a dated series goes from drop to a forecast and a report, and one press pools it", async () => {
  const page = await visit();
  await openTable(page, "days.csv", days());
  await page.getByText(/"date" orders the rows in time.*season is taken out/).waitFor();
  await learn(page);
  expect(await lines(page)).toEqual([
    "ice cream (t-1) → ice cream",
    "rain (t-1) → rain",
    "rain (t-1) → river",
    "river (t-1) → river",
  ]);
  await showView(page, "Ask");
  await button(page, "Predict").click();
  await choose(page, "Target", "river");
  await button(page, "Test the prediction").click();
  await page.getByText(/One step ahead.*the same as last time misses it by/).waitFor();
  await page.getByText("In the step after the last row, it expects river to be about").waitFor();
  const report = String(await download(page, "Report"));
  for (const said of [
    "trend or season",
    "only from the steps before",
    "forecast river one step ahead",
  ])
    expect(report).toContain(said);

  await showView(page, "Data");
  await button(page, "They are not in time").click();
  await expect
    .poll(() => page.getByLabel("Column of times").locator(":checked").textContent())
    .toBe("None");
});

test("an experiment is declared under Data, and directs an edge that the rows alone leave open", async () => {
  const normal = normals();
  const rows = Array.from({ length: 400 }, (_, row) => {
    const [gene, arm] = [normal(), row % 2 ? "knockout" : "control"];
    return [arm, gene.toFixed(3), ((row % 2 ? 0 : 0.9 * gene) + normal()).toFixed(3)];
  });
  const page = await visit();
  await openTable(page, "cells.csv", [["arm", "gene", "protein"], ...rows].join("\n"));
  await showView(page, "Data");
  await page.getByText("Counts, visits, time and experiments").click();
  await button(page, "Add an experiment").click();
  await choose(page, "Column of conditions", "arm");
  await choose(page, "In the condition", "knockout");
  await choose(page, "This was set from outside", "protein");
  await button(page, "Add it").click();
  await page.getByText("knockout sets protein").waitFor();
  await showView(page, "Learn");
  await learn(page);
  expect(await lines(page)).toEqual(["gene → protein"]);
  await page.getByText("Follows from the experiments").first().waitFor();
  expect(String(await download(page, "Report"))).toContain(
    "Experiments set protein where arm is knockout",
  );
});
