// Changing a network by hand.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { expectHeadline } from "./networks";
import {
  browserSite,
  button,
  download,
  edges,
  enter,
  learn,
  nodeBoxes,
  openTable,
  result,
  showView,
} from "./site";
import { fixture } from "./tables";

const visit = browserSite();

async function join(page: Page, from: string, to: string): Promise<void> {
  await button(page, from).click();
  await button(page, to).click();
}

const expectEdges = (page: Page, lines: string[]) => expect.poll(() => edges(page)).toEqual(lines);

test("arcs are drawn by mouse and key, a cycle is shown and refused, and steps are undone", async () => {
  const page = await visit();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await button(page, "Draw by hand").click();
  await page.locator(".network[aria-busy=false] .node").first().waitFor();
  const places = await nodeBoxes(page);

  await join(page, "weather", "path");
  await button(page, "path").press("Enter");
  await button(page, "boots").press("Enter");
  await expectEdges(page, ["path → boots", "weather → path"]);
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe("−257.37");

  await join(page, "boots", "weather");
  await page.getByText("Refused: Add boots → weather.").waitFor();
  const cycle = await page.locator(".edge[data-kind=cycle]").allTextContents();
  expect(cycle.sort()).toEqual(["path → boots", "weather → path"]);
  expect(await page.locator(".edge[data-kind=refused]").allTextContents()).toEqual([
    "boots → weather",
  ]);
  expect((await result(page)).facts.Arcs).toBe("2");
  expect(await nodeBoxes(page)).toEqual(places);

  await join(page, "weather", "path");
  await button(page, "Reverse weather → path 0.00").first().waitFor();
  await page.keyboard.press("r");
  await page.getByText("Reverse weather → path: 0.00. The two networks are equivalent.").waitFor();
  await page.keyboard.press("Delete");
  await expectEdges(page, ["path → boots"]);
  await page.keyboard.press("Control+z");
  await button(page, "Undo").click();
  await expectEdges(page, ["path → boots", "weather → path"]);
  await button(page, "Redo").click();
  await expectEdges(page, ["path → boots", "path → weather"]);

  await button(page, "Keep as a run").click();
  await expectHeadline(page, "Made by hand; a better network may exist");
  expect(String(await download(page, "Save runs as CSV"))).toMatch(
    /1,edited,bdeu,1,,,-257\.3\d+,,,2,5,/,
  );
});

test("an edit of a proved network claims no proof, and a search climbs back from it", async () => {
  const page = await visit();
  await openTable(page, "switches.csv", fixture("two_switches.csv"));
  await learn(page, "exact");
  const best = (await result(page)).facts["Score (BDeu, ESS 1)"];
  await button(page, "Edit").click();
  await button(page, "Undo").waitFor();
  const [from = "", to = ""] = (await edges(page))[0]?.split(" → ") ?? [];
  await page.getByLabel("From", { exact: true }).selectOption(from);
  await page.getByLabel("To", { exact: true }).selectOption(to);
  await page.getByRole("button", { name: /^Delete .* −\d/ }).click();
  await page.locator(".edge[data-kind=removed]").waitFor({ state: "attached" });
  await button(page, "Keep as a run").click();
  await expectHeadline(page, "Made by hand; a better network may exist");
  expect(await page.locator(".run").first().textContent()).toMatch(
    /Edited from run 1.*Not searched/,
  );

  // From no arcs, hill climbing finds nothing in this table.
  await page.getByLabel("Method").selectOption("hc");
  await button(page, "Search from here").click();
  await expectHeadline(page, "Hill climbing ties with run 1, the proved best");
  expect((await result(page)).facts["Score (BDeu, ESS 1)"]).toBe(best);
  await button(page, "Overlay run 2").click();
  await expect
    .poll(async () => (await result(page)).headline)
    .toMatch(/run 3 scores [\d.]+ higher/);
});

test("a double click adds an arc once, and a drawing outlives the renaming of a column", async () => {
  const page = await visit();
  await openTable(page, "chain.csv", fixture("chain.csv"));
  await button(page, "Draw by hand").click();
  await page.getByRole("button", { name: /^Add weather → path \+/ }).dblclick({ delay: 150 });
  await expectEdges(page, ["weather → path"]);
  await showView(page, "Data");
  await button(page, "path").click();
  await enter(page, "Name", "track");
  await page.getByText("In the file: path").waitFor();
  await showView(page, "Learn");
  await join(page, "path", "boots");
  await expectEdges(page, ["path → boots", "weather → path"]);
  await button(page, "Keep as a run").click();

  await page.getByLabel("Score", { exact: true }).selectOption("bic");
  await button(page, "Search from here").click();
  await expect.poll(async () => (await result(page)).facts).toHaveProperty(["Score (BIC)"]);
  expect((await edges(page)).join()).toMatch(/track.*track/);
});
